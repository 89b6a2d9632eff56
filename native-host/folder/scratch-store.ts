import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { removeTree } from './disk.ts';
import { FolderStore } from './store.ts';

/** Runs `work` on a store that reads what `base` has published, and writes to a temporary folder. */
export async function withScratchStore<T>(base: CorpusStore, work: (store: CorpusStore) => Promise<T>): Promise<T> {
  const scratch = new FolderStore(fs.mkdtempSync(join(tmpdir(), 'offprint-')));
  try {
    scratch.create();
    return await work({
      readCorpus: () => base.readCorpus(),
      readRun: () => scratch.readRun(),
      readBlob: async (id) => (await scratch.readBlob(id)) ?? base.readBlob(id),
      hasBlob: async (id) => (await scratch.hasBlob(id)) || base.hasBlob(id),
      readPageFile: base.readPageFile,
      commit: (step) => scratch.commit(step),
      discardRun: () => scratch.discardRun(),
      publish: (corpus) => scratch.publish(corpus),
    });
  } finally {
    removeTree(scratch.dir);
  }
}
