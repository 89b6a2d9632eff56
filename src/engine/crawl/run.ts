import { assemble } from '../corpus/assemble.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { readMarkdown } from '../model/entry.ts';
import { LoginNeeded } from '../read/login-wall.ts';
import { createCrawl, type RunOptions } from './context.ts';
import type { CrawlResult } from './events.ts';
import { withOutagesUndone } from './health/mass-outage.ts';
import { failureOfRun } from './health/whole-run.ts';
import { drain } from './loop.ts';
import { openRun } from './resume.ts';
import { plantExtraSeeds, plantListedSeeds } from './seeds.ts';
import { Visitor } from './visit.ts';

const PROGRESS_EVERY_MS = 500;

/** Resumes the store's run, or else begins one; over a published corpus that is a refresh. */
export async function runCrawl(options: RunOptions): Promise<CrawlResult> {
  const stop = new AbortController();
  const abort = () => stop.abort(options.signal.reason);
  if (options.signal.aborted) return { status: 'stopped' };
  options.signal.addEventListener('abort', abort);
  try {
    return { status: 'done', corpus: await crawlToEnd(options, stop) };
  } catch (error) {
    if (error instanceof LoginNeeded) return { status: 'login', url: error.url, message: error.message };
    if (options.signal.aborted && error === options.signal.reason) return { status: 'stopped' };
    throw error;
  } finally {
    options.signal.removeEventListener('abort', abort);
    stop.abort();
  }
}

async function crawlToEnd(options: RunOptions, stop: AbortController): Promise<Corpus> {
  const { store, clock } = options;
  const { signal } = stop;
  const previous = await store.readCorpus();
  const { run, entries } = await openRun(options, previous);
  const crawl = createCrawl(options, run, previous, signal);
  const { frontier, pacer } = crawl;
  const visitor = new Visitor(crawl);

  const report = () =>
    crawl.emit({
      type: 'progress',
      progress: { scope: run.scope, ...frontier.tally, active: pacer.active, waitingUntil: pacer.waitingUntil },
    });
  void (async () => {
    for (;;) await clock.sleep(PROGRESS_EVERY_MS, signal).then(report);
  })().catch((error: unknown) => stop.abort(error));

  if (!entries.length) await plantListedSeeds(crawl);
  crawl.previous.useScope(run.scope);
  for (const entry of entries) {
    frontier.put(entry);
    if (entry.outcome.state !== 'page') continue;
    const { page } = entry.outcome;
    crawl.replyCheck.noteGood(page);
    if (page.textHash) await crawl.traps.note(entry.key, page.textHash, () => readMarkdown(page, store.readBlob));
  }
  report();
  await drain(crawl, visitor, stop);
  await plantExtraSeeds(crawl);
  await drain(crawl, visitor, stop);
  report();

  const checked = withOutagesUndone(frontier.all(), new Map(previous?.pages.map((page) => [page.key, page])));
  const { readBlob } = store;
  const corpus = await assemble({ run, entries: checked, previous, ended: true, readBlob, now: clock.now() });
  const failure = failureOfRun(corpus, previous, frontier.all(), run);
  if (!failure) return corpus;
  // Nothing is left to resume: the next attempt has to ask the site again.
  await store.discardRun();
  throw failure;
}
