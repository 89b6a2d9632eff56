import type { Corpus, CorpusPage } from '../model/page.ts';
import { isTransient } from '../model/problem.ts';
import type { Entry, Run } from './store.ts';

/** Whether a page that no link led to is really unlinked. A failed page whose links are unknown might lead to it. */
export function sawAllLinks(
  entries: Entry[],
  earlier: Map<string, CorpusPage>,
  { run, previous, entries: visited }: { run: Run; previous: Corpus | undefined; entries: Entry[] },
): boolean {
  // Only a failure that the visit itself saw made it follow the earlier version's links.
  const followedEarlier = new Set(
    visited.filter(({ outcome }) => outcome.state === 'problem' && !outcome.gone).map(({ key }) => key),
  );
  const failedBefore = new Set(previous?.problems.map((problem) => problem.url));
  const hidesLinks = ({ key, outcome }: Entry) => {
    if (outcome.state !== 'problem' || outcome.gone) return false;
    const { problem } = outcome;
    if (earlier.has(key))
      return problem.reason !== 'excluded' && !(followedEarlier.has(key) && earlier.get(key)!.linksBlob);
    return (isTransient(problem) || problem.reason === 'login') && !failedBefore.has(problem.url);
  };
  return !run.partialListing && !entries.some(hidesLinks);
}

export function isRemoved(entry: Entry | undefined, sawAll: boolean): boolean {
  if (!entry) return sawAll;
  const { outcome } = entry;
  return outcome.state === 'problem' && (outcome.gone === true || outcome.problem.reason === 'excluded');
}
