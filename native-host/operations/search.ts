import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import { UsageError } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import { answerFrom } from '../../src/engine/search/answer.ts';
import type { Doubts } from '../../src/engine/search/doubts.ts';
import { hitOf, type PassageHit } from '../../src/engine/search/hit.ts';
import { manualNames } from '../../src/engine/search/manual-names.ts';
import { type Indexes, withIndexes } from '../../src/engine/search/open-indexes.ts';
import type { SearchIndex } from '../../src/engine/search/search-index.ts';
import type { VersionedManual } from '../../src/engine/search/versions.ts';
import { CorpusCatalog, shownPath } from '../corpora/catalog.ts';
import { indexHomeOf } from '../corpora/index-home.ts';
import { type Provenance, provenanceOf } from '../corpora/provenance.ts';
import { type CorpusReader, unusable } from '../corpora/reader.ts';
import { staleText } from '../corpora/stale.ts';
import { type Standing, standingOf } from '../corpora/standing.ts';

export interface SearchHit extends PassageHit, Provenance {
  /** The page's file: relative to the working directory if it lies inside it, otherwise absolute. */
  path: string;
  title: string;
  /** The page's source. */
  url: string;
}

export interface SearchOptions {
  /** Corpus folders, or folders that hold some. The default is the working directory, and the workspace around it. */
  dirs?: string[];
  /** The default is 10. */
  limit?: number;
  /** Other ways to put the same question. Their hits are merged with the query's. */
  also?: string[];
  /** Called once, with the words that occur nowhere and whether the match is weak. */
  onDoubts?(doubts: Doubts): void;
  /** Called with the corpora that were searched, where the query names a library or there are several versions of one. */
  onScope?(searched: Provenance[]): void;
  /** Called for each corpus or page that could not be searched, and for a stale corpus that may lack the answer. */
  onWarning?(message: string): void;
}

export const LONGEST_QUERY = 1000;
export const MOST_PHRASINGS = 8;

/** Another search may be making the indexes. After so long, this one makes its own in memory. */
const LONGEST_WAIT_MS = 30_000;
const MOST_NAMED = 5;

const inTurn = pLimit(1);

function manualOf(index: SearchIndex, corpus: CorpusReader, { installed }: Standing): VersionedManual {
  const { title, version, dependency } = corpus.label();
  return {
    index,
    names: manualNames({ packageName: dependency?.name, title, folder: basename(corpus.dir) }),
    packageId: dependency && `${dependency.ecosystem}:${dependency.name}`,
    version: dependency?.version ?? version,
    installed,
  };
}

function notHereYet(dirs: string[]): string {
  const more = dirs.length > MOST_NAMED ? ` and ${dirs.length - MOST_NAMED} more` : '';
  return `Not here yet, so not searched: ${dirs.slice(0, MOST_NAMED).map(shownPath).join(', ')}${more}. Run: offprint update`;
}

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

/** `corpora` are some of the catalog's. */
export async function searchCorpora(
  catalog: CorpusCatalog,
  corpora: CorpusReader[],
  query: string,
  { limit = 10, also = [], onDoubts, onScope, onWarning }: SearchOptions,
): Promise<SearchHit[]> {
  const isQuery = (text: unknown) => typeof text === 'string' && text.trim() && text.length <= LONGEST_QUERY;
  const words = `some words or a name, in at most ${LONGEST_QUERY} characters`;
  if (!isQuery(query)) throw new UsageError(`query: expected ${words}`);
  if (!Array.isArray(also) || also.length > MOST_PHRASINGS || !also.every(isQuery))
    throw new UsageError(`also: expected a list of at most ${MOST_PHRASINGS} phrasings, each ${words}`);
  if (!Number.isInteger(limit) || limit < 1) throw new UsageError('limit: expected a whole number, 1 or more');
  const all = catalog.lastSeen;
  const standings = new Map<CorpusReader, Standing>();
  for (const corpus of corpora) standings.set(corpus, await standingOf(corpus, all));
  const { indexes, matches, searched, ...doubts } = await inTurn(() => {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    return withIndexes(
      corpora.map((corpus) => indexHomeOf(corpus, deadline)),
      (indexes) => {
        const manuals = [...indexes.homeOf].map(([index, { corpus }]) =>
          manualOf(index, corpus, standings.get(corpus)!),
        );
        return { indexes, ...answerFrom(manuals, [query, ...also], limit) };
      },
    );
  });
  const corpusOf = (index: SearchIndex) => indexes.homeOf.get(index)!.corpus;
  const provenance = (index: SearchIndex, url?: string) =>
    provenanceOf(corpusOf(index), standings.get(corpusOf(index))!, url);
  warn(indexes, onWarning);
  if (catalog.unrestored.length && corpora.length === all.length) onWarning?.(notHereYet(catalog.unrestored));
  // What is new in the installed version has no hit that could say why.
  const mayLack = !matches.length || doubts.isWeak || doubts.absent.length > 0;
  for (const { stale } of searched
    .filter((index) => !matches.some((match) => match.index === index))
    .map((index) => provenance(index)))
    if (stale && mayLack) onWarning?.(staleText(stale));
  if (searched.length < indexes.homeOf.size) onScope?.(searched.map((index) => provenance(index)));
  onDoubts?.(doubts);
  return matches.flatMap((match) => {
    const [corpus, { path, title, url }] = [corpusOf(match.index), match.page];
    const file = corpus.read(path);
    if (file === undefined) return [];
    return [
      { path: shownPath(join(corpus.dir, path)), title, url, ...hitOf(match, file), ...provenance(match.index, url) },
    ];
  });
}

let lastUsed: CorpusCatalog | undefined;

/** The same one while the folders stay the same, since it remembers their manifests. It throws where there is no corpus. */
export function catalogWithCorpora(dirs: string[]): CorpusCatalog {
  const catalog = new CorpusCatalog(dirs);
  if (lastUsed?.searched.join('\0') !== catalog.searched.join('\0')) lastUsed = catalog;
  if (lastUsed.corpora().length) return lastUsed;
  throw new UsageError(
    lastUsed.unrestored.length
      ? notHereYet(lastUsed.unrestored)
      : `There is no corpus under ${catalog.searched.join(' or ')}. Crawl one first, or name its folder.`,
  );
}

/** Finds the sections that match best, in the corpora under `dirs`. */
export async function search(query: string, options: SearchOptions = {}): Promise<SearchHit[]> {
  const catalog = catalogWithCorpora(options.dirs ?? []);
  return searchCorpora(catalog, catalog.lastSeen, query, options);
}
