import { type Entry, readMarkdown } from '../model/entry.ts';
import type { CorpusPage, ReadBlob } from '../model/page.ts';
import type { Corpus, Run } from './corpus.ts';

export interface Step {
  run?: Run;
  /** Replace the entries with the same key. */
  entries: Entry[];
  /** Named by their hash, so writing one twice is harmless. */
  blobs: Map<string, Uint8Array>;
}

/**
 * Holds one corpus: its last published state, the run in progress, and their blobs. Each write is all or
 * nothing, and a write that cannot be made throws StorageError.
 */
export interface CorpusStore {
  readCorpus(): Promise<Corpus | undefined>;
  readRun(): Promise<{ run: Run; entries: Entry[] } | undefined>;
  /** Passed around by itself, so it must not depend on `this`. */
  readBlob: ReadBlob;
  hasBlob(id: string): Promise<boolean>;
  /** A published page's Markdown as its file has it, for a store that may lack the blob, as in a fresh clone. */
  readPageFile?(page: CorpusPage): Promise<string | undefined>;
  commit(step: Step): Promise<void>;
  /** Forgets the run and its entries. The published corpus stays. */
  discardRun(): Promise<void>;
  /** Makes `corpus` the published state and ends the run. Blobs that nothing names any more may go. */
  publish(corpus: Corpus): Promise<void>;
}

/** A published page's Markdown. In a fresh clone it is that of its file, with local links. Empty if neither is there. */
export const storedText = async (page: CorpusPage, store: CorpusStore): Promise<string> =>
  (await readMarkdown(page, store.readBlob)) ||
  ((await store.readPageFile?.(page)) ?? '').replace(/<a id="[^"]*"><\/a>/g, '');
