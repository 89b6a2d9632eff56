// Which pages of the previous corpus survive a run that did not store them again.
import type { Entry } from '../model/entry.ts';
import type { CorpusPage } from '../model/page.ts';
import { isTransient, type Problem, type ProblemOutcome } from '../model/problem.ts';
import { pageKey } from '../url/identity.ts';

export interface Findings {
  /** The keys of the run's pages and aliases. */
  present: Set<string>;
  problems: Map<string, ProblemOutcome>;
  /** No limit cut the run short. */
  complete: boolean;
  /** Nothing failed that might have led to a page which the run did not reach. */
  sawAllLinks: boolean;
}

export const isRemovedBy = ({ gone, problem }: ProblemOutcome): boolean =>
  gone === true || problem.reason === 'excluded';

/** A page goes only when a complete run heard that it is gone, excluded it, or no longer reached it. Its parts go with it. */
export function carriedOver(
  previous: CorpusPage[],
  { present, problems, complete, sawAllLinks }: Findings,
): CorpusPage[] {
  return previous.filter(({ key, partOf = key }) => {
    if (problems.get(key)?.problem.reason === 'page-limit' && !present.has(key)) return true;
    if (present.has(key) || present.has(partOf)) return false;
    const outcome = problems.get(partOf);
    return !complete || (outcome ? !isRemovedBy(outcome) : !sawAllLinks);
  });
}

export function markKept(problems: Problem[], kept: CorpusPage[]): Problem[] {
  const keys = new Set(kept.map((page) => page.key));
  return problems.map((problem) => (keys.has(pageKey(problem.url)) ? { ...problem, kept: true } : problem));
}

/** Whether a failure hid links that may be the only way to some stored pages. */
export function hidesLinks(
  { key, outcome, isGuess }: Entry,
  previous: Map<string, CorpusPage>,
  failedBefore: Set<string>,
): boolean {
  if (outcome.state !== 'problem' || isRemovedBy(outcome)) return false;
  const { problem } = outcome;
  // The visit followed the stored links of a page that failed.
  if (previous.has(key)) return !previous.get(key)!.linksBlob || !!outcome.linksUnfollowed;
  return (isTransient(problem) || (problem.reason === 'login' && !isGuess)) && !failedBefore.has(problem.url);
}
