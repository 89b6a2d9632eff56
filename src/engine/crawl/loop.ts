import { DEFAULT_MAX_PAGES, limitsDepth, stepsAtOnce } from '../sources/settings.ts';
import type { Crawl } from './context.ts';
import type { SiteReview } from './review/site-review.ts';
import type { Visitor } from './visit.ts';

/** A review looks at every entry, so they grow rarer as the frontier grows. */
const VISITS_PER_REVIEW = { least: 4, share: 0.05 };

/**
 * Visits URLs until none is left or the page limit is reached. `list` adds to them meanwhile. The first error aborts
 * `stop` and is thrown.
 */
export async function drain(
  { frontier, journal, run, startKey = '' }: Crawl,
  { visitor, review, stop }: { visitor: Visitor; review: SiteReview; stop: AbortController },
  list?: (onItem: () => void) => Promise<void>,
): Promise<void> {
  const { maxPages } = run.settings;
  const inOrder = limitsDepth(run.settings) || maxPages < DEFAULT_MAX_PAGES;
  const steps = new Set<Promise<void>>();
  let [loading, unreviewed] = [0, 0];
  let wake = () => {};
  const abort = (error: unknown) => stop.abort(error);
  function track(work: Promise<void>): void {
    const step: Promise<void> = work.catch(abort).finally(() => steps.delete(step) && wake());
    steps.add(step);
  }

  // Other pages are judged against the start page, so that one goes first.
  const awaitsStart = () => loading > 0 && frontier.get(startKey)?.outcome.state === 'queued';
  const hasRoom = () =>
    !stop.signal.aborted &&
    !awaitsStart() &&
    steps.size < stepsAtOnce(run.settings) &&
    frontier.tally.pages + loading < maxPages;
  if (list) track(list(() => (stop.signal.throwIfAborted(), wake())));
  for (;;) {
    if (unreviewed >= Math.max(VISITS_PER_REVIEW.least, frontier.size * VISITS_PER_REVIEW.share) && hasRoom()) {
      unreviewed = 0;
      await review.check('early').catch(abort);
    }
    const entry = hasRoom() ? frontier.take(inOrder) : undefined;
    if (!entry) {
      if (!steps.size) break;
      await new Promise<void>((resolve) => (wake = resolve));
      continue;
    }
    loading++;
    const visit = visitor.visit(entry).finally(() => {
      loading--;
      unreviewed++;
      frontier.release(entry.key);
      wake();
    });
    track(visit.then(() => journal.flush()));
  }
  await journal.flush();
  stop.signal.throwIfAborted();
}
