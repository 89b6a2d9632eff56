import { shortHash } from '../../base/hash.ts';
import { wordsIn, wordsInAddress } from '../../markdown/words.ts';
import { textOf } from '../../read/reply.ts';
import { InertParameters } from './inert-parameters.ts';

/** How often a text may recur before the links that lead to more of it are left alone. */
const SAME_TEXT = 3;
const SAME_TEXT_ANYWHERE = 60;
/** How many pages of one series may in a row bring nothing new. */
const BARREN_PAGES = 40;
/** At the depth limit fewer suffice, or a calendar would leave the corpus incomplete. */
const BARREN_AT_LIMIT = 10;
const MOST_WORDS = 50_000;
const GROWING_PATHS = 'paths that repeat a name';

const pathOf = (key: string): string => key.replace(/\?.*/, '');
const shapeOf = (key: string): string => pathOf(key).replace(/\d+/g, '0');
/** Less all that could be a token: the query, and folders with a long random name. */
const plainOf = (key: string): string => pathOf(key).replace(/\/(?=[a-z]*\d)[a-z\d]{10,}(?=\/)/gi, '/*');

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

/** Notices where a site makes up addresses without end: calendars, filters, paths that grow, tokens in links. */
export class Traps {
  private readonly texts = new Map<string, { first: string; times: number }>();
  private readonly plainAddresses = new Set<string>();
  private readonly series = new Map<string, { seen: Set<string>; barren: number }>();
  private readonly tokens = new InertParameters();

  /** Returns how many pages have had this text, this one included. Only a page of a series is asked for its Markdown. */
  async note(key: string, textHash: string, markdown: () => Promise<string>): Promise<number> {
    const series = seriesOf(key);
    if (series) this.noteInSeries(series, key, textOf({ markdown: await markdown() }));
    const text = this.texts.get(textHash) ?? { first: key, times: 0 };
    this.texts.set(textHash, text);
    this.plainAddresses.add(plainOf(key));
    this.tokens.note(key, textHash);
    return ++text.times;
  }

  /** A list that leads to an ordinary page not met before has brought something new, whatever its words. */
  noteNewLink(target: string, from: string): void {
    const state = seriesOf(target) ? undefined : this.series.get(seriesOf(from) ?? '');
    if (state) state.barren = 0;
  }

  /** The page already read that `key` repeats, but for a token in its query. */
  pageRepeatedBy(key: string): string | undefined {
    return this.tokens.pageRepeatedBy(key);
  }

  leadsIntoTrap(target: string, from: { key: string; textHash?: string }, isTooDeep: boolean): boolean {
    if (repeatsItself(target, 5)) return true;
    const series = seriesOf(target);
    const barren = series && series === seriesOf(from.key) ? (this.series.get(series)?.barren ?? 0) : 0;
    if (barren >= (isTooDeep ? BARREN_AT_LIMIT : BARREN_PAGES)) return true;
    const text = this.texts.get(from.textHash ?? '');
    // The first page with a text repeats nothing, however many copies were loaded beside it.
    if (!text || text.first === from.key) return false;
    // What changed nothing here is most likely a token that the site adds to every link.
    const haveTokens = [from.key, target].every((key) => plainOf(key) !== key);
    if (haveTokens && this.plainAddresses.has(plainOf(target))) return true;
    if (text.times < SAME_TEXT) return false;
    return text.times >= SAME_TEXT_ANYWHERE || shapeOf(target) === shapeOf(from.key) || repeatsItself(target, 2);
  }

  /** A query is new when it brings a new word, and a path when its words differ. Numbers and the address itself are no words. */
  private noteInSeries(series: string, key: string, text: string): void {
    const state = this.series.get(series) ?? { seen: new Set<string>(), barren: 0 };
    this.series.set(series, state);
    const known = state.seen.size;
    if (known >= MOST_WORDS) return;
    const echoes = new Set(wordsInAddress(key));
    const words = wordsIn(text).filter((word) => /\p{L}/u.test(word) && !echoes.has(word));
    for (const mark of series.endsWith('?') ? words : [shortHash(words.join(' '))]) state.seen.add(mark);
    state.barren = state.seen.size > known ? 0 : state.barren + 1;
  }
}
