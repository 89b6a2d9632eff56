// A kind is what many addresses have in common once the page that each hangs off is taken out: `*/history`, `*.pdf`,
// `edit/*`, `*?action=diff`, `*?rev=#`. It is read below the scope. `*` stands for any text and `#` for a number.
import { memoize } from '../base/memoize.ts';
import { withoutPageEnding } from './identity.ts';
import { segmentsBelow } from './scope.ts';

const NUMBER = '(?:\\d+|(?=[a-f]*\\d)[\\da-f]{7,})';
const EACH_NUMBER = new RegExp(`(?<![\\p{L}\\d])${NUMBER}(?![\\p{L}\\d])`, 'gu');
const MOST_PARTS = 7;

/** An address below a scope, decoded. */
export interface Place {
  segments: string[];
  query: [name: string, value: string][];
}

export function placeOf(url: string, scope: string): Place | undefined {
  const segments = scope ? segmentsBelow(url, scope) : undefined;
  // Some wikis append `?action=edit` to an address that has a query already.
  return segments && { segments, query: [...new URLSearchParams(new URL(url).search.slice(1).replace(/[?;]/g, '&'))] };
}

const folded = (name: string): string => name.toLowerCase().replace(/[\s_+-]+/g, ' ');
const nameOfQuery = (query: Place['query']): string =>
  `?${query
    .map(([, value]) => folded(value))
    .sort()
    .join('&')}`;
/** A kind is shown within quotes for a shell. */
const general = (text: string): string => text.replace(/['\s\p{C}?&=#]/gu, '*').replace(EACH_NUMBER, '#');

/** The names by which another address can speak of a page. */
function namesOf({ segments, query }: Place): string[] {
  const path = folded(segments.join('/'));
  const ids = segments.filter(
    (segment, at) => /^\d{5,}$/.test(segment) || (/^\d+$/.test(segment) && at === segments.length - 2),
  );
  return [path, withoutPageEnding(path), ...ids, ...(query.length ? [nameOfQuery(query)] : [])];
}

const subsetsOf = <Item>(items: Item[]): Item[][] =>
  items.reduce<Item[][]>((subsets, item) => subsets.flatMap((subset) => [[...subset, item], subset]), [[]]);

const kindsOfQuery = (query: Place['query']): string[] =>
  query.map(([name, value]) => `*?${general(name)}${value && `=${general(value)}`}`);

/** The kind of an address that hangs off no page. */
export const kindOfOne = ({ segments, query }: Place): string =>
  general(segments.join('/')) +
  kindsOfQuery(query)
    .map((kind, at) => kind.replace('*?', at ? '&' : '?'))
    .join('');

export interface Hanging<Page> {
  page: Page;
  /** The kinds that it may be of, the narrowest first. */
  kinds: string[];
}

/** A set of pages, which finds the one that an address hangs off. */
export class PageNames<Page> {
  private readonly named = new Map<string, { page: Page; place: Place }>();

  /** Of two pages with one name, that with the shorter query keeps it. */
  add(page: Page, place: Place): this {
    for (const name of namesOf(place))
      if ((this.named.get(name)?.place.query.length ?? Infinity) > place.query.length)
        this.named.set(name, { page, place });
    return this;
  }

  hanging(place: Place): Hanging<Page> | undefined {
    if (place.segments.length > MOST_PARTS || place.query.length > MOST_PARTS) return undefined;
    return this.byQuery(place, false) ?? this.byPath(place) ?? this.byQuery(place, true);
  }

  /** A page's own query with more added, or else the page named in the query of another script. */
  private byQuery({ segments, query }: Place, isElsewhere: boolean): Hanging<Page> | undefined {
    const path = segments.join('/');
    for (const naming of subsetsOf(query)
      .sort((a, b) => b.length - a.length)
      .slice(0, -1)) {
      const byValue = isElsewhere && naming.length === 1 && naming[0]![1] && this.named.get(folded(naming[0]![1]));
      const owner = this.named.get(nameOfQuery(naming)) ?? byValue;
      if (!owner || (owner.place.segments.join('/') !== path) !== isElsewhere) continue;
      const kinds = kindsOfQuery(query.filter((pair) => !naming.includes(pair)));
      if (isElsewhere) kinds.push(`${general(path)}?${general(naming[0]![0])}=*`);
      if (kinds.length) return { page: owner.page, kinds };
    }
    return undefined;
  }

  private byPath({ segments, query }: Place): Hanging<Page> | undefined {
    const same = this.named.get(folded(segments.join('/')));
    if (same && query.length && !same.place.query.length) return { page: same.page, kinds: kindsOfQuery(query) };
    const path = segments.join('/');
    const starts = [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)];
    const ends = [path.length, ...[...path.matchAll(/\/|[.@~,:][^/.@~,:]*$/g)].map(({ index }) => index)];
    // `clay/history` hangs off `clay`, even where there is a page named `history`.
    ends.sort((a, b) => b - a);
    const spans = starts.flatMap((start) => ends.filter((end) => end > start).map((end) => [start, end] as const));
    for (const [start, end] of spans.slice(1)) {
      const owner = this.named.get(folded(path.slice(start, end)));
      if (owner && owner.page !== same?.page)
        return { page: owner.page, kinds: [`${general(path.slice(0, start))}*${general(path.slice(end))}`] };
    }
    return undefined;
  }
}

const globOf = memoize((text) => {
  const source = text
    .replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('#', NUMBER);
  return new RegExp(`^${source}$`, 'su');
});

export function isOfKind({ segments, query }: Place, kind: string): boolean {
  const [path, ...pairs] = kind.split(/[?&]/);
  const hasPair = (pair: string) =>
    query.some(([name, value]) => globOf(pair).test(pair.includes('=') ? `${name}=${value}` : name));
  return globOf(path!).test(segments.join('/')) && pairs.every(hasPair);
}

/** For each kind, the pages that an address of that kind hangs off. */
export function ownersByKind<Page>(all: (Hanging<Page> | undefined)[]): Map<string, Set<Page>> {
  const owners = new Map<string, Set<Page>>();
  for (const { page, kinds } of all.filter((one) => !!one))
    for (const kind of kinds) owners.set(kind, (owners.get(kind) ?? new Set<Page>()).add(page));
  return owners;
}
