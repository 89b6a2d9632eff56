import { namesBinaryFile } from '../formats/index.ts';
import type { Entry } from '../model/entry.ts';
import { failed, skipped } from '../model/problem.ts';
import { cleanUrl } from '../url/identity.ts';
import type { Run } from './corpus.ts';

/** Leaves every entry a page, a problem, or an alias that leads straight to a page. */
export function resolved(entries: Entry[], run: Run, ended: boolean): Entry[] {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const unvisited = (entry: Entry) =>
    !ended
      ? skipped(entry, 'pending', 'The crawl has not reached it yet')
      : entry.depth > 1 && namesBinaryFile(new URL(entry.url).pathname)
        ? skipped(entry, 'not-a-page', 'Not requested: past the page limit, and named like a file to download')
        : skipped(entry, 'page-limit', `Past the limit of ${run.settings.maxPages} pages`);
  return entries.map((entry) => {
    let target: Entry | undefined = entry;
    for (let hops = 0; target?.outcome.state === 'alias'; hops++)
      target = hops < 20 ? byKey.get(target.outcome.of) : undefined;
    if (!target)
      return { ...entry, outcome: { ...failed(entry, 'redirect-loop', 'Redirects in a loop'), linksUnfollowed: true } };
    if (target.outcome.state === 'queued') return { ...entry, outcome: unvisited(entry) };
    if (target === entry) return entry;
    if (target.outcome.state !== 'problem') return { ...entry, outcome: { state: 'alias', of: target.key } };
    const { problem } = target.outcome;
    const own = {
      url: cleanUrl(entry.url),
      linkedFrom: entry.linkedFrom,
      message: `Redirects to ${problem.url}: ${problem.message}`,
    };
    return { ...entry, outcome: { ...target.outcome, linksUnfollowed: true, problem: { ...problem, ...own } } };
  });
}
