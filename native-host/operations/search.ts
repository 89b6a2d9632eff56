import { join } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import { hitOf, type PassageHit } from '../../src/engine/search/hit.ts';
import { byRank, type Match } from '../../src/engine/search/ranking.ts';
import { CorpusCatalog, shownPath } from '../corpora/catalog.ts';
import { type CorpusReader, unusable } from '../corpora/reader.ts';

export interface SearchHit extends PassageHit {
  /** The page's file: relative to the working directory if it lies inside it, otherwise absolute. */
  path: string;
  title: string;
  /** The page's source. */
  url: string;
}

export interface SearchOptions {
  /** Corpus folders, or folders that hold some. The default is the working directory. */
  dirs?: string[];
  /** The default is 10. */
  limit?: number;
  /** Called for each corpus or page that could not be searched. */
  onWarning?(message: string): void;
}

export const LONGEST_QUERY = 1000;

export async function searchCorpora(
  corpora: CorpusReader[],
  query: string,
  { limit = 10, onWarning }: SearchOptions,
): Promise<SearchHit[]> {
  if (typeof query !== 'string' || !query.trim() || query.length > LONGEST_QUERY)
    throw new UsageError(`query: expected some words or a name, in at most ${LONGEST_QUERY} characters`);
  if (!Number.isInteger(limit) || limit < 1) throw new UsageError('limit: expected a whole number, 1 or more');
  const found: (Match & { corpus: CorpusReader })[] = [];
  const faults: [CorpusReader, unknown][] = [];
  for (const corpus of corpora) {
    try {
      const { matches, missing } = await corpus.search(query, limit);
      for (const match of matches) found.push({ ...match, corpus });
      if (missing.length)
        onWarning?.(
          `${shownPath(corpus.dir)}: ${count(missing.length, 'page')} of the manifest cannot be read, such as ${missing[0]}.`,
        );
    } catch (error) {
      faults.push([corpus, error]);
    }
  }
  if (faults.length && faults.length === corpora.length) throw faults[0]![1];
  for (const fault of faults) onWarning?.(unusable(...fault));
  return found
    .sort(byRank)
    .slice(0, limit)
    .flatMap(({ corpus, ...match }) => {
      const [page, file] = [corpus.contents().pages.get(match.path), corpus.read(match.path)];
      if (!page || file === undefined) return [];
      const path = shownPath(join(corpus.dir, match.path));
      return [{ path, title: page.title, url: page.sourceUrl, ...hitOf(match, file, query) }];
    });
}

let lastUsed: CorpusCatalog | undefined;

/** Finds the sections that match best, in the corpora under `dirs`. The indexes stay in memory until other folders are searched. */
export async function search(query: string, options: SearchOptions = {}): Promise<SearchHit[]> {
  const catalog = new CorpusCatalog(options.dirs ?? []);
  if (lastUsed?.roots.join('\0') !== catalog.roots.join('\0')) lastUsed = catalog;
  const corpora = lastUsed.corpora();
  if (!corpora.length)
    throw new UsageError(
      `There is no corpus under ${catalog.roots.join(' or ')}. Crawl one first, or name its folder.`,
    );
  return searchCorpora(corpora, query, options);
}
