import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { compare, recordedChanges, type SourceDiff, versionIn } from '../changes/compare.ts';
import { previousRun } from '../changes/previous-run.ts';
import { holdsManifest } from '../corpora/listing.ts';
import { statOf } from '../folder/disk.ts';
import { isRunFolder, lastRunIn, outputFolderOf, SNAPSHOTS, snapshotsBefore, sourcesIn } from '../snapshots/layout.ts';

export interface DiffOptions {
  /** A corpus folder; or a config's output folder, its `latest/`, a snapshot, or a source folder in one of those. */
  dir?: string;
  /** A folder of the same kind to compare with, or the stamp of a snapshot. The default is the run before. */
  from?: string;
  /** Only the source of this name. */
  source?: string;
  /** False lists the pages without their diffs. */
  text?: boolean;
}

export interface DiffResult {
  sources: SourceDiff[];
}

function runFolderAt(dir: string): string {
  const folder = isRunFolder(dir) ? dir : lastRunIn(dir);
  if (folder) return folder;
  throw new UsageError(`${dir} holds neither a corpus nor snapshots. Name a folder that Offprint has written.`);
}

/** What the last refresh of one corpus or source changed. */
function lastChanges(dir: string, withText: boolean): SourceDiff {
  const version = versionIn(dir)!;
  const { runStartedAt } = version.listing;
  if (!isRunFolder(dirname(dir))) {
    const before = previousRun(dir, runStartedAt);
    return before ? compare(before, version, withText) : recordedChanges(dir, version, withText);
  }
  // A source that failed or was not run is carried from one snapshot to the next.
  for (const snapshot of snapshotsBefore(dirname(dir))) {
    const before = versionIn(join(snapshot, basename(dir)));
    if (!before) break;
    if (before.listing.runStartedAt !== runStartedAt) return compare(before, version, withText);
  }
  return recordedChanges(dir, version, withText);
}

function earlierFolder(from: string, dir: string): string {
  if (statOf(resolve(from))) return resolve(from);
  const snapshot = join(outputFolderOf(holdsManifest(dir) ? dirname(dir) : runFolderAt(dir)), SNAPSHOTS, from);
  if (isRunFolder(snapshot)) return snapshot;
  throw new UsageError(`${from} is neither a folder nor the stamp of a snapshot.`);
}

/** The pages that were added, changed and removed by the last refresh or between two snapshots, with their diffs. */
export async function diff({ dir = '.', from, source, text = true }: DiffOptions = {}): Promise<DiffResult> {
  const target = resolve(dir);
  const origin = from === undefined ? undefined : earlierFolder(from, target);
  if (holdsManifest(target)) {
    if (!origin) return { sources: [lastChanges(target, text)] };
    const before = holdsManifest(origin) ? origin : join(runFolderAt(origin), basename(target));
    return { sources: [compare(versionIn(before), versionIn(target), text)] };
  }
  const after = runFolderAt(target);
  const before = origin ? runFolderAt(origin) : snapshotsBefore(after)[0];
  const names = [...new Set([...sourcesIn(after), ...(before ? sourcesIn(before) : [])])];
  if (source !== undefined && !names.includes(source))
    throw new UsageError(`There is no source named ${JSON.stringify(source)}. There are: ${names.join(', ')}.`);
  const diffOf = (name: string) =>
    before
      ? compare(versionIn(join(before, name)), versionIn(join(after, name)), text)
      : lastChanges(join(after, name), text);
  return { sources: (source === undefined ? names : [source]).map(diffOf) };
}
