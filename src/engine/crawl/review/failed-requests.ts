// A rendered page may have a request that fails each time. Whether that costs it text shows only beside the other
// pages: analytics fail on all of them alike, and never bring text to any.
import { groupBy } from '../../base/maps.ts';
import type { Entry } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { failed, type ProblemOutcome } from '../../model/problem.ts';
import type { FailedRequest } from '../../model/rendering.ts';
import { folderOf, isAbsent, isWalled, pathOf, whyPartIsMissing } from '../../read/request-shapes.ts';
import type { Crawl } from '../context.ts';

/** A request that fails on so many pages, or on most of fewer, belongs to the theme and not to one page's text. */
const PAGES_OF_THEME = 3;

type Failure = FailedRequest & { page: PageRecord };

export const withPartMissing = (entry: Entry, failure: FailedRequest): ProblemOutcome =>
  failed(entry, isWalled(failure) ? 'login' : failure.status ? 'http' : 'network', whyPartIsMissing(failure));

/** Other numbered parts of the page have come. Any other 404 may be a look for an optional file, or for a fallback. */
const isMissingPart = ({ page, shape }: Failure): boolean =>
  /\{id\}[^/]*$/.test(shape) && page.requests!.broughtText.includes(shape);

/** The shape with each of its parts left open in turn, or only those that `mayDiffer`. */
function patternsOf(shape: string, mayDiffer = (_part: string) => true): string[] {
  const parts = [...shape.matchAll(/(?<=[/=])[^/?&=]+/g)].filter(([part]) => mayDiffer(part));
  return parts.map(({ 0: part, index }) => `${shape.slice(0, index)}*${shape.slice(index + part.length)}`);
}

/**
 * A page may ask for its text by a name that its address lacks, as `/docs/` does with `/api/home`. Makes the test for
 * a failure that differs from such a request only in the name, on a page that no request like it has filled.
 */
function likenessTest(pages: PageRecord[], failures: Failure[]): (failure: Failure) => boolean {
  const shapesOf = ({ requests }: PageRecord) => requests?.broughtText ?? [];
  const ofOnePage = [...groupBy(pages.flatMap(shapesOf), (shape) => shape)].filter(([, { length }]) => length === 1);
  const patterns = new Set(ofOnePage.flatMap(([shape]) => patternsOf(shape)));
  const byShape = groupBy(failures, ({ shape }) => shape);
  return ({ shape, page }) => {
    const filled = new Set(shapesOf(page).flatMap((own) => patternsOf(own)));
    const isName = (part: string) => part.startsWith('{page}') || byShape.get(shape)!.length === 1;
    return patternsOf(shape, isName).some((pattern) => patterns.has(pattern) && !filled.has(pattern));
  };
}

/** The failures that cost their page text. `earlier` are the pages of the corpus before. */
function costlyFailures(pages: PageRecord[], earlier: PageRecord[]): Failure[] {
  const bringsText = new Set([...pages, ...earlier].flatMap(({ requests }) => requests?.broughtText ?? []));
  const rendered = pages.filter(({ loader }) => loader === 'render').length;
  const all = pages.flatMap((page) => page.requests?.failed.map((failure) => ({ ...failure, page })) ?? []);

  function isOfTheme(alike: Failure[]): boolean {
    const hit = [...new Set(alike.map(({ page }) => page))];
    // Just the pages on which it fails still show a placeholder.
    const leavesHoles = hit.every(({ requests }) => requests!.isWaiting);
    if (leavesHoles && (hit.length === 1 || hit.length * 2 <= pages.length)) return false;
    return hit.length >= PAGES_OF_THEME || hit.length * 2 > rendered;
  }
  const peculiar = (failures: Failure[], keyOf: (failure: Failure) => string) =>
    [...groupBy(failures, keyOf).values()].filter((alike) => !isOfTheme(alike)).flat();

  const [absent, broken] = [all.filter(isAbsent), all.filter((one) => !isAbsent(one))];
  const ownData = broken.filter(({ isOwnData }) => isOwnData);
  return [
    ...broken.filter(({ shape }) => bringsText.has(shape)),
    ...broken.filter(likenessTest(pages, broken)),
    ...peculiar(absent, pathOf).filter(isMissingPart),
    ...peculiar(peculiar(ownData, pathOf), folderOf),
  ];
}

/** Lists as failed each page that a failed request has cost text. One whose text is as it was has lost none. */
export function failHalfPages({ frontier, previous, run, emit }: Crawl): void {
  const earlier = run.acceptsChanges ? [] : (previous.corpus?.pages ?? []);
  for (const failure of costlyFailures(frontier.pages(), earlier)) {
    const { key, textHash } = failure.page;
    if (frontier.reasonOf(key) || previous.get(key)?.textHash === textHash) continue;
    const outcome = withPartMissing(frontier.get(key)!, failure);
    frontier.settle(key, { ...outcome, linksUnfollowed: true });
    emit({ type: 'problem', problem: outcome.problem });
  }
}
