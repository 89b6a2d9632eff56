import type { Run } from '../corpus/store.ts';
import { Pacer } from '../load/pacer.ts';
import { retryingLoad } from '../load/retry.ts';
import { Robots } from '../load/robots.ts';
import { assetsOf, type Corpus } from '../model/page.ts';
import { PageReader } from '../read/page-reader.ts';
import { sourceFor } from '../sources/index.ts';
import type { Crawl } from './crawl-state.ts';
import { Admission } from './frontier/admission.ts';
import { Frontier } from './frontier/frontier.ts';
import { Journal } from './frontier/journal.ts';
import { Traps } from './frontier/traps.ts';
import { Witness } from './health/witness.ts';
import { Images } from './images.ts';
import { PreviousPages } from './previous-pages.ts';
import type { RunOptions } from './run-options.ts';
import { isStale } from './visit.ts';

/** Makes the parts of a crawl and connects them. */
export function wireCrawl(options: RunOptions, run: Run, previous: Corpus | undefined, signal: AbortSignal) {
  const { settings, store, loaders, converter, clock, headers } = options;
  const source = sourceFor(settings.source);
  const frontier = new Frontier();
  const pacer = new Pacer(clock, settings);
  const load = retryingLoad({
    loaders,
    pacer,
    clock,
    signal,
    timeoutMs: settings.timeoutMs,
    headersFor: (url) => (source.owns(url) ? headers : undefined),
    waitAfter: source.waitAfter,
  });
  const loaderFor = (url: string) =>
    settings.loader === 'tab' || run.loaders[new URL(url).origin] === 'tab' ? 'tab' : 'fetch';
  const loadFile: typeof load = (url, request, kind) =>
    load(url, request, kind ?? (source.owns(url) ? loaderFor(url) : 'fetch'));
  const robots = new Robots(load, pacer, settings.ignoreRobots);
  const journal = new Journal(store, run, frontier, !!previous);
  const traps = new Traps();
  const conversion = { selector: settings.selector, includeLinks: settings.includeLinks };
  const reader = new PageReader({
    load,
    loaders,
    converter,
    conversion,
    mode: settings.loader,
    samples: options.renderSamples ?? 3,
    followsFrames: !!source.covers,
    learned: run.loaders,
    onPartlyRendered() {
      for (const { key, outcome } of frontier.all()) {
        if (outcome.state === 'page' && isStale(outcome.page, run)) frontier.settle(key, { state: 'queued' });
      }
    },
  });
  const crawl: Crawl = {
    run,
    source,
    startKey: undefined,
    store,
    clock,
    frontier,
    journal,
    admission: new Admission(run, source, frontier, traps),
    traps,
    earlier: new PreviousPages(previous, settings, store),
    reader,
    robots,
    witness: new Witness(reader, robots),
    images: settings.images
      ? new Images({ load: loadFile, journal, store, clock, earlier: assetsOf(previous?.pages ?? []) })
      : undefined,
    files: {
      load: loadFile,
      convert: ({ bytes, contentType }, url) => converter.convert({ bytes, contentType }, { ...conversion, url }),
      githubToken: options.githubToken,
    },
    preloaded: new Map(),
    emit: (event) => options.onEvent?.(event),
  };
  return { crawl, pacer, loadFile };
}
