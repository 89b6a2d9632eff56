import fs from 'node:fs';
import { resolve } from 'node:path';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { GITIGNORE } from '../../src/engine/corpus/files/ignore-changes.ts';
import { checkUsable, type Claimant } from '../../src/engine/folder/check-usable.ts';
import { isOurs } from '../../src/engine/folder/tracking.ts';
import { writeCorpus, type WriteOptions } from '../../src/engine/folder/write-corpus.ts';
import { gitLists, repositoryOf } from '../bridge/repository.ts';
import { keepPreviousRun } from '../changes/previous-run.ts';
import { excludeInCorpus } from '../project/git-exclude.ts';
import { diskError, removeTree, statOf } from './disk.ts';
import { diskFiles } from './disk-files.ts';
import { lock } from './lock.ts';
import { type FolderStore, storeIn } from './store.ts';

export interface CorpusFolder {
  store: FolderStore;
  /** Writes the corpus's files and publishes it. Its blobs must be in the store. */
  write(corpus: Corpus): ReturnType<typeof writeCorpus>;
}

function gitTakes(root: string, path: string): boolean | undefined {
  if (!repositoryOf(root)) return false;
  return gitLists(root, ['--cached', '--others', '--exclude-standard', '--', path])?.includes(path);
}

async function write(root: string, store: FolderStore, unplaced: Corpus, options: WriteOptions) {
  const files = diskFiles(root);
  const notices: string[] = [];
  async function onPlaced(corpus: Corpus): Promise<void> {
    const ofTracked = (await isOurs(files, GITIGNORE)) ? 'changes' : 'nothing';
    notices.push(...excludeInCorpus(root, corpus.untracked ? 'pages' : ofTracked));
    keepPreviousRun(root, corpus);
  }
  const written = await writeCorpus(files, unplaced, store.readBlob, {
    ...options,
    gitTakes: (path) => gitTakes(root, path),
    store,
    onPlaced,
  });
  written.report.notices.push(...notices);
  await store.publish(written.corpus);
  return written;
}

/** Locks a corpus folder for `work`. A folder that it made for nothing is removed again. */
export async function withCorpusFolder<T>(
  dir: string,
  options: Claimant & WriteOptions,
  work: (folder: CorpusFolder) => Promise<T>,
): Promise<T> {
  const root = resolve(dir);
  try {
    const store = storeIn(root);
    await checkUsable(diskFiles(root), options);
    const madeRoot = fs.mkdirSync(root, { recursive: true });
    const hadState = statOf(store.dir);
    store.create();
    const unlock = await lock(store.dir, root);
    try {
      return await work({ store, write: (corpus) => write(root, store, corpus, options) });
    } finally {
      unlock();
      const isUnused = !hadState && !fs.readdirSync(store.dir).some((name) => /\.json|^lock-/.test(name));
      if (isUnused) removeTree(store.dir);
      if (isUnused && madeRoot && !fs.readdirSync(root).length) fs.rmdirSync(root);
    }
  } catch (error) {
    throw diskError(error, root);
  }
}
