import type { PageWindow } from './live-page.ts';

/** Data comes first: it is smaller than the scripts, and more often what needs the login. */
const MAY_BRING_TEXT = ['fetch', 'xmlhttprequest', 'iframe', 'script', 'link', 'other'];
const NO_TEXT = /\.(css|woff2?|ttf|otf|png|jpe?g|gif|webp|avif|svg|ico)(\?|$)/i;

/** The addresses that a live page has loaded and may have taken text from. */
export function requestedBy({ performance }: PageWindow): string[] {
  const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const names = MAY_BRING_TEXT.flatMap((type) =>
    entries.flatMap(({ initiatorType, name }) => (initiatorType === type && !NO_TEXT.test(name) ? name : [])),
  );
  return [...new Set(names)];
}
