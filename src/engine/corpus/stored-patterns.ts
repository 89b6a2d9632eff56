import type { PageRecord } from '../model/page.ts';
import { parentsByPattern, PageNames, urlPartsOf } from '../url/address-patterns.ts';

const LEAST_PARENTS = 5;

/** The patterns that most stored pages have a child of. They may be views that passed for pages. */
export function storedPatterns(pages: PageRecord[], scope: string): { kind: string; count: number }[] {
  const placed = pages.flatMap(({ key, sourceUrl }) => {
    const parts = urlPartsOf(sourceUrl, scope);
    return parts ? { key, parts } : [];
  });
  const names = new PageNames<string>();
  for (const { key, parts } of placed) names.add(key, parts);
  const all = placed.map(({ parts }) => names.parentOf(parts));
  const shared = new Map(
    [...parentsByPattern(all)].filter(([kind, { size }]) => kind[0] === '*' && size >= LEAST_PARENTS),
  );
  const others = all.filter((parent) => !parent?.patterns.some((kind) => shared.has(kind))).length;
  return [...shared]
    .filter(([, { size }]) => size * 2 >= others)
    .map(([kind]) => ({ kind, count: all.filter((parent) => parent?.patterns.includes(kind)).length }));
}
