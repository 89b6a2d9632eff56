import type { PageRecord } from '../model/page.ts';
import { ownersByKind, PageNames, placeOf } from '../url/kinds.ts';

const LEAST_OWNERS = 5;

/** The kinds of stored page that hang off most of the others. They may be views that passed for pages. */
export function storedKinds(pages: PageRecord[], scope: string): { kind: string; count: number }[] {
  const placed = pages.flatMap(({ key, sourceUrl }) => {
    const place = placeOf(sourceUrl, scope);
    return place ? { key, place } : [];
  });
  const names = new PageNames<string>();
  for (const { key, place } of placed) names.add(key, place);
  const all = placed.map(({ place }) => names.hanging(place));
  const shared = new Map([...ownersByKind(all)].filter(([kind, { size }]) => kind[0] === '*' && size >= LEAST_OWNERS));
  const others = all.filter((hanging) => !hanging?.kinds.some((kind) => shared.has(kind))).length;
  return [...shared]
    .filter(([, { size }]) => size * 2 >= others)
    .map(([kind]) => ({ kind, count: all.filter((hanging) => hanging?.kinds.includes(kind)).length }));
}
