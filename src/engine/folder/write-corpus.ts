import type { Corpus } from '../corpus/corpus.ts';
import { MANIFEST, statedRunOf, withRunAsStated } from '../corpus/files/manifest.ts';
import { SOURCE_RECORD } from '../corpus/files/untracked.ts';
import { asIfAt } from '../corpus/moved.ts';
import { placePages } from '../corpus/placement.ts';
import type { ReadBlob } from '../model/page.ts';
import { mirrorPath } from '../url/file-path.ts';
import { adoptPages } from './adoption.ts';
import { type Claimant, corpusIn } from './check-usable.ts';
import { reformatTest, type StoredPages } from './edits.ts';
import type { FileSystem } from './file-system.ts';
import { otherFiles } from './other-files.ts';
import { Ownership } from './ownership.ts';
import { isQuietRun } from './quiet.ts';
import { isOurs, mayBeInGit, withTracking, writeTracking } from './tracking.ts';
import { FolderWriter, type WriteReport } from './writer.ts';

export interface WriteOptions extends Pick<Claimant, 'moves' | 'takeOver'> {
  /** Replaces the pages that the user has edited, and keeps no copy. */
  discardEdits?: boolean;
  /** Whether git has, or would take, a file of the folder. Undefined where git cannot be asked. */
  gitTakes?(path: string): boolean | undefined;
  store?: StoredPages;
  /** Called when the pages have their paths, and none has been written. */
  onPlaced?(corpus: Corpus): Promise<void>;
}

/**
 * Writes a corpus's files into a folder that `checkUsable` has passed. Paths are chosen here. A corpus that a clone
 * restores is not `isNew`.
 */
export async function writeCorpus(
  files: FileSystem,
  unplaced: Corpus,
  readBlob: ReadBlob,
  { takeOver, moves, discardEdits, gitTakes, store, onPlaced }: WriteOptions = {},
): Promise<{ corpus: Corpus; report: WriteReport; isNew: boolean }> {
  const previous = await corpusIn(files);
  const isNew = !previous && !(await isOurs(files, SOURCE_RECORD));
  const ownership = await Ownership.of(files, previous);
  const adopted = await adoptPages({ files, corpus: unplaced, previous, ownership, readBlob, takeOver });
  const others = new Set(await otherFiles(files, ownership));
  const pages = placePages(unplaced.pages, unplaced, moves && previous ? asIfAt(previous, unplaced.scope) : previous, [
    ...others,
  ]);
  const placed = await withTracking(files, { ...unplaced, pages }, previous);
  const isInGit = async (path: string) => gitTakes?.(path) ?? mayBeInGit(files, placed, path);
  const isQuiet = !!previous && isQuietRun(placed, previous);
  const corpus =
    isQuiet && (await isInGit(MANIFEST))
      ? { ...placed, stated: statedRunOf(previous) }
      : withRunAsStated(placed, previous);
  const ofTracking = await writeTracking(files, corpus, previous);
  await onPlaced?.(corpus);
  const report = await new FolderWriter(files, ownership, {
    corpus,
    previous,
    discardEdits,
    isReformatted: reformatTest(previous, store),
    mayStay: async (path) => isQuiet && isInGit(path),
  }).write(readBlob);
  report.notices.push(...ofTracking, ...adopted);
  if (corpus.untracked && !previous?.untracked && others.size)
    report.notices.push(
      `git now also ignores your own files in this folder that it does not track yet, such as ${[...others][0]}.`,
    );
  for (const page of others.size ? corpus.pages.filter(({ outputPath }) => report.written.includes(outputPath)) : []) {
    const wanted = mirrorPath(page.sourceUrl, corpus.scope);
    if (others.has(wanted))
      report.notices.push(`${wanted} is not Offprint's, so that page went to ${page.outputPath}.`);
  }
  return { corpus, report, isNew };
}
