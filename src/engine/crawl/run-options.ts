import type { Clock } from '../base/clock.ts';
import type { CorpusStore } from '../corpus/store.ts';
import type { Loaders } from '../load/loader.ts';
import type { Converter } from '../model/converted-page.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import type { CrawlEvent } from './events.ts';

export interface RunOptions {
  settings: CrawlSettings;
  store: CorpusStore;
  loaders: Loaders;
  converter: Converter;
  clock: Clock;
  signal: AbortSignal;
  onEvent?(event: CrawlEvent): void;
  /** Sent to the source's own host only, and never stored. */
  headers?: Record<string, string>;
  /** Sent to a github-tree source's API and raw host only, and never stored. */
  githubToken?: string;
  /** Loads only the published corpus's failed pages, and whatever new pages they lead to. */
  onlyFailed?: boolean;
  /** How many fetched pages of a site are compared with their rendered form. */
  renderSamples?: number;
}
