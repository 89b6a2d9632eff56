import type { Entry } from '../corpus/store.ts';
import type { Corpus } from '../model/page.ts';
import { isTransient } from '../model/problem.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import type { Seed } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import type { Crawl } from './crawl-state.ts';
import { skipped } from './frontier/admission.ts';
import { recordOf } from './page-record.ts';

/** A stored run can go on under other pacing, limits on pages, or frontmatter. Any other change starts it anew. */
export function canResume(stored: CrawlSettings, wanted: CrawlSettings): boolean {
  const shape = ({ concurrency, delayMs, timeoutMs, maxPages, frontmatter, userAgent, ...rest }: CrawlSettings) =>
    JSON.stringify(rest);
  return shape(stored) === shape(wanted);
}

/** Whatever stopped a run may have failed its last pages too, so a resumed run gives them another try. */
export const reopened = (entry: Entry): Entry =>
  entry.outcome.state === 'problem' &&
  (isTransient(entry.outcome.problem) ||
    ['login', 'forbidden', 'not-found', 'soft-404'].includes(entry.outcome.problem.reason))
    ? { ...entry, outcome: { state: 'queued' } }
    : entry;

export function plantSeeds(seeds: Seed[], { frontier, admission, preloaded }: Crawl): void {
  const planted = frontier.all().length;
  seeds.forEach(({ url, text = '', linkedFrom, reply, file, skip }, at) => {
    const seed = planted + at;
    const key = pageKey(url);
    if (linkedFrom) {
      for (const link of admission.linksToStore([{ url, text }]))
        admission.admit(link, { key: '', url: linkedFrom, depth: 1 }, seed);
    } else if (!frontier.get(key)) {
      const outcome: Entry['outcome'] = skip
        ? { ...skipped({ url, depth: 1 }, skip.reason, skip.message), gone: true }
        : { state: 'queued' };
      frontier.put({ key, url, depth: 1, seed, file, outcome });
      if (reply) preloaded.set(key, reply);
    }
  });
}

/** The frontier that a corpus's run ended with, its failed URLs waiting again. */
export function entriesForRetry(corpus: Corpus): Entry[] {
  const entries = new Map<string, Entry>();
  corpus.pages.forEach((page, seed) => {
    for (const url of page.aliases)
      entries.set(pageKey(url), { key: pageKey(url), url, depth: 2, outcome: { state: 'alias', of: page.key } });
    entries.set(page.key, {
      key: page.key,
      url: page.sourceUrl,
      depth: 2,
      seed,
      outcome: { state: 'page', page: recordOf(page) },
    });
  });
  for (const problem of corpus.problems) {
    const { url, linkedFrom, depth = 2 } = problem;
    const key = pageKey(url);
    const outcome: Entry['outcome'] = problem.kind === 'error' ? { state: 'queued' } : { state: 'problem', problem };
    entries.set(key, { key, url, depth, linkedFrom, seed: entries.get(key)?.seed, outcome });
  }
  return [...entries.values()];
}
