import { assemble } from '../corpus/assemble.ts';
import type { Corpus } from '../model/page.ts';
import { LoginNeeded } from '../read/login-wall.ts';
import { limitsDepth } from '../sources/settings.ts';
import type { Beginning } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import { plantSeeds, reopened } from './begin.ts';
import { wireCrawl } from './context.ts';
import type { CrawlResult } from './events.ts';
import { checkResult } from './health/whole-run.ts';
import { drain } from './loop.ts';
import { readMarkdown } from './previous-pages.ts';
import { openRun } from './resume.ts';
import type { RunOptions } from './run-options.ts';
import { extraSeedsOf } from './source-files.ts';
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
  const { store, clock, settings } = options;
  const { signal } = stop;
  const previous = await store.readCorpus();
  const { run, entries } = await openRun(options, previous);
  const { crawl, pacer, loadFile } = wireCrawl(options, run, previous, signal);
  const { frontier, source, earlier, reader, robots } = crawl;
  const visitor = new Visitor(crawl);

  const report = () =>
    crawl.emit({
      type: 'progress',
      progress: { scope: run.scope, ...frontier.tally, active: pacer.active, waitingUntil: pacer.waitingUntil },
    });
  void (async () => {
    for (;;) await clock.sleep(PROGRESS_EVERY_MS, signal).then(report);
  })().catch((error: unknown) => stop.abort(error));

  let beginning: Beginning | undefined;
  if (!entries.length) {
    const validatorsFor = (url: string) => earlier.validatorsFor(url);
    beginning = await source.begin({
      clock,
      signal,
      previous,
      load: loadFile,
      reader,
      robots,
      linksOnly: limitsDepth(settings),
      validatorsFor,
      githubToken: options.githubToken,
      isExcluded: (url) => crawl.admission.isExcluded(url),
    });
    Object.assign(run, { startUrl: beginning.startUrl, scope: beginning.scope, notices: beginning.faults });
    run.commit = beginning.commit;
    if (beginning.faults.length) run.partialListing = true;
    plantSeeds(beginning.seeds, crawl);
    // Only a start page that the source has just read is known to be no wall.
    if (crawl.preloaded.size) crawl.startKey = pageKey(run.startUrl);
  }
  earlier.useScope(run.scope);
  for (const entry of entries) {
    frontier.put(reopened(entry));
    if (entry.outcome.state !== 'page') continue;
    const { page } = entry.outcome;
    visitor.verdict.noteGood(page);
    if (page.textHash) await crawl.traps.note(entry.key, page.textHash, () => readMarkdown(page, store.readBlob));
  }
  report();
  await drain(crawl, visitor, stop);
  if (source.extraSeeds) {
    plantSeeds(await extraSeedsOf(crawl), crawl);
    await drain(crawl, visitor, stop);
  }
  report();

  const corpus = await assemble({
    run,
    entries: frontier.all(),
    previous,
    ended: true,
    readBlob: store.readBlob,
    now: clock.now(),
  });
  try {
    checkResult(corpus, previous, frontier.all(), run);
  } catch (error) {
    // Nothing is left to resume: the next attempt has to ask the site again.
    await store.discardRun();
    throw error;
  }
  return corpus;
}
