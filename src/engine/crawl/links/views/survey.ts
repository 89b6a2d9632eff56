import { compareText } from '../../../base/order.ts';
import type { Entry } from '../../../model/entry.ts';
import { cleanUrl } from '../../../url/identity.ts';
import { type Parent, parentsByPattern, PageNames, type UrlParts, urlPartsOf } from '../../../url/address-patterns.ts';
import { namesView } from '../../../url/view-words.ts';

export interface Surveyed {
  entry: Entry;
  parts: UrlParts;
  /** Its `page` is a key. */
  parent: Parent<string> | undefined;
}

/** Finds each address's parent among the run's pages, as `clay` is that of `clay/history`. */
export function survey(entries: Entry[], scope: string) {
  const placed = entries
    .toSorted((a, b) => compareText(a.key, b.key))
    .flatMap((entry) => {
      const parts = urlPartsOf(cleanUrl(entry.url), scope);
      return parts ? { entry, parts } : [];
    });
  const pages = new Set(entries.flatMap(({ key, outcome }) => (outcome.state === 'page' ? key : [])));
  const names = new PageNames<string>();
  for (const { entry, parts } of placed) {
    const key = entry.outcome.state === 'alias' ? entry.outcome.of : entry.key;
    if (pages.has(key)) names.add(key, parts);
  }
  const all: Surveyed[] = placed.map((one) => ({ ...one, parent: names.parentOf(one.parts) }));
  const parentPages = parentsByPattern(all.map(({ parent }) => parent));
  const isShared = (pattern: string) => parentPages.get(pattern)!.size >= (namesView(pattern) ? 2 : 3);
  const own = all.filter(({ entry, parent }) => pages.has(entry.key) && !parent?.patterns.some(isShared)).length;
  /** The patterns that at least half of the pages have, the commonest first. */
  const common = [...parentPages.keys()]
    .filter((pattern) => isShared(pattern) && parentPages.get(pattern)!.size * 2 >= own)
    .sort((a, b) => parentPages.get(b)!.size - parentPages.get(a)!.size);
  return { all, names, common };
}
