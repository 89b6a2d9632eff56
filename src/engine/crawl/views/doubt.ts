import type { Run } from '../../corpus/corpus.ts';
import type { Entry } from '../../model/entry.ts';
import { type ProblemOutcome, skipped } from '../../model/problem.ts';
import { DEFAULT_MAX_PAGES } from '../../sources/settings.ts';
import { isOfKind, PageNames, placeOf } from '../../url/kinds.ts';
import { isPlainChild, isViewName, markedKind } from '../../url/view-words.ts';

type Found = Pick<Entry, 'url' | 'linkedFrom' | 'depth'>;

export function withKind(outcome: ProblemOutcome, like: string | undefined): ProblemOutcome {
  return { ...outcome, problem: { ...outcome.problem, like } };
}

export const asView = (found: Found, kind: string): ProblemOutcome =>
  withKind(
    { ...skipped(found, 'view', 'Not a page: it is a view of a page, or a tool of the site'), gone: true },
    kind,
  );

/** Whether a link may be a view. It then waits until the pages that it could be compared with are read. */
export function mayBeView(url: string, from: string, { scope, settings, viewKinds = [] }: Run): boolean {
  const [place, owner] = [placeOf(url, scope), from && placeOf(from, scope)];
  if (!place) return false;
  if (markedKind(place) || isViewName(place.segments.at(-1))) return true;
  if (viewKinds.some((kind) => isOfKind(place, kind))) return true;
  const kinds = (owner && new PageNames().add(from, owner).hanging(place)?.kinds) || [];
  // Under a limit, pages that waited would be the ones to be left out.
  return kinds.some((kind) => !isPlainChild(kind) || settings.maxPages >= DEFAULT_MAX_PAGES);
}
