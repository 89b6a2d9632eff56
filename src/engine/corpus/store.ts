import type { LoaderKind } from '../load/loader.ts';
import type { Corpus, PageRecord, Problem, ReadBlob } from '../model/page.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import type { Seed } from '../sources/source.ts';

export type Outcome =
  | { state: 'queued' }
  | { state: 'page'; page: PageRecord }
  | { state: 'alias'; of: string }
  /** `gone`: the site itself says that the page is no longer here. */
  | { state: 'problem'; problem: Problem; gone?: true };

/** One URL of the frontier. */
export interface Entry {
  key: string;
  /** As written, to be fetched. */
  url: string;
  /** Other ways in which the site writes this address, such as with and without `index.html`. */
  spellings?: string[];
  /** Spellings that the server does not serve. */
  refused?: string[];
  /** Its place among the URLs that the source listed. */
  seed?: number;
  file?: Seed['file'];
  depth: number;
  linkedFrom?: string;
  outcome: Outcome;
}

/** A crawl that has begun and is not yet published. */
export interface Run {
  settings: CrawlSettings;
  startedAt: string;
  /** Where the start URL led, and the scope that follows from it. */
  startUrl: string;
  scope: string;
  /** The loader learned for each origin. */
  loaders: Record<string, LoaderKind>;
  notices: string[];
  commit?: string;
  /** Only the last run's failed pages are loaded. */
  onlyFailed?: true;
  /** Part of the site's own listings could not be read, so a page that was not reached may still exist. */
  partialListing?: true;
  /** The user was asked to sign in for pages of a site that is otherwise readable. */
  askedToSignIn?: true;
}

export interface Step {
  run?: Run;
  /** Replace the entries with the same key. */
  entries: Entry[];
  /** Named by their hash, so writing one twice is harmless. */
  blobs: Map<string, Uint8Array>;
}

/**
 * Holds one corpus: its last published state, the run in progress, and their blobs. Each write is all or
 * nothing, and a write that cannot be made throws StorageError.
 */
export interface CorpusStore {
  readCorpus(): Promise<Corpus | undefined>;
  readRun(): Promise<{ run: Run; entries: Entry[] } | undefined>;
  /** Passed around by itself, so it must not depend on `this`. */
  readBlob: ReadBlob;
  hasBlob(id: string): Promise<boolean>;
  commit(step: Step): Promise<void>;
  /** Forgets the run and its entries. The published corpus stays. */
  discardRun(): Promise<void>;
  /** Makes `corpus` the published state and ends the run. Blobs that nothing names any more may go. */
  publish(corpus: Corpus): Promise<void>;
}
