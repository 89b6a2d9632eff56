import { shortHash } from '../../base/hash.ts';
import { getOrCreate } from '../../base/maps.ts';
import { textOf, wordsIn, wordsInAddress } from '../../markdown/words.ts';
import { InertParameters } from './parameters.ts';

/** After so many pages with one text, none of which led to another text, their links into a series are not followed. */
const SAME_TEXT = 20;
/** How many pages of one series may in a row bring neither a new word nor a new link. */
const MOST_WITHOUT_NEWS = 40;
/** At the depth limit fewer suffice, or a calendar would leave the corpus incomplete. */
const MOST_STALE_AT_LIMIT = 10;
const MOST_WORDS = 50_000;
const GROWING_PATHS = 'paths that repeat a name';

const pathOf = (key: string): string => key.replace(/\?.*/, '');
/** The key with `*` for each folder that has a long random name, which could be a token. */
const plainOf = (key: string): string => key.replace(/\/(?=[a-z]*\d)[a-z\d]{10,}(?=\/)/gi, '/*');

function repeatsItself(key: string, times: number): boolean {
  const segments = pathOf(key).split('/').filter(Boolean).slice(1);
  return segments.some((name) => segments.filter((other) => other === name).length >= times);
}

/** Names the series that an address is part of: the queries of one path, paths that differ in a number or date, or that grow. */
function seriesOf(key: string): string | undefined {
  if (key.includes('?')) return `${pathOf(key)}?`;
  const series = key.replace(/(?<=\/)-?\d[\d-]*(?=\/|\.\w+$|$)/g, '#');
  if (series !== key) return series;
  return repeatsItself(key, 2) ? GROWING_PATHS : undefined;
}

/** The page that has a link. */
export type Referrer = { key: string; url: string; depth: number; textHash?: string };

interface Series {
  seen: Set<string>;
  /** How many pages in a row have brought no new word. */
  stale: number;
  /** How many in a row have brought no new link either. */
  pagesWithoutNews: number;
}

/** Notices where a site makes up addresses without end: calendars, filters, paths that grow, tokens in paths. */
export class Traps {
  readonly parameters = new InertParameters();
  private readonly texts = new Map<string, { first: string; pagesWithoutNews: number }>();
  /** For a URL that a repeated text led to, that text's hash. */
  private readonly ledToBy = new Map<string, string>();
  private readonly plainAddresses = new Set<string>();
  private readonly series = new Map<string, Series>();

  /** Only a page of a series is asked for its Markdown. */
  async note(key: string, textHash: string, markdown: () => Promise<string>): Promise<void> {
    const series = seriesOf(key);
    if (series) this.noteInSeries(series, key, textOf({ markdown: await markdown() }));
    const referrer = !this.texts.has(textHash) && this.texts.get(this.ledToBy.get(key) ?? '');
    if (referrer) referrer.pagesWithoutNews = 0;
    getOrCreate(this.texts, textHash, () => ({ first: key, pagesWithoutNews: 0 })).pagesWithoutNews++;
    this.plainAddresses.add(plainOf(key));
    this.parameters.notePage(key, textHash);
  }

  /** A list that leads to a page not met before has brought something new, unless that page's own series is stale. */
  noteNewLink(target: string, from: Referrer): void {
    if (from.textHash && this.texts.get(from.textHash)?.first !== from.key) this.ledToBy.set(target, from.textHash);
    const [own, other] = [seriesOf(from.key), seriesOf(target)];
    const state = own && own !== other && this.series.get(own);
    if (state && (this.series.get(other ?? '')?.stale ?? 0) < MOST_WITHOUT_NEWS) state.pagesWithoutNews = 0;
  }

  leadsIntoTrap(target: string, from: Referrer, isTooDeep: boolean): boolean {
    if (repeatsItself(target, 5)) return true;
    const series = seriesOf(target);
    const state = series && series === seriesOf(from.key) ? this.series.get(series) : undefined;
    if (state && (isTooDeep ? state.stale >= MOST_STALE_AT_LIMIT : state.pagesWithoutNews >= MOST_WITHOUT_NEWS))
      return true;
    const text = this.texts.get(from.textHash ?? '');
    // The first page with a text repeats nothing, however many copies were loaded beside it.
    if (!text || text.first === from.key) return false;
    // A folder name that changed nothing here is most likely a token that the site adds to every link.
    const haveTokens = [from.key, target].every((key) => plainOf(key) !== key);
    if (haveTokens && this.plainAddresses.has(plainOf(target))) return true;
    return text.pagesWithoutNews >= (series ? SAME_TEXT : 3 * SAME_TEXT);
  }

  /** In a series of queries a page is new if it has a new word, and in one of paths if its text is. Numbers do not count. */
  private noteInSeries(series: string, key: string, text: string): void {
    const state = getOrCreate(this.series, series, () => ({ seen: new Set<string>(), stale: 0, pagesWithoutNews: 0 }));
    const known = state.seen.size;
    if (known >= MOST_WORDS) return;
    const echoes = new Set(wordsInAddress(key));
    const words = wordsIn(text).filter((word) => /\p{L}/u.test(word) && !echoes.has(word));
    for (const mark of series.endsWith('?') ? words : [shortHash(words.join(' '))]) state.seen.add(mark);
    const isNew = state.seen.size > known;
    state.stale = isNew ? 0 : state.stale + 1;
    state.pagesWithoutNews = isNew ? 0 : state.pagesWithoutNews + 1;
  }
}
