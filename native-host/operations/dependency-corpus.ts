import { type Corpus, CORPUS_FORMAT, noChanges } from '../../src/engine/corpus/corpus.ts';
import { labelOf } from '../../src/engine/corpus/label.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import { withoutReference } from '../reference/address.ts';
import { withReference } from '../reference/in-corpus.ts';
import { withPublished } from './move.ts';
import type { CrawlPlan } from './plan.ts';

const MISSING = 'The manual of this version could not be fetched. offprint update tries again.';

/** The manual where no crawl is made: the stored one, or none. */
function uncrawled({ settings, keepsManual }: CrawlPlan, stored: Corpus | undefined): Corpus {
  const now = new Date().toISOString();
  const urls = stored?.pages.map(({ sourceUrl }) => sourceUrl).sort() ?? [];
  const untracked = (settings.tracked === undefined ? stored?.untracked : !settings.tracked) || undefined;
  const run = { settings, runStartedAt: now, completedAt: now, untracked };
  if (keepsManual && stored) return { ...stored, ...run, changes: { ...noChanges(), unchanged: urls } };
  const scope = sourceFor(settings.source).address;
  return {
    ...{
      formatVersion: CORPUS_FORMAT,
      name: settings.dependency!.name,
      scope,
      ...run,
      ...labelOf({ settings, scope }, undefined),
    },
    ...{ complete: true, notices: [], pages: [], problems: [], changes: { ...noChanges(), removed: urls } },
  };
}

/** A dependency's corpus: its manual, which `crawl` makes, and its reference. */
export async function dependencyCorpus(
  store: CorpusStore,
  plan: CrawlPlan,
  crawl: (store: CorpusStore) => Promise<Corpus>,
): Promise<Corpus> {
  const { docs, missing } = plan.settings.dependency!;
  const previous = await store.readCorpus();
  const stored = previous && withoutReference(previous);
  const manual =
    plan.keepsManual || docs === 'none' ? uncrawled(plan, stored) : await crawl(withPublished(store, stored));
  const marked = missing ? { ...manual, complete: false, notices: [...new Set([...manual.notices, MISSING])] } : manual;
  return withReference(marked, previous, plan.reference, store);
}
