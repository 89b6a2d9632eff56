import { compareText } from '../base/order.ts';
import type { Changes, PageRecord } from '../model/page.ts';
import { withoutFinalSlash } from '../url/identity.ts';

type Version = Pick<PageRecord, 'key' | 'sourceUrl' | 'sha256' | 'contentSha256' | 'firstSeen'>;

/** A page that spec-snapshot-scraper stored. Only the hash of its fetched body is known, which stands in for both. */
export const isInherited = (page: Version): boolean => page.contentSha256 === page.sha256;

/** Finds a page's earlier version. spec-snapshot-scraper knew a discovered `/specs/` as `/specs`. */
export function previousVersions<Page extends Version>(before: Page[], after: Version[]): Map<string, Page> {
  const earlier = new Map(before.map((page) => [page.key, page]));
  const present = new Set(after.map((page) => page.key));
  return new Map(
    after.flatMap(({ key }) => {
      const bare = earlier.get(withoutFinalSlash(key));
      const page = earlier.get(key) ?? (bare && isInherited(bare) && !present.has(bare.key) ? bare : undefined);
      return page ? [[key, page]] : [];
    }),
  );
}

const isSame = (before: Version, after: Version): boolean =>
  before.contentSha256 === after.contentSha256 ||
  (isInherited(before) && [after.sha256, after.firstSeen?.sha256].includes(before.sha256));

export function changesBetween(before: Version[], after: Version[]): Changes {
  const earlier = previousVersions(before, after);
  const continued = new Set([...earlier.values()].map((page) => page.key));
  const urls = (pages: Version[], test: (page: Version) => boolean) =>
    pages
      .filter(test)
      .map((page) => page.sourceUrl)
      .sort(compareText);
  return {
    added: urls(after, (page) => !earlier.has(page.key)),
    changed: urls(after, (page) => earlier.has(page.key) && !isSame(earlier.get(page.key)!, page)),
    unchanged: urls(after, (page) => earlier.has(page.key) && isSame(earlier.get(page.key)!, page)),
    removed: urls(before, (page) => !continued.has(page.key)),
  };
}
