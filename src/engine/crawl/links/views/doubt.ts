import type { Run } from '../../../corpus/corpus.ts';
import type { Entry } from '../../../model/entry.ts';
import { type ProblemOutcome, skipped } from '../../../model/problem.ts';
import { DEFAULT_MAX_PAGES } from '../../../sources/settings.ts';
import { fitsPattern, PageNames, urlPartsOf } from '../../../url/address-patterns.ts';
import { isPlainChild, isViewName, markedPattern } from '../../../url/view-words.ts';

type Found = Pick<Entry, 'url' | 'linkedFrom' | 'depth'>;

export function withPattern(outcome: ProblemOutcome, like: string | undefined): ProblemOutcome {
  return { ...outcome, problem: { ...outcome.problem, like } };
}

export const asView = (found: Found, pattern: string): ProblemOutcome =>
  withPattern(
    { ...skipped(found, 'view', 'Not a page: it is a view of a page, or a tool of the site'), gone: true },
    pattern,
  );

/** Whether a link may be a view. It then waits until the pages that it could be compared with are read. */
export function mayBeView(url: string, from: string, { scope, settings, viewKinds = [] }: Run): boolean {
  const [parts, parentPage] = [urlPartsOf(url, scope), from && urlPartsOf(from, scope)];
  if (!parts) return false;
  if (markedPattern(parts) || isViewName(parts.segments.at(-1))) return true;
  if (viewKinds.some((pattern) => fitsPattern(parts, pattern))) return true;
  const patterns = (parentPage && new PageNames().add(from, parentPage).parentOf(parts)?.patterns) || [];
  // Under a limit, pages that waited would be the ones to be left out.
  return patterns.some((pattern) => !isPlainChild(pattern) || settings.maxPages >= DEFAULT_MAX_PAGES);
}
