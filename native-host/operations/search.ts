import { join } from 'node:path';
import pLimit from 'p-limit';
import { UsageError } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import { answer } from '../../src/engine/search/answer.ts';
import type { Doubts } from '../../src/engine/search/doubts.ts';
import { hitOf, type PassageHit } from '../../src/engine/search/hit.ts';
import { type Indexes, withIndexes } from '../../src/engine/search/open-indexes.ts';
import { CorpusCatalog, shownPath } from '../corpora/catalog.ts';
import { indexHomeOf } from '../corpora/index-home.ts';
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
  /** Other ways to put the same question. Their hits are merged with the query's. */
  also?: string[];
  /** Called once, with the words that occur nowhere and whether the match is weak. */
  onDoubts?(doubts: Doubts): void;
  /** Called for each corpus or page that could not be searched. */
  onWarning?(message: string): void;
}

export const LONGEST_QUERY = 1000;
export const MOST_PHRASINGS = 8;

const inTurn = pLimit(1);

function warn({ homeOf, faults }: Indexes<{ corpus: CorpusReader }>, onWarning: SearchOptions['onWarning']): void {
  if (faults.length && !homeOf.size) throw faults[0]![1];
  for (const [{ pages }, { corpus }] of homeOf) {
    const missing = [...pages.values()].filter(({ size }) => size < 0);
    if (missing.length)
      onWarning?.(
        `${shownPath(corpus.dir)}: ${count(missing.length, 'page')} of the manifest cannot be read, such as ${missing[0]!.path}.`,
      );
  }
  for (const [{ corpus }, error] of faults) onWarning?.(unusable(corpus, error));
}

export async function searchCorpora(
  corpora: CorpusReader[],
  query: string,
  { limit = 10, also = [], onDoubts, onWarning }: SearchOptions,
): Promise<SearchHit[]> {
  const isQuery = (text: unknown) => typeof text === 'string' && text.trim() && text.length <= LONGEST_QUERY;
  const words = `some words or a name, in at most ${LONGEST_QUERY} characters`;
  if (!isQuery(query)) throw new UsageError(`query: expected ${words}`);
  if (!Array.isArray(also) || also.length > MOST_PHRASINGS || !also.every(isQuery))
    throw new UsageError(`also: expected a list of at most ${MOST_PHRASINGS} phrasings, each ${words}`);
  if (!Number.isInteger(limit) || limit < 1) throw new UsageError('limit: expected a whole number, 1 or more');
  const { indexes, matches, ...doubts } = await inTurn(() =>
    withIndexes(corpora.map(indexHomeOf), (indexes) => ({
      indexes,
      ...answer([...indexes.homeOf.keys()], [query, ...also], limit),
    })),
  );
  warn(indexes, onWarning);
  onDoubts?.(doubts);
  return matches.flatMap((match) => {
    const [{ corpus }, { path, title, url }] = [indexes.homeOf.get(match.index)!, match.page];
    const file = corpus.read(path);
    return file === undefined ? [] : [{ path: shownPath(join(corpus.dir, path)), title, url, ...hitOf(match, file) }];
  });
}

let lastUsed: CorpusCatalog | undefined;

/** Finds the sections that match best, in the corpora under `dirs`. */
export async function search(query: string, options: SearchOptions = {}): Promise<SearchHit[]> {
  const catalog = new CorpusCatalog(options.dirs ?? []);
  if (lastUsed?.roots.join('\0') !== catalog.roots.join('\0')) lastUsed = catalog;
  const corpora = lastUsed.corpora();
  if (!corpora.length)
    throw new UsageError(
      `There is no corpus under ${catalog.roots.join(' or ')}. Crawl one first, or name its folder. In a clone, offprint update restores the untracked ones.`,
    );
  return searchCorpora(corpora, query, options);
}
