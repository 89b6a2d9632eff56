import { compareText } from '../base/order.ts';
import type { CorpusPage } from '../model/page.ts';
import { type Changes, noChanges } from './corpus.ts';
import { inheritedPageAt } from './snapshot-scraper/inherited.ts';

type Version = Pick<
  CorpusPage,
  | 'key'
  | 'sourceUrl'
  | 'sha256'
  | 'contentSha256'
  | 'firstSeen'
  | 'pageId'
  | 'title'
  | 'latest'
  | 'convertedBy'
  | 'version'
  | 'etag'
  | 'anchored'
  | 'linkedFragments'
>;

/** Finds a page's previous version, by its id where it has one. */
export function previousVersions<Page extends Version>(before: Page[], after: Version[]): Map<string, Page> {
  const previous = new Map(before.map((page) => [page.key, page]));
  const byId = new Map(before.map((page) => [page.pageId, page]));
  const [present, presentIds] = [new Set(after.map((page) => page.key)), new Set(after.map((page) => page.pageId))];
  return new Map(
    after.flatMap(({ key, pageId }) => {
      if (pageId && byId.has(pageId)) return [[key, byId.get(pageId)!]];
      // A new page has taken the title of one that was renamed.
      if (previous.get(key)?.pageId && presentIds.has(previous.get(key)!.pageId)) return [];
      const bare = inheritedPageAt(previous, key);
      const page = previous.get(key) ?? (bare && !present.has(bare.key) ? bare : undefined);
      return page ? [[key, page]] : [];
    }),
  );
}

const isSame = (before: Version, after: Version): boolean =>
  (before.contentSha256 === after.contentSha256 && (!after.pageId || before.key === after.key)) ||
  // Of a page that spec-snapshot-scraper stored, only the hash of the fetched body is known.
  [after.sha256, after.firstSeen?.sha256].includes(before.contentSha256);

/** Whether the site served what it served before. Some sites put a new token into every response. */
function hasSameSource(before: Version, after: Version): boolean {
  // A wiki gives a page's title apart from its body.
  if (before.key !== after.key || (after.pageId && before.title !== after.title)) return false;
  if ([before, before.latest, before.firstSeen].some((response) => response?.sha256 === after.sha256)) return true;
  const isOlder = !!before.convertedBy && before.convertedBy !== after.convertedBy;
  const [was, is] = [before.version ?? (before.latest ?? before).etag, after.version ?? after.etag];
  return isOlder && !!was && was === is;
}

/** `convertsAlike` is false where the user has changed the settings of conversion between the two runs. */
export function changesBetween(before: Version[], after: Version[], convertsAlike = true): Changes {
  const previous = previousVersions(before, after);
  const continued = new Set([...previous.values()].map((page) => page.key));
  const predatesAnchors = !before.some((page) => page.anchored || page.linkedFragments);
  const kindOf = (page: Version): keyof Changes => {
    const old = previous.get(page.key);
    if (!old) return 'added';
    if (isSame(old, page)) return predatesAnchors && page.anchored ? 'reconverted' : 'unchanged';
    return convertsAlike && hasSameSource(old, page) ? 'reconverted' : 'changed';
  };
  const changes = noChanges();
  for (const page of after) (changes[kindOf(page)] ??= []).push(page.sourceUrl);
  changes.removed = before.flatMap((page) => (continued.has(page.key) ? [] : page.sourceUrl));
  for (const urls of Object.values(changes)) urls.sort(compareText);
  return changes;
}

/** What the site itself has changed. */
export const DRIFT_KINDS = ['added', 'changed', 'removed'] as const;
export const CHANGE_KINDS = [...DRIFT_KINDS, 'reconverted'] as const;

export interface ChangedPage<Page> {
  change: (typeof CHANGE_KINDS)[number];
  url: string;
  before?: Page;
  after?: Page;
}

/** The pages that differ between two runs, each with its two versions. */
export function changedPages<Page extends Version>(before: Page[], after: Page[]): ChangedPage<Page>[] {
  const changes = changesBetween(before, after);
  const previous = previousVersions(before, after);
  const [old, now] = [before, after].map((pages) => new Map(pages.map((page) => [page.sourceUrl, page])));
  return CHANGE_KINDS.flatMap((change) =>
    (changes[change] ?? []).map((url) => {
      if (change === 'removed') return { change, url, before: old!.get(url) };
      return { change, url, before: previous.get(now!.get(url)!.key), after: now!.get(url) };
    }),
  );
}

/** The same, from the run's own record of its changes, where the run before it is no longer kept. */
export function recordedChangesOf<Page extends Version>(
  changes: Omit<Changes, 'unchanged'>,
  pages: Page[],
): ChangedPage<Page>[] {
  const byUrl = new Map(pages.map((page) => [page.sourceUrl, page]));
  return CHANGE_KINDS.flatMap((change) =>
    (changes[change] ?? []).map((url) => ({ change, url, after: byUrl.get(url) })),
  );
}
