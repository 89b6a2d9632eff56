// A pattern is what many addresses have in common once each one's parent page is taken out. `clay/history` and
// `glaze/history` have the parents `clay` and `glaze`, and the pattern `*/history`. Others are `edit/*`, `*?action=diff`
// and `*?rev=#`. A pattern is read below the scope. `*` stands for any text and `#` for a number. Users know it as a kind.
import { memoize } from '../base/memoize.ts';
import { withoutPageEnding } from './identity.ts';
import { segmentsBelow } from './scope.ts';

const NUMBER = '(?:\\d+|(?=[a-f]*\\d)[\\da-f]{7,})';
const EACH_NUMBER = new RegExp(`(?<![\\p{L}\\d])${NUMBER}(?![\\p{L}\\d])`, 'gu');
const MOST_PARTS = 7;

/** An address below a scope, decoded. */
export interface UrlParts {
  segments: string[];
  query: [name: string, value: string][];
}

export function urlPartsOf(url: string, scope: string): UrlParts | undefined {
  const segments = scope ? segmentsBelow(url, scope) : undefined;
  // Some wikis append `?action=edit` to an address that has a query already.
  return segments && { segments, query: [...new URLSearchParams(new URL(url).search.slice(1).replace(/[?;]/g, '&'))] };
}

const folded = (name: string): string => name.toLowerCase().replace(/[\s_+-]+/g, ' ');
const nameOfQuery = (query: UrlParts['query']): string =>
  `?${query
    .map(([, value]) => folded(value))
    .sort()
    .join('&')}`;
/** Makes a text part of a pattern. Users paste patterns into a shell, so quotes and spaces become `*` too. */
const general = (text: string): string => text.replace(/['\s\p{C}?&=#]/gu, '*').replace(EACH_NUMBER, '#');

/** The names by which another address can refer to a page: its path with or without an ending, its id, its query. */
function namesOf({ segments, query }: UrlParts): string[] {
  const path = folded(segments.join('/'));
  const ids = segments.filter(
    (segment, at) => /^\d{5,}$/.test(segment) || (/^\d+$/.test(segment) && at === segments.length - 2),
  );
  return [path, withoutPageEnding(path), ...ids, ...(query.length ? [nameOfQuery(query)] : [])];
}

const subsetsOf = <Item>(items: Item[]): Item[][] =>
  items.reduce<Item[][]>((subsets, item) => subsets.flatMap((subset) => [[...subset, item], subset]), [[]]);

const patternsOfQuery = (query: UrlParts['query']): string[] =>
  query.map(([name, value]) => `*?${general(name)}${value && `=${general(value)}`}`);

/** The pattern of an address that has no parent. */
export const patternOfOne = ({ segments, query }: UrlParts): string =>
  general(segments.join('/')) +
  patternsOfQuery(query)
    .map((pattern, at) => pattern.replace('*?', at ? '&' : '?'))
    .join('');

export interface Parent<Page> {
  page: Page;
  /** The patterns that the address fits, the narrowest first. */
  patterns: string[];
}

/** A set of pages, which finds an address's parent among them. */
export class PageNames<Page> {
  private readonly named = new Map<string, { page: Page; parts: UrlParts }>();

  /** Of two pages with one name, that with the shorter query keeps it. */
  add(page: Page, parts: UrlParts): this {
    for (const name of namesOf(parts))
      if ((this.named.get(name)?.parts.query.length ?? Infinity) > parts.query.length)
        this.named.set(name, { page, parts });
    return this;
  }

  parentOf(parts: UrlParts): Parent<Page> | undefined {
    if (parts.segments.length > MOST_PARTS || parts.query.length > MOST_PARTS) return undefined;
    return this.byQuery(parts, false) ?? this.byPath(parts) ?? this.byQuery(parts, true);
  }

  /** As `?id=clay&do=edit` has the parent `?id=clay`. With `isElsewhere`, as `edit.php?page=clay` has `clay`. */
  private byQuery({ segments, query }: UrlParts, isElsewhere: boolean): Parent<Page> | undefined {
    const path = segments.join('/');
    for (const naming of subsetsOf(query)
      .sort((a, b) => b.length - a.length)
      .slice(0, -1)) {
      const byValue = isElsewhere && naming.length === 1 && naming[0]![1] && this.named.get(folded(naming[0]![1]));
      const parentPage = this.named.get(nameOfQuery(naming)) ?? byValue;
      if (!parentPage || (parentPage.parts.segments.join('/') !== path) !== isElsewhere) continue;
      const patterns = patternsOfQuery(query.filter((pair) => !naming.includes(pair)));
      if (isElsewhere) patterns.push(`${general(path)}?${general(naming[0]![0])}=*`);
      if (patterns.length) return { page: parentPage.page, patterns };
    }
    return undefined;
  }

  private byPath({ segments, query }: UrlParts): Parent<Page> | undefined {
    const same = this.named.get(folded(segments.join('/')));
    if (same && query.length && !same.parts.query.length) return { page: same.page, patterns: patternsOfQuery(query) };
    const path = segments.join('/');
    const starts = [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)];
    const ends = [path.length, ...[...path.matchAll(/\/|[.@~,:][^/.@~,:]*$/g)].map(({ index }) => index)];
    // The parent of `clay/history` is `clay`, even where there is a page named `history`.
    ends.sort((a, b) => b - a);
    const spans = starts.flatMap((start) => ends.filter((end) => end > start).map((end) => [start, end] as const));
    for (const [start, end] of spans.slice(1)) {
      const parentPage = this.named.get(folded(path.slice(start, end)));
      if (parentPage && parentPage.page !== same?.page)
        return { page: parentPage.page, patterns: [`${general(path.slice(0, start))}*${general(path.slice(end))}`] };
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

export function fitsPattern({ segments, query }: UrlParts, pattern: string): boolean {
  const [path, ...pairs] = pattern.split(/[?&]/);
  const hasPair = (pair: string) =>
    query.some(([name, value]) => globOf(pair).test(pair.includes('=') ? `${name}=${value}` : name));
  return globOf(path!).test(segments.join('/')) && pairs.every(hasPair);
}

/** For each pattern, the parents of the addresses that have it. */
export function parentsByPattern<Page>(all: (Parent<Page> | undefined)[]): Map<string, Set<Page>> {
  const parentPages = new Map<string, Set<Page>>();
  for (const { page, patterns } of all.filter((one) => !!one))
    for (const pattern of patterns) parentPages.set(pattern, (parentPages.get(pattern) ?? new Set<Page>()).add(page));
  return parentPages;
}
