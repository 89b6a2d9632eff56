import type { Clock } from '../base/clock.ts';
import { toText } from '../base/bytes.ts';
import type { Corpus, Run } from '../corpus/corpus.ts';
import type { CorpusStore } from '../corpus/store.ts';
import type { Loaded, Loaders } from '../load/loader.ts';
import { Pacer } from '../load/pacer.ts';
import { type Load, retryingLoad } from '../load/retry.ts';
import { Robots } from '../load/robots.ts';
import { type Converter, isFile } from '../model/converted-page.ts';
import { assetsOf, type PageRecord } from '../model/page.ts';
import { PageReader } from '../read/page-reader.ts';
import type { PageReply } from '../read/reply.ts';
import { sourceFor, sourceOfPage } from '../sources/index.ts';
import { type CrawlSettings, limitsDepth } from '../sources/settings.ts';
import { isSection, type ListContext, Recognised } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import type { CrawlEvent } from './events.ts';
import { Admission } from './links/admission.ts';
import { Downloads } from './links/downloads.ts';
import { Versions } from './links/versions.ts';
import { Frontier } from './frontier/frontier.ts';
import { Journal } from './frontier/journal.ts';
import { LinkSecrets } from './links/secrets.ts';
import { Traps } from './links/traps.ts';
import { ReplyCheck } from './review/reply-check.ts';
import { Witness } from './review/witness.ts';
import { Images } from './images.ts';
import { neededFileRefusal } from './needed-files.ts';
import { PreviousPages } from './previous-pages.ts';
import { probeWith } from './probe.ts';

export interface RunOptions {
  settings: CrawlSettings;
  store: CorpusStore;
  /** The store's corpus, if the caller has read it already. */
  published?: Corpus;
  loaders: Loaders;
  converter: Converter;
  clock: Clock;
  signal: AbortSignal;
  onEvent?(event: CrawlEvent): void;
  /** Sent to the source's own hosts only, and never stored. */
  credentials?: { headers?: Record<string, string>; token?: string };
  /** Loads only the published corpus's failed pages, and whatever new pages they lead to. */
  onlyFailed?: boolean;
  /** Takes a change to many pages at once, which would be held back as an outage. */
  acceptChanges?: boolean;
  /** Another program has the user's login on loan, so no pattern clears a link that looks as if it acts. */
  isLent?: boolean;
  /** The pages may have been read with a login, so they are searched for credentials. */
  mayBePrivate?: boolean;
  /** Called with the settings that the start page turns out to need, before they are used. May throw. */
  onRecognised?(settings: CrawlSettings): void;
  /** How many fetched pages of a site are compared with their rendered form. */
  renderSamples?: number;
}

/** The parts of one running crawl. */
export type Crawl = ReturnType<typeof createCrawl>;

export function createCrawl(
  options: RunOptions & { mayBeOther: boolean },
  run: Run,
  corpus: Corpus | undefined,
  signal: AbortSignal,
) {
  const { settings, store, loaders, converter, clock, credentials: { headers, token } = {} } = options;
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
  const needsTab = (url: string) =>
    source.owns(url) && (settings.loader === 'tab' || run.loaders[new URL(url).origin] === 'tab');
  const loadFile: Load = (url, request, kind) => load(url, request, kind ?? (needsTab(url) ? 'tab' : 'fetch'));
  const robots = new Robots(load, pacer, settings.ignoreRobots);
  const journal = new Journal(store, run, frontier, !!corpus);
  const traps = new Traps();
  const downloads = new Downloads(source, loadFile, !!settings.pdfs);
  const versions = new Versions(run, isSection(source) && !settings.allVersions, corpus);
  const admission = new Admission({
    run,
    source,
    frontier,
    traps,
    downloads,
    versions,
    mayClearUnsafe: !options.isLent,
    isStored: (key) => !!previous.get(key),
  });
  const mayVisit = async (url: string) =>
    admission.covers(url) &&
    !admission.isExcluded(url) &&
    frontier.problemOf(pageKey(url))?.reason !== 'unsafe' &&
    (!source.policy.obeysRobots || robots.allows(url));
  function recognise({ url, bytes }: Loaded): void {
    const other = !run.scope && sourceOfPage(toText(bytes), url);
    if (other) throw new Recognised(other);
  }
  const reader = new PageReader({
    load,
    loaders,
    converter,
    conversion: {
      selector: settings.selector,
      includeLinks: settings.includeLinks,
      findsSecrets: options.mayBePrivate,
    },
    mode: source.policy.loadsByListing ? 'fetch' : settings.loader,
    refusal: neededFileRefusal({ run, source, admission, robots }),
    inspect: options.mayBeOther ? recognise : undefined,
    samples: options.renderSamples ?? 3,
    followsFrames: source.policy.followsLinks,
    learned: run.loaders,
    onPartlyRendered: () => frontier.reopenPages((page) => lacksRendering(page, run)),
  });
  const previous: PreviousPages = new PreviousPages(corpus, settings, store, !!options.mayBePrivate, reader);
  const probe = probeWith(reader, mayVisit);
  const secrets = new LinkSecrets({ probe, covers: (url) => admission.covers(url), run, address: source.address });
  const loadImage: Load = (url, request) => loadFile(secrets.asWritten(url), request);
  const sourceContext: ListContext = {
    previous: corpus && { source: corpus.settings.source, scope: corpus.scope, pages: corpus.pages },
    maxPages: settings.maxPages,
    scope: () => run.scope,
    needsLogin: () => !!run.signedIn || (!!corpus?.signedIn && !run.acceptsChanges),
    load: loadFile,
    token,
    files: loaders.files,
    reader,
    robots,
    depthLimit: limitsDepth(settings) ? settings.maxDepth : undefined,
    isExcluded: (url) => admission.isExcluded(url),
    validatorsFor: (url) => previous.validatorsFor(url),
  };
  return {
    run,
    source,
    sourceContext,
    store,
    clock,
    loadFile,
    frontier,
    pacer,
    journal,
    admission,
    mayVisit,
    probe,
    secrets,
    downloads,
    versions,
    traps,
    previous,
    reader,
    robots,
    replyCheck: new ReplyCheck(run, source, new Witness(reader, robots)),
    images: settings.images
      ? new Images({ load: loadImage, journal, store, clock, previous: assetsOf(corpus?.pages ?? []) })
      : undefined,
    /** The replies that the source got while it listed its seeds, by key. */
    preloaded: new Map<string, PageReply>(),
    /** The page that the source has already found to be no wall. A list of URLs has none. */
    startKey: undefined as string | undefined,
    emit: (event: CrawlEvent) => options.onEvent?.(event),
  };
}

/** A fetched HTML page of a site that is known to need rendering. */
export const lacksRendering = (page: PageRecord, run: Run): boolean =>
  page.loader !== 'render' && !isFile(page) && run.loaders[new URL(page.canonicalUrl).origin] === 'render';
