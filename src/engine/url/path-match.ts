import { groupBy } from '../base/maps.ts';
import { decodeLeniently } from './web-url.ts';

/** Without what a site's build takes off: `01-app/link.mdx` and `app/link/index.md` are both `app/link`. */
const segmentsOf = (path: string): string[] =>
  decodeLeniently(path.replace(/^\w+:\/\/[^/]*|[?#].*/gs, ''))
    .replace(/(\.(mdx?|markdown|html?|rst|adoc))+$/i, '')
    .replace(/(^|\/)(index|readme)$/i, '')
    .split('/')
    .filter((name) => !/^\.*$/.test(name))
    .map((name) => name.replace(/^\d+[-_]/, ''));

/** Makes the function that finds the one item whose path a written path ends with, or is the end of. */
export function pathMatcher<Item>(
  items: Item[],
  pathOf: (item: Item) => string,
): (written: string) => Item | undefined {
  const all = items.map((item) => ({ item, segments: segmentsOf(pathOf(item)) }));
  const byName = groupBy(all, ({ segments }) => segments.at(-1));
  return (written) => {
    const wanted = segmentsOf(written);
    const fitting = (byName.get(wanted.at(-1)!) ?? [])
      .filter(({ segments }) => segments.slice(-wanted.length).join('/') === wanted.slice(-segments.length).join('/'))
      .map(({ item, segments }) => ({ item, distance: Math.abs(segments.length - wanted.length) }))
      .sort((a, b) => a.distance - b.distance);
    return fitting[0]?.distance === fitting[1]?.distance ? undefined : fitting[0]!.item;
  };
}
