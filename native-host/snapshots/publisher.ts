import fs from 'node:fs';
import { basename, join } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import { jsonFile } from '../../src/engine/corpus/files/manifest.ts';
import { linkInTheWay, STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { holdsManifest } from '../corpora/listing.ts';
import { ensureFolder, readRecord, removeTree, rename, statOf, writeAtomically } from '../folder/disk.ts';
import { lock } from '../folder/lock.ts';
import { FolderStore } from '../folder/store.ts';
import { Baseline } from './baseline.ts';
import {
  isRunFolder,
  lastRunIn,
  LATEST,
  RUN_FILE,
  RUN_FORMAT,
  SNAPSHOTS,
  snapshotsIn,
  sourcesIn,
  stampOf,
  startOf,
} from './layout.ts';
import { buildNextLatest } from './next-latest.ts';

/**
 * A config's output folder. The new snapshot and the new `latest/` are both made whole under `.offprint/staging/`.
 * Moving the snapshot into place is the point of no return: after it, a killed run is completed by the next one.
 */
export class SnapshotPublisher {
  private readonly state: FolderStore;
  private readonly staging: string;
  private readonly nextLatest: string;
  /** Where the next snapshot is written. */
  readonly draft: string;

  constructor(private readonly root: string) {
    this.state = new FolderStore(join(root, STATE_FOLDER));
    this.staging = join(this.state.dir, 'staging');
    this.draft = join(this.staging, 'snapshot');
    this.nextLatest = join(this.staging, LATEST);
    for (const name of [LATEST, SNAPSHOTS])
      if (statOf(join(root, name))?.isSymbolicLink()) throw linkInTheWay(join(root, name));
    if (holdsManifest(root))
      throw new StorageError('foreign', `${root} holds a crawled corpus. Choose another outputDir.`);
    const format = Number(readRecord(join(root, LATEST, RUN_FILE))?.['formatVersion']);
    if (format > RUN_FORMAT)
      throw new StorageError(
        'newer',
        `${root} has format ${format}, and this Offprint reads up to ${RUN_FORMAT}. Update Offprint.`,
      );
  }

  async whileLocked<T>(work: () => Promise<T>): Promise<T> {
    fs.mkdirSync(this.root, { recursive: true });
    this.state.create();
    ensureFolder(this.stateOf(''));
    const unlock = await lock(this.state.dir, this.root);
    try {
      ensureFolder(this.staging);
      this.finish();
      return await work();
    } finally {
      unlock();
    }
  }

  stateOf(source: string): string {
    return join(this.state.dir, 'sources', source);
  }

  baselines(): Map<string, Baseline> {
    const last = lastRunIn(this.root);
    if (!last) return new Map();
    const snapshot = snapshotsIn(this.root).findLast((dir) => startOf(dir) === startOf(last));
    return new Map(sourcesIn(last).map((name) => [name, Baseline.of(name, last, snapshot)!]));
  }

  /** The name of a snapshot that begins now, relative to the folder. */
  snapshotName(now: number): string {
    const name = `${SNAPSHOTS}/${stampOf(now)}`;
    return statOf(join(this.root, name)) ? this.snapshotName(now + 1) : name;
  }

  /** Makes the draft a snapshot and `latest/`. Returns what the user should know. */
  publish(run: { snapshotDir: string }, baselines: Map<string, Baseline>): string[] {
    fs.writeFileSync(join(this.draft, RUN_FILE), jsonFile(run));
    const notices = buildNextLatest(this.draft, join(this.root, LATEST), this.nextLatest, baselines);
    const pointer = { latestSnapshot: run.snapshotDir, generatedAt: new Date().toISOString() };
    writeAtomically(join(this.staging, 'latest.json'), jsonFile(pointer));
    ensureFolder(join(this.root, SNAPSHOTS));
    rename(this.draft, join(this.root, run.snapshotDir));
    this.finish();
    return notices;
  }

  /** Deletes all but the newest `keep` snapshots, and never the one just made. */
  prune(keep: number, current: string): void {
    const others = snapshotsIn(this.root).filter((dir) => basename(dir) !== basename(current));
    for (const dir of others.slice(0, Math.max(0, others.length - keep + 1))) this.discard(dir);
  }

  /** Completes a run that is past the point of no return, and clears away whatever else is staged. */
  private finish(): void {
    const [latest, pointer] = [join(this.root, LATEST), join(this.staging, 'latest.json')];
    const snapshot = readRecord(pointer)?.['latestSnapshot'];
    if (typeof snapshot === 'string' && isRunFolder(join(this.root, snapshot))) {
      if (statOf(this.nextLatest)) {
        if (statOf(latest)) rename(latest, join(fs.mkdtempSync(join(this.staging, 'old-')), LATEST));
        rename(this.nextLatest, latest);
      }
      rename(pointer, join(this.root, 'latest.json'));
    }
    removeTree(this.staging);
  }

  /** It is moved away first, so that a kill leaves no half of a snapshot. */
  private discard(dir: string): void {
    rename(dir, this.staging);
    removeTree(this.staging);
  }
}
