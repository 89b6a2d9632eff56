import type { Entry, Run } from '../corpus/store.ts';
import type { LoaderKind } from '../load/loader.ts';
import type { Corpus } from '../model/page.ts';
import { canResume, entriesForRetry } from './begin.ts';
import type { RunOptions } from './run-options.ts';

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
  if (stored && canResume(stored.run.settings, settings))
    return { run: { ...stored.run, settings }, entries: stored.entries };
  if (stored) await store.discardRun();
  const learned = Object.fromEntries(Object.entries(loadersOf(previous)).filter(([, kind]) => loaders[kind]));
  const run: Run = {
    settings,
    startedAt: new Date(clock.now()).toISOString(),
    startUrl: '',
    scope: '',
    loaders: learned,
    notices: [],
  };
  // A repository's files must come from one commit, and those that are unchanged cost no request.
  if (!onlyFailed || !previous || previous.commit) return { run, entries: [] };
  const startUrl = previous.pages[0]?.sourceUrl ?? '';
  return { run: { ...run, startUrl, scope: previous.scope, onlyFailed: true }, entries: entriesForRetry(previous) };
}
