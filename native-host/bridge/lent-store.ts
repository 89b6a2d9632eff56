import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import type { CrawlEvent } from '../../src/engine/crawl/events.ts';
import type { PageRecord } from '../../src/engine/model/page.ts';
import { serving } from '../../src/protocol/calls.ts';
import { CRAWL_METHODS } from '../../src/protocol/methods.ts';
import type { Serve } from '../../src/protocol/peer.ts';
import { byContent, isBlob, wrongBlob } from './blob-check.ts';

/** Lets a crawl that runs in the browser work on a store of this process. */
export function lendStore(store: CorpusStore, onEvent?: (event: CrawlEvent) => void): Serve {
  // Markdown can come a step before its page, and cannot be checked without that page's title.
  const unchecked = new Map<string, Buffer>();

  function takeChecked(pages: PageRecord[]): Map<string, Buffer> {
    const owners = byContent(pages);
    const checked = new Map<string, Buffer>();
    for (const [id, bytes] of unchecked) {
      if (isBlob(id, bytes, owners.get(id))) checked.set(id, bytes);
      else if (owners.has(id)) throw wrongBlob(id);
    }
    for (const id of checked.keys()) unchecked.delete(id);
    return checked;
  }

  return serving(CRAWL_METHODS, {
    readCorpus: async () => (await store.readCorpus()) ?? null,
    readRun: async () => (await store.readRun()) ?? null,
    hasBlob: (id) => store.hasBlob(id),
    async readBlob(id) {
      const bytes = await store.readBlob(id);
      return bytes ? Buffer.from(bytes).toString('base64') : null;
    },
    commit({ run, entries, blobs }) {
      for (const [id, base64] of blobs) unchecked.set(id, Buffer.from(base64, 'base64'));
      const pages = entries.flatMap(({ outcome }) => (outcome.state === 'page' ? [outcome.page] : []));
      return store.commit({ run, entries, blobs: takeChecked(pages) });
    },
    discardRun: () => store.discardRun(),
    report: (event) => onEvent?.(event),
  });
}
