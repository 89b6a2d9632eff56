// Which entries of a run are in doubt, and which page can settle that. These are functions of the entries alone.
import { groupBy } from '../../base/maps.ts';
import { sortedBy } from '../../base/order.ts';
import { documentOf } from '../../formats/index.ts';
import { type Entry, pageOf, reasonOf } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { isTransient } from '../../model/problem.ts';
import { looseKey } from '../../url/identity.ts';
import type { THRESHOLDS } from './thresholds.ts';

/**
 * `closed` by a wall or a redirect, `missing` by a "not found" page, `lost` by a 404 for a stored page, `failed` as in
 * an outage. A `suspect` page repeats another or shows a form. A `thin` one is only short, as a lone wall would be.
 */
export type Doubt = Entry & { why: keyof typeof THRESHOLDS.doubts };

const hostOf = ({ key }: { key: string }): string => key.slice(0, key.indexOf('/'));

/** Only a web page can be a wall, or be read again. */
const webPagesIn = (entries: Entry[]): PageRecord[] =>
  entries.map(pageOf).filter((page): page is PageRecord => !!page?.textHash && !page.partOf && !documentOf(page));

/** `run/` and `run/index.html` count as one. */
const areSeveral = (pages: { key: string }[]): boolean =>
  pages.length > 1 && pages.some(({ key }) => looseKey(key) !== looseKey(pages[0]!.key));

export function doubtsIn(entries: Entry[], previous: { get(key: string): PageRecord | undefined }): Doubt[] {
  const pages = webPagesIn(entries);
  const changed = pages.filter(({ key, textHash }) => previous.get(key)?.textHash !== textHash);
  const byText = groupBy(changed, ({ textHash }) => textHash);
  // A wall that shows a request number repeats only its title.
  const byTitle = groupBy(changed, ({ title, thin, form }) => (thin || form ? title : undefined));
  const withoutPassword = new Set(pages.filter((page) => !page.passwordField).map(hostOf));
  const isSuspect = (page: PageRecord) =>
    areSeveral(byText.get(page.textHash!)!) ||
    ((page.thin || page.form) && areSeveral(byTitle.get(page.title)!)) ||
    (page.thin && page.form) ||
    (page.passwordField && withoutPassword.has(hostOf(page)));
  const doubted = changed.filter((page) => page.thin || isSuspect(page));
  const ofPages = new Map(doubted.map((page) => [page.key, isSuspect(page) ? 'suspect' : 'thin'] as const));

  function whyOf(entry: Entry): Doubt['why'] | undefined {
    const reason = reasonOf(entry);
    if (!reason) return ofPages.get(entry.outcome.state === 'alias' ? entry.outcome.of : entry.key);
    if (['login', 'forbidden', 'redirected-away'].includes(reason)) return 'closed';
    if (reason === 'not-found') return previous.get(entry.key) && 'lost';
    return reason === 'soft-404' ? 'missing' : isTransient({ reason }) ? 'failed' : undefined;
  }
  const doubts = entries.filter(whyOf).map((entry) => ({ ...entry, why: whyOf(entry)! }));
  return sortedBy(doubts, ({ key }) => key);
}

/**
 * Without the short pages that the site has itself cleared. Once more full pages have arrived after one than can be
 * under way together, one of them was asked for later, so no wall had come up.
 */
export function withoutCleared(doubts: Doubt[], entries: Entry[], underWay: number): Doubt[] {
  const full = groupBy(webPagesIn(entries), (page) => (page.thin ? undefined : hostOf(page)));
  const timesOf = (pages: PageRecord[]) => pages.map((page) => page.fetchedAt).sort();
  const clearedUntil = new Map([...full].map(([host, pages]) => [host, timesOf(pages).at(-underWay)]));
  const isCleared = (page?: PageRecord) => !!page && page.fetchedAt < (clearedUntil.get(hostOf(page)) ?? '');
  return doubts.filter((doubt) => doubt.why !== 'thin' || !isCleared(pageOf(doubt)));
}

/** The short pages and forms that share a title. Each such group may be a wall that has since gone. */
export function lookalikesIn(doubts: Doubt[]): PageRecord[][] {
  const pages = doubts.flatMap((doubt) => (doubt.why === 'suspect' && pageOf(doubt)) || []);
  return [...groupBy(pages, ({ thin, form, title }) => (thin || form ? title : undefined)).values()].filter(areSeveral);
}

export const byHost = (doubts: Doubt[]): Doubt[][] => [...groupBy(doubts, hostOf).values()];

/** A good page beside the first of one host's doubts. The start page comes late, as it may be public or cached. */
export function witnessFor(doubts: Doubt[], entries: Entry[]): PageRecord | undefined {
  const first = doubts.find(({ why }) => why !== 'thin') ?? doubts[0]!;
  const untrusted = new Set(doubts.flatMap(({ key, why }) => (why === 'suspect' || key === first.key ? key : [])));
  const own = sortedBy(entries, ({ key }) => key).filter(
    (one) => hostOf(one) === hostOf(first) && !untrusted.has(one.key),
  );
  const [inner, all] = [own.filter(({ depth }) => depth > 1), own].map(webPagesIn);
  const isFull = (page: PageRecord) => !page.thin;
  const best = [inner!.filter(isFull), all!.filter(isFull), all!].find((pages) => pages.length);
  return best?.findLast(({ key }) => key < first.key) ?? best?.[0];
}
