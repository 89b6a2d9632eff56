import type { Clock } from '../base/clock.ts';
import { assemble } from '../corpus/assemble.ts';
import type { CorpusStore } from '../corpus/store.ts';
import type { Corpus } from '../model/page.ts';

/** The corpus as it stands. In mid-run that is the published pages and the new ones, marked incomplete. */
export async function currentCorpus(store: CorpusStore, clock: Clock): Promise<Corpus | undefined> {
  const [previous, stored] = await Promise.all([store.readCorpus(), store.readRun()]);
  if (!stored?.entries.length) return previous;
  return assemble({ ...stored, previous, ended: false, readBlob: store.readBlob, now: clock.now() });
}
