// Runs in a worker of the library page, which stays responsive while a big corpus is indexed.
import { type PackedError, packError } from '../../engine/base/errors.ts';
import { type LibraryAnswer, type LibraryQuery, searchLibrary } from './library-search.ts';

export type SearchNews =
  | { indexing: { corpusId: string; percent: number } }
  | ({ ticket: number } & LibraryAnswer)
  | { ticket: number; error: PackedError };

const tell = (news: SearchNews) => self.postMessage(news);

let latest = 0;
let turn = Promise.resolve();

self.onmessage = ({ data: { ticket, ...query } }: MessageEvent<LibraryQuery & { ticket: number }>) => {
  latest = ticket;
  turn = turn.then(async () => {
    // What was typed while an index was being made is no longer wanted.
    if (ticket !== latest) return;
    try {
      tell({
        ticket,
        ...(await searchLibrary(query, (corpusId, percent) => tell({ indexing: { corpusId, percent } }))),
      });
    } catch (error) {
      tell({ ticket, error: packError(error) });
    }
  });
};
