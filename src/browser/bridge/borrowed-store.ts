import type { CorpusStore } from '../../engine/corpus/store.ts';
import type { Caller } from '../../protocol/calls.ts';
import type { CRAWL_METHODS } from '../../protocol/methods.ts';
import { fromBase64, toBase64 } from '../loaders/tab/base64.ts';

/** The store of the agent that asked for a crawl. */
export const borrowedStore = (call: Caller<typeof CRAWL_METHODS>): CorpusStore => ({
  readCorpus: async () => (await call('readCorpus', null)) ?? undefined,
  readRun: async () => (await call('readRun', null)) ?? undefined,
  hasBlob: (id) => call('hasBlob', id),
  async readBlob(id) {
    const base64 = await call('readBlob', id);
    return base64 === null ? undefined : fromBase64(base64);
  },
  async commit({ blobs, ...step }) {
    await call('commit', { ...step, blobs: [...blobs].map(([id, bytes]) => [id, toBase64(bytes)]) });
  },
  discardRun: async () => void (await call('discardRun', null)),
  publish: () => Promise.reject(new Error('Only the agent publishes to its store.')),
});
