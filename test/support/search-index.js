// A search index in memory, over pages given as an object of paths and texts.
import { openDatabase } from '../../native-host/corpora/index-file.ts';
import { answer } from '../../src/engine/search/answer.ts';
import { hitOf } from '../../src/engine/search/hit.ts';
import { SearchIndex } from '../../src/engine/search/search-index.ts';

export async function searchable(pages) {
  const index = new SearchIndex(openDatabase().sql);

  /** Gives the paths that had to be read. */
  async function follow(later) {
    const read = [];
    pages = later;
    await index.update('', new Map(Object.entries(pages)), async (path) => {
      read.push(path);
      return { title: /^# (.*)/m.exec(pages[path])?.[1] ?? '', url: '', file: pages[path] };
    });
    return read;
  }

  const ask = (...phrasings) => answer([index], phrasings, 10);
  const hits = (...phrasings) =>
    ask(...phrasings).matches.map((match) => ({ path: match.page.path, ...hitOf(match, pages[match.page.path]) }));
  await follow(pages);
  return { index, follow, ask, hits, paths: (...phrasings) => hits(...phrasings).map(({ path }) => path) };
}
