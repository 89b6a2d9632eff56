import { isReferencePage } from '../reference/address.ts';
import { shownPath } from './catalog.ts';
import type { CorpusReader } from './reader.ts';
import type { Stale } from './stale.ts';
import type { Standing } from './standing.ts';

/** Which corpus a hit or a page is from. */
export interface Provenance {
  /** The corpus's folder: relative to the working directory if it lies inside it, otherwise absolute. */
  corpus: string;
  /** The package that the corpus documents, where it was added as a dependency. */
  package?: string;
  /** Of the docs themselves, where that is known. */
  version?: string;
  stale?: Stale;
}

/** An API reference is for the stored version also where the manual beside it is not, so a page's `sourceUrl` matters. */
export function provenanceOf(corpus: CorpusReader, { stale }: Standing, sourceUrl = ''): Provenance {
  const { version: ofManual, dependency } = corpus.label();
  const version = dependency && isReferencePage({ sourceUrl }) ? dependency.version : ofManual;
  return { corpus: shownPath(corpus.dir), package: dependency?.name, version, stale };
}

/** "fastify 5.6.0", or a site's corpus by its folder. */
export const corpusText = ({ corpus, package: name = corpus, version }: Provenance): string =>
  version ? `${name} ${version}` : name;

/** More would bury the hits. */
const MOST_NAMED = 3;

/** For a search that left out some corpora. */
export const scopeText = (searched: Provenance[]): string =>
  searched.length > MOST_NAMED
    ? 'Searched one version of each manual. Name another in the query, as in "zod 3".'
    : `Searched only ${searched.map(corpusText).join(', ')}.`;
