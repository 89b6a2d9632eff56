import { compareText } from '../base/order.ts';
import type { PageRecord } from '../model/page.ts';
import { withoutFinalSlash } from '../url/identity.ts';
import type { Changes } from './corpus.ts';

type Version = Pick<PageRecord, 'key' | 'sourceUrl' | 'sha256' | 'contentSha256' | 'firstSeen' | 'pageId'>;

/** A page that spec-snapshot-scraper stored. Only the hash of its fetched body is known, which stands in for both. */
export const isInherited = (page: Version): boolean => page.contentSha256 === page.sha256;

/** Finds a page's previous version, by its id where it has one. spec-snapshot-scraper knew a discovered `/specs/` as `/specs`. */
export function previousVersions<Page extends Version>(before: Page[], after: Version[]): Map<string, Page> {
  const previous = new Map(before.map((page) => [page.key, page]));
  const byId = new Map(before.map((page) => [page.pageId, page]));
  const [present, presentIds] = [new Set(after.map((page) => page.key)), new Set(after.map((page) => page.pageId))];
  return new Map(
    after.flatMap(({ key, pageId }) => {
      if (pageId && byId.has(pageId)) return [[key, byId.get(pageId)!]];
      // A new page has taken the title of one that was renamed.
      if (previous.get(key)?.pageId && presentIds.has(previous.get(key)!.pageId)) return [];
      const bare = previous.get(withoutFinalSlash(key));
      const page = previous.get(key) ?? (bare && isInherited(bare) && !present.has(bare.key) ? bare : undefined);
      return page ? [[key, page]] : [];
    }),
  );
}

const isSame = (before: Version, after: Version): boolean =>
  (before.contentSha256 === after.contentSha256 && (!after.pageId || before.key === after.key)) ||
  (isInherited(before) && [after.sha256, after.firstSeen?.sha256].includes(before.sha256));

export function changesBetween(before: Version[], after: Version[]): Changes {
  const previous = previousVersions(before, after);
  const continued = new Set([...previous.values()].map((page) => page.key));
  const urls = (pages: Version[], test: (page: Version) => boolean) =>
    pages.flatMap((page) => (test(page) ? page.sourceUrl : [])).sort(compareText);
  return {
    added: urls(after, (page) => !previous.has(page.key)),
    changed: urls(after, (page) => previous.has(page.key) && !isSame(previous.get(page.key)!, page)),
    unchanged: urls(after, (page) => previous.has(page.key) && isSame(previous.get(page.key)!, page)),
    removed: urls(before, (page) => !continued.has(page.key)),
  };
}

export const CHANGE_KINDS = ['added', 'changed', 'removed'] as const;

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
    changes[change].map((url) => {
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
  return CHANGE_KINDS.flatMap((change) => changes[change].map((url) => ({ change, url, after: byUrl.get(url) })));
}
