import { toText } from '../../engine/base/bytes.ts';
import { currentCorpus } from '../../engine/corpus/assemble.ts';
import type { CorpusPage } from '../../engine/model/page.ts';
import { hitOf, type PassageHit } from '../../engine/search/hit.ts';
import { byRank } from '../../engine/search/ranking.ts';
import { SearchIndex } from '../../engine/search/search-index.ts';
import { clock } from '../clock.ts';
import { corpusStore } from '../store/corpus-store.ts';

export interface LibraryQuery {
  query: string;
  limit: number;
  /** A corpus is read again when its revision changes. */
  corpora: { id: string; revision: string }[];
}

export interface LibraryHit extends PassageHit {
  corpusId: string;
  path: string;
  title: string;
}

export type OnIndexing = (corpusId: string, percent: number) => void;

interface Indexed {
  revision: string;
  index: SearchIndex;
  pages: Map<string, CorpusPage>;
}

const indexes = new Map<string, Indexed>();

async function textOf(id: string, page: CorpusPage): Promise<string | undefined> {
  const bytes = await corpusStore(id).readBlob(page.contentSha256);
  return bytes && toText(bytes);
}

async function indexed(id: string, revision: string, onIndexing: OnIndexing): Promise<Indexed> {
  const earlier = indexes.get(id);
  if (earlier?.revision === revision) return earlier;
  const pages = (await currentCorpus(corpusStore(id), clock))?.pages ?? [];
  const index = earlier?.index ?? new SearchIndex();
  let told = -1;
  await index.update(
    pages.map((page) => ({ page, path: page.outputPath, title: page.title, stamp: page.contentSha256 })),
    ({ page }) => textOf(id, page),
    (done, total) => {
      const percent = Math.floor((100 * done) / total);
      if (percent > told) onIndexing(id, (told = percent));
    },
  );
  const current = { revision, index, pages: new Map(pages.map((page) => [page.outputPath, page])) };
  indexes.set(id, current);
  return current;
}

/** One call at a time. */
export async function searchLibrary(
  { query, limit, corpora }: LibraryQuery,
  onIndexing: OnIndexing,
): Promise<LibraryHit[]> {
  const found = [];
  for (const { id, revision } of corpora) {
    const { index, pages } = await indexed(id, revision, onIndexing);
    found.push(...index.search(query, limit).map((match) => ({ ...match, id, page: pages.get(match.path)! })));
  }
  const best = found.sort(byRank).slice(0, limit);
  return Promise.all(
    best.map(async ({ id, page, ...match }) => ({
      ...hitOf(match, (await textOf(id, page)) ?? '', query),
      corpusId: id,
      path: match.path,
      title: page.title,
    })),
  );
}
