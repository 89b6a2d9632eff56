import { count } from '../base/plural.ts';
import { type Corpus, isHeldBack, type Run } from '../corpus/corpus.ts';
import { upgradedEntries } from '../corpus/upgrade.ts';
import { type Entry, pageOf, reasonOf } from '../model/entry.ts';
import type { LoaderKind } from '../model/fields.ts';
import { recordOf } from '../model/page.ts';
import { sourceFor } from '../sources/index.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import { readsWebPages } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import type { RunOptions } from './context.ts';

/** After so long a pause, what a refresh had found no longer counts as the site's present state. */
const STALE_AFTER_MS = 6 * 60 * 60_000;
const NOTE_ACTIVITY_EVERY_MS = 10 * 60_000;

type Opened = { run: Run; entries: Entry[] };

const idleFor = (run: Run, now: number): number => now - Date.parse(run.activeAt ?? run.startedAt);

export function noteActivity(run: Run, now: number): void {
  if (idleFor(run, now) > NOTE_ACTIVITY_EVERY_MS) run.activeAt = new Date(now).toISOString();
}

/** Whether a stored run is too old to resume, has been published already, or is older than a manifest that git brought. */
const isOutdated = ({ run, entries }: Opened, previous: Corpus, now: number): boolean =>
  idleFor(run, now) > STALE_AFTER_MS ||
  run.startedAt === previous.runStartedAt ||
  run.startedAt < previous.completedAt ||
  (!run.isListing && !entries.some(({ outcome }) => outcome.state === 'queued'));

/** A stored run can go on under other pacing, limits on pages, frontmatter or tracking. Any other change starts it anew. */
function canResume(stored: CrawlSettings, wanted: CrawlSettings): boolean {
  const shape = ({
    concurrency,
    delayMs,
    timeoutMs,
    maxPages,
    frontmatter,
    userAgent,
    tracked,
    ...rest
  }: CrawlSettings) => JSON.stringify(rest);
  return shape(stored) === shape(wanted);
}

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

/** The stored run, if it can go on. */
export function resumedRun({ settings, clock, acceptChanges, onEvent }: RunOptions, stored: Opened, previous?: Corpus) {
  const { run, entries } = stored;
  if (previous && isOutdated(stored, previous, clock.now())) return undefined;
  // Accepting changes holds for a whole run, so a run that began with the other choice starts anew.
  if (!canResume(run.settings, settings) || !run.acceptsChanges !== !acceptChanges) return undefined;
  const [began, pages] = [run.startedAt.slice(0, 16).replace('T', ' '), entries.filter(pageOf).length];
  const message = `Resuming the crawl that began at ${began} UTC, which had read ${count(pages, 'page')}.`;
  onEvent?.({ type: 'notice', resumes: true, message });
  // Whatever stopped the run may have hidden its last pages.
  const reopened = (entry: Entry): Entry =>
    reasonOf(entry) === 'not-found' ? { ...entry, outcome: { state: 'queued' } } : entry;
  return { run: { ...run, settings }, entries: upgradedEntries(entries).map(reopened) };
}

export function newRun({ settings, clock, onlyFailed, loaders, acceptChanges }: RunOptions, previous?: Corpus): Opened {
  const learned = Object.fromEntries(Object.entries(loadersOf(previous)).filter(([, kind]) => loaders[kind]));
  const [startedAt, acceptsChanges] = [new Date(clock.now()).toISOString(), acceptChanges || undefined];
  const run: Run = { settings, startedAt, startUrl: '', scope: '', loaders: learned, notices: [], acceptsChanges };
  // A repository or a wiki must be listed again, and what is unchanged then costs no request.
  // Whether a change is an outage shows only over all the pages.
  if (!onlyFailed || !previous || !readsWebPages(sourceFor(settings.source)) || isHeldBack(previous.problems))
    return { run, entries: [] };
  const startUrl = previous.pages[0]?.sourceUrl ?? '';
  return { run: { ...run, startUrl, scope: previous.scope, onlyFailed: true }, entries: entriesForRetry(previous) };
}
