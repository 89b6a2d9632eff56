import { compareText } from '../../base/order.ts';
import type { Entry } from '../../model/entry.ts';
import { cleanUrl } from '../../url/identity.ts';
import { type Hanging, ownersByKind, PageNames, type Place, placeOf } from '../../url/kinds.ts';
import { namesView } from '../../url/view-words.ts';

export interface Surveyed {
  entry: Entry;
  place: Place;
  /** Its `page` is a key. */
  hanging: Hanging<string> | undefined;
}

/** Which of a run's addresses hang off which of its pages. */
export function survey(entries: Entry[], scope: string) {
  const placed = entries
    .toSorted((a, b) => compareText(a.key, b.key))
    .flatMap((entry) => {
      const place = placeOf(cleanUrl(entry.url), scope);
      return place ? { entry, place } : [];
    });
  const pages = new Set(entries.flatMap(({ key, outcome }) => (outcome.state === 'page' ? key : [])));
  const names = new PageNames<string>();
  for (const { entry, place } of placed) {
    const key = entry.outcome.state === 'alias' ? entry.outcome.of : entry.key;
    if (pages.has(key)) names.add(key, place);
  }
  const all: Surveyed[] = placed.map((one) => ({ ...one, hanging: names.hanging(one.place) }));
  const owners = ownersByKind(all.map(({ hanging }) => hanging));
  const isShared = (kind: string) => owners.get(kind)!.size >= (namesView(kind) ? 2 : 3);
  const own = all.filter(({ entry, hanging }) => pages.has(entry.key) && !hanging?.kinds.some(isShared)).length;
  /** The kinds that hang off half of the pages or more, the commonest first. */
  const common = [...owners.keys()]
    .filter((kind) => isShared(kind) && owners.get(kind)!.size * 2 >= own)
    .sort((a, b) => owners.get(b)!.size - owners.get(a)!.size);
  return { all, names, common };
}
