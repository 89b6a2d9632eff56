import { assemble } from '../corpus/assemble.ts';
import { type Corpus, withCurrentKeys } from '../corpus/corpus.ts';
import { findRepeats } from '../corpus/repeats.ts';
import { type Entry, readMarkdown } from '../model/entry.ts';
import type { PageRecord } from '../model/page.ts';
import { skipped } from '../model/problem.ts';
import { LoginNeeded } from '../read/login-wall.ts';
import { settled } from '../sources/index.ts';
import { parseSettings } from '../sources/settings.ts';
import { Recognised } from '../sources/source.ts';
import { pageKey, looseKey } from '../url/identity.ts';
import { storeAttachments } from './attachments.ts';
import { type Crawl, createCrawl, type RunOptions } from './context.ts';
import { withDeclaredPages } from './links/declared-pages.ts';
import type { CrawlResult } from './events.ts';
import { withOutageHeldBack } from './review/hold-back.ts';
import { failureOfRun } from './review/whole-run.ts';
import { drain } from './loop.ts';
import { type Before, noteActivity, openRun } from './resume.ts';
import { plantExtraSeeds, plantLateSeeds, plantListedSeeds } from './seeds.ts';
import { Views } from './links/views/views.ts';
import { keepOnlyWikiPages } from './links/views/wiki-pages.ts';
import { Visitor } from './visit.ts';

const PROGRESS_EVERY_MS = 500;

/** Resumes the store's run, or else begins one; over a published corpus that is a refresh. */
export async function runCrawl(options: RunOptions): Promise<CrawlResult> {
  const stop = new AbortController();
  const abort = () => stop.abort(options.signal.reason);
  if (options.signal.aborted) return { status: 'stopped' };
  options.signal.addEventListener('abort', abort);
  try {
    return { status: 'done', corpus: await crawlOwnSource(options, stop) };
  } catch (error) {
    if (error instanceof LoginNeeded) return { status: 'login', url: error.url, message: error.message };
    if (options.signal.aborted && error === options.signal.reason) return { status: 'stopped' };
    throw error;
  } finally {
    options.signal.removeEventListener('abort', abort);
    stop.abort();
  }
}

/** Lists the pages that only repeat the manual. One that the user asked for, or that the corpus has, stays. */
async function skipRepeats({ frontier, source, previous, admission, store, run }: Crawl): Promise<void> {
  if (source.policy.listingIsComplete) return;
  // A web page that says what a PDF says is the better of the two.
  const pages = frontier
    .all()
    .flatMap(({ outcome }) => (outcome.state === 'page' && outcome.page.strategy !== 'pdf' ? outcome.page : []));
  const entrances = [run.startUrl, run.scope].flatMap((url) => (url ? looseKey(pageKey(url)) : []));
  const isCandidate = ({ key, sourceUrl, partOf, textHash }: PageRecord) =>
    !!textHash &&
    !entrances.includes(looseKey(key)) &&
    !partOf &&
    !previous.get(key) &&
    !admission.isDeclared(sourceUrl);
  for (const key of await findRepeats(pages, isCandidate, store.readBlob))
    frontier.settle(key, skipped(frontier.get(key)!, 'not-a-page', 'Not stored: it only repeats other pages'));
}

async function conclude(crawl: Crawl, previous: Corpus | undefined): Promise<Corpus> {
  const { run, frontier, store, clock } = crawl;
  await skipRepeats(crawl);
  const corpusOf = (entries: Entry[]) =>
    assemble({ run, entries, previous, ended: true, readBlob: store.readBlob, now: clock.now() });
  const corpus = await corpusOf(frontier.all());
  const held = previous && !run.acceptsChanges && (await withOutageHeldBack(crawl, frontier.all(), previous, corpus));
  return held ? corpusOf(held) : corpus;
}

/** Crawls the source that was asked for, or the one that its start page turns out to belong to. A corpus keeps its type. */
async function crawlOwnSource(options: RunOptions, stop: AbortController): Promise<Corpus> {
  const published = options.published ?? (await options.store.readCorpus());
  const stored = await options.store.readRun();
  const previous = published && withCurrentKeys(published);
  const { source, mayBeOther } = settled(options.settings.source);
  const askedSource = JSON.stringify(options.settings.source);
  const asked = withDeclaredPages({ ...options.settings, source }, previous);
  function crawlAs(other: object): Promise<Corpus> {
    const settings = parseSettings({ ...asked, source: other });
    options.onRecognised?.(settings);
    return crawlToEnd({ ...options, settings, mayBeOther: false }, { previous, stored, askedSource }, stop);
  }
  if (stored?.run.askedSource === askedSource) return crawlAs(stored.run.settings.source);
  return crawlToEnd(
    { ...options, settings: asked, mayBeOther: mayBeOther && !previous },
    { previous, stored },
    stop,
  ).catch((error: unknown) => (error instanceof Recognised ? crawlAs(error.source) : Promise.reject(error)));
}

async function crawlToEnd(
  options: Parameters<typeof createCrawl>[0],
  before: Before,
  stop: AbortController,
): Promise<Corpus> {
  const { store, clock } = options;
  const { signal } = stop;
  const { previous } = before;
  const { run, entries } = await openRun(options, before);
  const crawl = createCrawl(options, run, previous, signal);
  const { frontier, pacer } = crawl;
  const [visitor, views] = [new Visitor(crawl), new Views(crawl)];

  function report(): void {
    noteActivity(run, clock.now());
    const progress = { scope: run.scope, ...frontier.tally, active: pacer.active, waitingUntil: pacer.waitingUntil };
    crawl.emit({ type: 'progress', progress });
  }
  let isDropped = false;
  void (async () => {
    while (!isDropped) await clock.sleep(PROGRESS_EVERY_MS, signal).then(() => isDropped || report());
  })().catch((error: unknown) => stop.abort(error));

  if (!entries.length)
    await plantListedSeeds(crawl).catch((error: unknown) => {
      isDropped = true;
      throw error;
    });
  crawl.previous.useScope(run.scope);
  for (const entry of entries) {
    frontier.put(entry);
    if (entry.outcome.state !== 'page') continue;
    const { page } = entry.outcome;
    crawl.replyCheck.noteGood(page);
    if (page.textHash) await crawl.traps.note(entry.key, page.textHash, () => readMarkdown(page, store.readBlob));
  }
  report();
  do await drain(crawl, visitor, stop);
  while (await plantLateSeeds(crawl, views));
  await keepOnlyWikiPages(crawl);
  await plantExtraSeeds(crawl);
  await storeAttachments(crawl);
  await drain(crawl, visitor, stop);
  report();

  const corpus = await conclude(crawl, previous);
  const failure = failureOfRun(corpus, previous, frontier.all(), run);
  if (!failure) return corpus;
  // Nothing is left to resume: the next attempt has to ask the site again.
  await store.discardRun();
  throw failure;
}
