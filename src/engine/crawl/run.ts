import { assemble } from '../corpus/assemble.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { findRepeats } from '../corpus/repeats.ts';
import { upgradedCorpus } from '../corpus/upgrade.ts';
import { documentOf } from '../formats/index.ts';
import { type Entry, readMarkdown } from '../model/entry.ts';
import type { PageRecord } from '../model/page.ts';
import { skipped } from '../model/problem.ts';
import { LoginNeeded } from '../read/login-wall.ts';
import type { PageReply } from '../read/reply.ts';
import { splitMayBeOther } from '../sources/index.ts';
import { resolveSource } from '../sources/resolve.ts';
import { parseSettings } from '../sources/settings.ts';
import { asListed, readsWebPages } from '../sources/source.ts';
import { looseKey, pageKey } from '../url/identity.ts';
import { startKeysIn, withoutStartKeys } from '../url/start-keys.ts';
import { type Crawl, createCrawl, type RunOptions } from './context.ts';
import type { CrawlResult } from './events.ts';
import { Files } from './files.ts';
import { withDeclaredPages } from './links/declared-pages.ts';
import { Views } from './links/views/views.ts';
import { keepOnlyWikiPages } from './links/views/wiki-pages.ts';
import { drain } from './loop.ts';
import { newRun, noteActivity, resumedRun } from './resume.ts';
import { doubtsIn } from './review/doubts.ts';
import { failHalfPages } from './review/failed-requests.ts';
import { withOutageHeldBack } from './review/hold-back.ts';
import { SecondLook } from './review/second-look.ts';
import { SiteReview } from './review/site-review.ts';
import { failureOfRun } from './review/whole-run.ts';
import { beginListing, enqueueDeferred } from './seeds.ts';
import { Visitor } from './visit.ts';

const PROGRESS_EVERY_MS = 500;

/** Resumes the store's run, or else begins one; over a published corpus that is a refresh. */
export async function runCrawl(options: RunOptions): Promise<CrawlResult> {
  const stop = new AbortController();
  const abort = () => stop.abort(options.signal.reason);
  if (options.signal.aborted) return { status: 'stopped' };
  options.signal.addEventListener('abort', abort);
  try {
    const { crawl, reply } = await openCrawl(options, stop);
    await gather(crawl, reply, stop);
    // Making the corpus takes the most memory of a large crawl.
    options.converter.rest?.();
    return { status: 'done', corpus: await conclude(crawl) };
  } catch (error) {
    if (error instanceof LoginNeeded) return { status: 'login', url: error.url, message: error.message };
    if (options.signal.aborted && error === options.signal.reason) return { status: 'stopped' };
    throw error;
  } finally {
    options.signal.removeEventListener('abort', abort);
    stop.abort();
  }
}

function report({ run, clock, frontier, pacer, emit }: Crawl): void {
  noteActivity(run, clock.now());
  const progress = { scope: run.scope, ...frontier.tally, active: pacer.active, waitingUntil: pacer.waitingUntil };
  emit({ type: 'progress', progress });
}

/** Opens a run of the source that was asked for, or of the one that its address belongs to. A corpus keeps its type. */
async function openCrawl(options: RunOptions, stop: AbortController): Promise<{ crawl: Crawl; reply?: PageReply }> {
  const { store, clock } = options;
  const keys = options.settings.keepSecrets ? [] : startKeysIn(options.settings.source);
  const given = withoutStartKeys(options.settings.source, keys);
  const published = options.published ?? (await store.readCorpus());
  const [previous, stored] = [published && upgradedCorpus(published, keys), await store.readRun()];
  const askedSource = JSON.stringify(given);
  const { source, mayBeOther } = splitMayBeOther(given);
  const asked = withDeclaredPages({ ...options.settings, source }, previous);
  function recognisedAs(other: object) {
    const settings = parseSettings({ ...asked, source: other });
    options.onRecognised?.(settings);
    return { settings, askedSource };
  }
  const known = stored?.run.askedSource === askedSource ? recognisedAs(stored.run.settings.source) : undefined;
  const wanted = { ...options, settings: known?.settings ?? asked };
  const resumed = stored && resumedRun(wanted, stored, previous);
  const { run, entries } = resumed ?? newRun(wanted, previous);
  let crawl = createCrawl(options, keys, { ...run, ...known }, previous, stop.signal);
  void (async () => {
    for (;;) await clock.sleep(PROGRESS_EVERY_MS, stop.signal).then(() => report(crawl));
  })().catch((error: unknown) => stop.abort(error));

  await crawl.access.findHosts(crawl.emit);
  const isOpen = !known && !entries.length;
  const found = isOpen ? await resolveSource(source, mayBeOther && !previous, crawl.sourceContext) : {};
  if (found.source) {
    crawl = createCrawl(options, keys, { ...run, ...recognisedAs(found.source) }, previous, stop.signal);
    await crawl.access.findHosts(crawl.emit);
  }
  if (stored && !resumed) await store.discardRun();
  for (const entry of entries) crawl.frontier.put(entry);
  // The run may have ended at a wall that it had not yet noticed.
  if (resumed) crawl.frontier.reopen(doubtsIn(entries, crawl.previous).filter(({ why }) => why !== 'thin'));
  // It may have begun without the login, or before pages were checked.
  if (resumed && crawl.privacy)
    crawl.frontier.reopen(
      crawl.frontier
        .pages()
        .filter((page) => !page.masked && page.contentSha256 !== crawl.previous.get(page.key)?.contentSha256),
    );
  return { crawl, reply: found.reply };
}

