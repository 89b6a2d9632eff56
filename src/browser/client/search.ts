import { unpackError } from '../../engine/base/errors.ts';
import type { LibraryAnswer, LibraryQuery } from '../search/library-search.ts';
import type { SearchNews } from '../search/search-worker.ts';

export interface SearchState extends Partial<LibraryAnswer> {
  indexing?: { corpusId: string; percent: number };
  error?: unknown;
}

/** It lasts as long as the page, because it holds SQLite and the corpora's lists of pages. */
let worker: Worker | undefined;
let lastTicket = 0;

/** Reports on one search until the returned function is called. A later search replaces it. */
export function watchSearch(query: LibraryQuery, onState: (state: SearchState) => void): () => void {
  const searcher = (worker ??= new Worker(new URL('../search/search-worker.ts', import.meta.url), { type: 'module' }));
  const ticket = ++lastTicket;
  searcher.onmessage = ({ data }: MessageEvent<SearchNews>) => {
    if ('indexing' in data) onState(data);
    else if (data.ticket === ticket) onState('hits' in data ? data : { error: unpackError(data.error) });
  };
  searcher.onerror = ({ message }) => {
    searcher.terminate();
    worker = undefined;
    onState({ error: new Error(`The search has stopped: ${message}`) });
  };
  searcher.postMessage({ ...query, ticket });
  return () => void (searcher.onmessage = null);
}
