import type { Corpus, Run } from '../corpus/corpus.ts';
import type { Entry } from '../model/entry.ts';
import type { LoaderKind } from '../model/fields.ts';
import { recordOf } from '../model/page.ts';
import { isTransient } from '../model/problem.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import { pageKey } from '../url/identity.ts';
import type { RunOptions } from './context.ts';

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

/** The stored run if it can go on, or else a new one. */
export async function openRun(
  { store, settings, clock, onlyFailed, loaders }: RunOptions,
  previous: Corpus | undefined,
): Promise<{ run: Run; entries: Entry[] }> {
  const stored = await store.readRun();
  // A kill can leave the journal of a run that was published. Resuming that would ask the site nothing.
  if (stored && stored.run.startedAt !== previous?.runStartedAt && canResume(stored.run.settings, settings))
    return { run: { ...stored.run, settings }, entries: stored.entries.map(reopened) };
  if (stored) await store.discardRun();
  const learned = Object.fromEntries(Object.entries(loadersOf(previous)).filter(([, kind]) => loaders[kind]));
  const startedAt = new Date(clock.now()).toISOString();
  const run: Run = { settings, startedAt, startUrl: '', scope: '', loaders: learned, notices: [] };
  // A repository's files must come from one commit, and those that are unchanged cost no request.
  if (!onlyFailed || !previous || previous.commit) return { run, entries: [] };
  const startUrl = previous.pages[0]?.sourceUrl ?? '';
  return { run: { ...run, startUrl, scope: previous.scope, onlyFailed: true }, entries: entriesForRetry(previous) };
}
