import { FetchError } from '../../src/engine/base/errors.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import type { CrawlEvent } from '../../src/engine/crawl/events.ts';
import { runCrawl } from '../../src/engine/crawl/run.ts';
import type { Loaders } from '../../src/engine/load/loader.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { type BrowserOptions, crawlInBrowser } from '../bridge/client.ts';
import { clock } from '../clock.ts';
import { converterThreads } from '../converter/threads.ts';
import type { AddressGuard } from '../loaders/guard/address-guard.ts';
import type { Replies } from '../loaders/replay.ts';

export interface EngineOptions extends BrowserOptions {
  /** Sent to the source's own host only, and never stored. */
  headers?: Record<string, string>;
  /** The hosts that the headers are for, where the source has several. The default is the one that asks for a login. */
  headerHosts?: string[];
  /** Only these patterns may clear a link that looks as if it acts. The default is all of the settings'. */
  trustedPatterns?: string[];
  /** The secret of a source that takes one. It is never stored. */
  token?: string;
  /** Loads only the pages that failed last time. */
  retryFailed?: boolean;
  /** Takes a change to many pages at once, which would be held back as an outage. */
  acceptChanges?: boolean;
  /** Aborting rejects with the signal's reason. The next crawl into the same folder resumes. */
  signal?: AbortSignal;
  /** What has been read already, and is not asked for again. */
  replies?: Replies;
  /** Checks the address of every request. */
  guard?: AddressGuard;
  onEvent?(event: CrawlEvent): void;
}

/** Runs the crawl engine with Node's loaders and threads, until the corpus is ready to publish. `fromDisk` replaces the network. */
export async function runEngine(
  settings: CrawlSettings,
  store: CorpusStore,
  options: EngineOptions,
  fromDisk?: Loaders,
): Promise<Corpus> {
  if (options.browser) return crawlInBrowser(settings, store, options);
  const { signal = new AbortController().signal, headers, headerHosts, token, trustedPatterns, onEvent } = options;
  const { retryFailed: onlyFailed, acceptChanges } = options;
  const converter = converterThreads();
  const stopConverting = () => converter.close(signal.reason);
  signal.addEventListener('abort', stopConverting);
  try {
    const published = await store.readCorpus();
    if (!published) converter.warmUp();
    const run = { settings, store, converter, clock, signal, onEvent, onlyFailed, acceptChanges, renderSamples: 0 };
    const crawl = (loaders: Loaders) =>
      runCrawl({ ...run, published, loaders, trustedPatterns, credentials: { headers, headerHosts, token } });
    // The loaders' code is loaded while the threads start, on this core.
    const result = await (fromDisk
      ? crawl(fromDisk)
      : (await import('../loaders/index.ts')).withLoaders(
          { ...settings, guard: options.guard, replies: options.replies },
          crawl,
        ));
    if (result.status === 'done') return result.corpus;
    throw result.status === 'login' ? new FetchError('login', result.message) : signal.reason;
  } finally {
    signal.removeEventListener('abort', stopConverting);
    converter.close();
  }
}
