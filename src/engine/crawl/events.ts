import type { Corpus, Problem } from '../model/page.ts';

export interface Progress {
  scope: string;
  pages: number;
  tokens: number;
  errors: number;
  skipped: number;
  /** URLs waiting or being loaded. */
  queued: number;
  /** The URL in each busy slot. */
  active: string[];
  /** Set while the site has asked for a pause. */
  waitingUntil?: number;
}

export type CrawlEvent =
  | { type: 'progress'; progress: Progress }
  | { type: 'page'; url: string; title: string; tokens: number }
  | { type: 'problem'; problem: Problem }
  | { type: 'notice'; message: string };

/** A crawl that fails as a whole throws an OffprintError instead, and leaves the published corpus as it was. */
export type CrawlResult =
  /** Every URL is accounted for. The caller publishes the corpus. */
  | { status: 'done'; corpus: Corpus }
  /** The signal aborted. Crawling again resumes. */
  | { status: 'stopped' }
  /** The site wants the user to sign in at `url`. Crawling again resumes. */
  | { status: 'login'; url: string; message: string };
