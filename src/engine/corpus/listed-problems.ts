import type { Entry } from '../model/entry.ts';
import type { CorpusPage, PageRecord } from '../model/page.ts';
import { isTransient, type Problem, skipped } from '../model/problem.ts';
import { pageKey, withoutIndexFile } from '../url/identity.ts';
import type { Changes, Corpus } from './corpus.ts';

/** The problems that the user is told of. An address that was only guessed is no loss, unless it may have been served. */
export function problemsToList(entries: Entry[], pages: PageRecord[], stored: Map<string, CorpusPage>): Problem[] {
  const folders = new Set(pages.flatMap(({ key }) => (/\/index\.\w+$/.test(key) ? withoutIndexFile(key) : [])));
  return entries.flatMap(({ key, outcome, isGuess }) => {
    if (outcome.state !== 'problem') return [];
    const { problem } = outcome;
    if (isGuess && !stored.has(key) && !isTransient(problem)) return [];
    return folders.has(key) && ['not-found', 'forbidden'].includes(problem.reason)
      ? skipped(problem, 'not-a-page', 'Not a page: the site serves this folder only as its index file').problem
      : problem;
  });
}

/** The page that was named as leading to a problem stays named for as long as it is unchanged. */
export function asToldBefore(
  problems: Problem[],
  previous: Corpus | undefined,
  { changed, removed }: Changes,
): Problem[] {
  const before = new Map(previous?.problems.map((problem) => [pageKey(problem.url), problem]));
  const outdated = new Set([...changed, ...removed].map(pageKey));
  return problems.map((problem) => {
    const told = before.get(pageKey(problem.url));
    if (told?.reason !== problem.reason || !told.linkedFrom || outdated.has(pageKey(told.linkedFrom))) return problem;
    const { url, linkedFrom, depth } = told;
    // A redirect's target often carries a state that is new each time.
    const isSameTarget =
      problem.reason === 'redirected-away' && told.message.split('?')[0] === problem.message.split('?')[0];
    return { ...problem, url, linkedFrom, depth, message: isSameTarget ? told.message : problem.message };
  });
}
