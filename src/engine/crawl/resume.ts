import { count } from '../base/plural.ts';
import { type Corpus, isHeldBack, type Run } from '../corpus/corpus.ts';
import type { Entry } from '../model/entry.ts';
import type { LoaderKind } from '../model/fields.ts';
import { recordOf } from '../model/page.ts';
import { isTransient } from '../model/problem.ts';
import { sourceFor } from '../sources/index.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import { pageKey } from '../url/identity.ts';
import type { RunOptions } from './context.ts';

/** After so long a pause, what a refresh had found no longer counts as the site's present state. */
const STALE_AFTER_MS = 6 * 60 * 60_000;
const NOTE_ACTIVITY_EVERY_MS = 10 * 60_000;

const idleFor = (run: Run, now: number): number => now - Date.parse(run.activeAt ?? run.startedAt);

export function noteActivity(run: Run, now: number): void {
  if (idleFor(run, now) > NOTE_ACTIVITY_EVERY_MS) run.activeAt = new Date(now).toISOString();
}

/** A kill can also leave the journal of a run that was published, and git can bring a later run's manifest. */
const isOutdated = (run: Run, entries: Entry[], previous: Corpus, now: number): boolean =>
  idleFor(run, now) > STALE_AFTER_MS ||
  run.startedAt === previous.runStartedAt ||
  run.startedAt < previous.completedAt ||
  !entries.some(({ outcome }) => outcome.state === 'queued');

/** A journal of the first release has one entry for `a/`, `a/index.html` and `a/default.html`. */
function withOwnKeys(entries: Entry[]): Entry[] {
  const keys = new Map(entries.map(({ key, url }) => [key, pageKey(url)]));
  const own = new Map<string, Entry>();
  for (const { spellings = [], ...entry } of entries) {
    const { outcome, depth, linkedFrom } = entry;
    const key = keys.get(entry.key)!;
    for (const url of spellings.filter((one) => !own.has(pageKey(one))))
      own.set(pageKey(url), { key: pageKey(url), url, depth, linkedFrom, outcome: { state: 'queued' } });
    if (outcome.state === 'page') outcome.page.key = key;
    if (outcome.state === 'alias') outcome.of = keys.get(outcome.of) ?? outcome.of;
    own.set(key, { ...entry, key, spellings: spellings.filter((url) => pageKey(url) === key) });
  }
  return [...own.values()];
}

/** A stored run can go on under other pacing, limits on pages, or frontmatter. Any other change starts it anew. */
function canResume(stored: CrawlSettings, wanted: CrawlSettings): boolean {
  const shape = ({ concurrency, delayMs, timeoutMs, maxPages, frontmatter, userAgent, ...rest }: CrawlSettings) =>
    JSON.stringify(rest);
  return shape(stored) === shape(wanted);
}

/** Whatever stopped a run may have failed its last pages too, so a resumed run gives them another try. */
const reopened = (entry: Entry): Entry =>
  entry.outcome.state === 'problem' &&
  (isTransient(entry.outcome.problem) ||
    ['login', 'forbidden', 'not-found', 'soft-404'].includes(entry.outcome.problem.reason))
    ? { ...entry, outcome: { state: 'queued' } }
    : entry;

/** The frontier that a corpus's run ended with, its failed URLs waiting again. */
function entriesForRetry(corpus: Corpus): Entry[] {
  const entries = new Map<string, Entry>();
  corpus.pages.forEach((page, seed) => {
    for (const url of page.aliases)
      entries.set(pageKey(url), { key: pageKey(url), url, depth: 2, outcome: { state: 'alias', of: page.key } });
    const { key, sourceUrl: url } = page;
    entries.set(key, { key, url, depth: 2, seed, outcome: { state: 'page', page: recordOf(page) } });
  });
  for (const problem of corpus.problems) {
    const { url, linkedFrom, depth = 2 } = problem;
    const key = pageKey(url);
    const outcome: Entry['outcome'] = problem.kind === 'error' ? { state: 'queued' } : { state: 'problem', problem };
    entries.set(key, { key, url, depth, linkedFrom, seed: entries.get(key)?.seed, outcome });
  }
  return [...entries.values()];
}

/** A site whose pages were mostly loaded one way is loaded that way again. */
function loadersOf(corpus: Corpus | undefined): Record<string, LoaderKind> {
  const pages = corpus?.pages ?? [];
  const kind = (['render', 'tab'] as const).find(
    (loader) => pages.filter((page) => page.loader === loader).length * 2 > pages.length,
  );
  return kind && corpus?.scope ? { [new URL(corpus.scope).origin]: kind } : {};
}

/** What the store held when the crawl began. */
export interface Before {
  previous: Corpus | undefined;
  stored: { run: Run; entries: Entry[] } | undefined;
  askedSource?: string;
}

/** The stored run if it can go on, or else a new one. */
export async function openRun(
  { store, settings, clock, onlyFailed, loaders, acceptChanges, onEvent }: RunOptions,
  { previous, stored, askedSource }: Before,
): Promise<{ run: Run; entries: Entry[] }> {
  const acceptsChanges = acceptChanges || undefined;
  const isCurrent = stored && !(previous && isOutdated(stored.run, stored.entries, previous, clock.now()));
  // The user's word holds for one run: pages refused before it came are asked for again, and so are those taken by it.
  if (isCurrent && canResume(stored.run.settings, settings) && stored.run.acceptsChanges === acceptsChanges) {
    const pages = stored.entries.filter(({ outcome }) => outcome.state === 'page').length;
    const began = `${stored.run.startedAt.slice(0, 16).replace('T', ' ')} UTC`;
    onEvent?.({
      type: 'notice',
      resumes: true,
      message: `Resuming the crawl that began at ${began}, which had read ${count(pages, 'page')}.`,
    });
    return { run: { ...stored.run, settings }, entries: withOwnKeys(stored.entries).map(reopened) };
  }
  if (stored) await store.discardRun();
  const learned = Object.fromEntries(Object.entries(loadersOf(previous)).filter(([, kind]) => loaders[kind]));
  const startedAt = new Date(clock.now()).toISOString();
  const run: Run = {
    settings,
    startedAt,
    startUrl: '',
    scope: '',
    loaders: learned,
    notices: [],
    acceptsChanges,
    askedSource,
  };
  // A repository or a wiki must be listed again, and what is unchanged then costs no request.
  // Whether a change is an outage shows only over all the pages.
  if (!onlyFailed || !previous || sourceFor(settings.source).policy.loadsByListing || isHeldBack(previous.problems))
    return { run, entries: [] };
  const startUrl = previous.pages[0]?.sourceUrl ?? '';
  return { run: { ...run, startUrl, scope: previous.scope, onlyFailed: true }, entries: entriesForRetry(previous) };
}
