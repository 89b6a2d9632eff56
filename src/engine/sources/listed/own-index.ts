// A folder or a repository may have an llms.txt of its own, which gives its pages' order and descriptions.
import { groupBy } from '../../base/maps.ts';
import { findLinks } from '../../markdown/scan/links.ts';
import { plainText } from '../../markdown/scan/plain-text.ts';
import { pathMatcher } from '../../url/path-match.ts';
import type { Item } from '../source.ts';

/** Where it may be: in each folder that holds most of the items, the deepest first. */
export function indexAddressesFor(items: Item[], scope: string): string[] {
  const folders = items.flatMap(({ url }) => [...url.matchAll(/\//g)].map(({ index }) => url.slice(0, index + 1)));
  return [...groupBy(folders, (folder) => (folder.startsWith(scope) ? folder : undefined))]
    .filter(([, { length }]) => length * 2 > items.length)
    .map(([folder]) => `${folder}llms.txt`)
    .reverse();
}

/** What follows the link in a line such as `- [Title](path): What it is about`. */
const descriptionIn = (line: string): string | undefined =>
  plainText(/\]\([^\n]*?\)\s*[:–—-]\s+(.+)/.exec(line)?.[1] ?? '') || undefined;

/** The front page, those that the index at `address` names, and the rest. Undefined where it names none of them. */
export function inOrderOfIndex(items: Item[], index: string, address: string): Item[] | undefined {
  const folder = address.replace(/[^/]*$/, '');
  const itemAt = pathMatcher(
    items.filter(({ url }) => url.startsWith(folder)),
    ({ url }) => url.slice(folder.length),
  );
  const named = new Map<Item, Item>();
  for (const line of index.split(/\r\n?|\n/)) {
    const item = itemAt(findLinks(line.trim())[0]?.url ?? '');
    const description = descriptionIn(line);
    if (item && !named.has(item)) named.set(item, description ? { ...item, place: { description } } : item);
  }
  const isFront = ({ url }: Item) => url.startsWith(folder) && /^(index|readme)\.\w+$/i.test(url.slice(folder.length));
  const others = items.filter((item) => !named.has(item));
  return named.size
    ? [...others.filter(isFront), ...named.values(), ...others.filter((one) => !isFront(one))]
    : undefined;
}