/** Settles every URL of the source. */
async function gather(crawl: Crawl, reply: PageReply | undefined, stop: AbortController): Promise<void> {
  const { frontier, run, store, journal, previous } = crawl;
  const [files, views, review] = [new Files(crawl), new Views(crawl), new SiteReview(crawl)];
  const workers = { visitor: new Visitor(crawl, files), review, stop };
  review.login.reopenUnconfirmed();
  for (const page of frontier.pages()) await workers.visitor.note(page, () => readMarkdown(page, store.readBlob));
  const list = !frontier.size || run.isListing ? await beginListing(crawl, reply) : undefined;
  report(crawl);
  const secondLook = new SecondLook(crawl, () => drain(crawl, workers));
  try {
    await drain(crawl, workers, list);
    do {
      while ((await enqueueDeferred(crawl, views)) || (await review.askAgain())) await drain(crawl, workers);
      failHalfPages(crawl);
      // Before the second look too, which at a wall or in an outage would ask for every page in vain.
      await review.check('atEnd');
    } while (await secondLook.take());
  } finally {
    if (review.hasStopped) review.login.reopenUnconfirmed(doubtsIn(frontier.all(), previous));
    if (review.hasStopped) await journal.flush();
  }
  if (crawl.access.hasLoginHeaders && !run.witness && !previous.corpus && readsWebPages(crawl.source))
    crawl.emit({
      type: 'notice',
      message:
        'Your headers made no difference: a stranger gets the same pages. If they are a login, it may have expired.',
    });
  await keepOnlyWikiPages(crawl);
  await files.addLinked();
  await drain(crawl, workers);
  report(crawl);
}

/** Lists the pages that only repeat the manual. One that the user asked for, or that the corpus has, stays. */
async function skipRepeats({ frontier, previous, admission, store, run }: Crawl): Promise<void> {
  // A web page that says what a document says is the better of the two.
  const pages = frontier.pages().filter((page) => !documentOf(page));
  const entrances = [run.startUrl, run.scope].flatMap((url) => (url ? looseKey(pageKey(url)) : []));
  const isCandidate = ({ key, sourceUrl, partOf, textHash }: PageRecord) =>
    !!textHash &&
    !partOf &&
    !entrances.includes(looseKey(key)) &&
    !previous.get(key) &&
    !admission.isDeclared(sourceUrl);
  for (const key of await findRepeats(pages, isCandidate, store.readBlob))
    frontier.settle(key, skipped(frontier.get(key)!, 'not-a-page', 'Not stored: it only repeats other pages'));
}

/** Makes the corpus, with an outage held back. Throws if the run is a failure as a whole. */
async function conclude(crawl: Crawl): Promise<Corpus> {
  const { source, run, frontier, store, clock } = crawl;
  const previous = crawl.previous.corpus;
  if (!asListed(source).isExact) await skipRepeats(crawl);
  const corpusOf = (entries: Entry[]) =>
    assemble({ run, entries, previous, ended: true, readBlob: store.readBlob, now: clock.now() });
  const asFound = await corpusOf(frontier.all());
  const held = previous && !run.acceptsChanges && (await withOutageHeldBack(crawl, previous, asFound));
  const corpus = held ? await corpusOf(held) : asFound;
  const failure = failureOfRun(corpus, previous, frontier.all(), run);
  if (!failure) return corpus;
  // Nothing is left to resume: the next attempt has to ask the site again.
  await store.discardRun();
  throw failure;
}
