import { DEFAULT_MAX_PAGES, limitsDepth } from '../sources/settings.ts';
import type { Crawl } from './context.ts';
import type { Visitor } from './visit.ts';

/** Twice as many steps as request slots, so that the network stays busy while pages convert. */
const STEPS_PER_SLOT = 2;

/** Visits URLs until none is left or the page limit is reached. The first error aborts `stop` and is thrown. */
export async function drain(crawl: Crawl, visitor: Visitor, stop: AbortController): Promise<void> {
  const { frontier, journal, run } = crawl;
  const { concurrency, maxPages } = run.settings;
  const inOrder = limitsDepth(run.settings) || maxPages < DEFAULT_MAX_PAGES;
  const steps = new Set<Promise<void>>();
  let loading = 0;
  let wake = () => {};

  // Other pages are judged against the start page, so that one goes first.
  const awaitsStart = () => steps.size > 0 && frontier.get(crawl.startKey ?? '')?.outcome.state === 'queued';
  const hasRoom = () =>
    !stop.signal.aborted &&
    !awaitsStart() &&
    steps.size < concurrency * STEPS_PER_SLOT &&
    frontier.tally.pages + loading < maxPages;
  for (;;) {
    const entry = hasRoom() ? frontier.take(inOrder) : undefined;
    if (!entry) {
      if (!steps.size) break;
      await new Promise<void>((resolve) => (wake = resolve));
      continue;
    }
    loading++;
    const step: Promise<void> = visitor
      .visit(entry)
      .finally(() => {
        loading--;
        frontier.release(entry.key);
        wake();
      })
      .then(() => journal.flush())
      .catch((error: unknown) => stop.abort(error))
      .finally(() => {
        steps.delete(step);
        wake();
      });
    steps.add(step);
  }
  await journal.flush();
  stop.signal.throwIfAborted();
}
