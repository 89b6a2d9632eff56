import { memoize } from '../../base/memoize.ts';
import { Look } from '../../model/looks.ts';
import { BLOCK_TAGS, type Element } from '../tree/element.ts';
import type { StyleRule } from './read-sheet.ts';

/** An element is tried against no more rules than this, whatever the page's sheets hold. */
const MOST_CANDIDATES = 200;
/** A site's pages have a few combinations of sheets between them. */
const MOST_REMEMBERED = 8;

const keysOf = (tag: string, className: string) => [tag, ...className.split(/\s+/).map((name) => `.${name}`)];

/** The rules of a page's sheets, by what an element needs in order to match them. */
export class Cascade {
  static readonly #recent: Cascade[] = [];
  readonly #byKey = new Map<string, [rule: StyleRule, order: number][]>();
  readonly #ids: Set<string>;
  readonly #byTag = new Map<string, (className: string) => StyleRule[]>();

  static of(sheets: StyleRule[][]): Cascade {
    const used = sheets.filter(({ length }) => length);
    const isSame = ({ sheets }: Cascade) =>
      sheets.length === used.length && sheets.every((one, at) => one === used[at]);
    const known = Cascade.#recent.find(isSame);
    if (known) return known;
    Cascade.#recent.unshift(new Cascade(used));
    Cascade.#recent.splice(MOST_REMEMBERED);
    return Cascade.#recent[0]!;
  }

  private constructor(private readonly sheets: StyleRule[][]) {
    sheets.flat().forEach((rule, order) => {
      for (const key of rule.keys)
        if (!this.#byKey.get(key)?.push([rule, order])) this.#byKey.set(key, [[rule, order]]);
    });
    this.#ids = new Set([...this.#byKey.keys()].flatMap((key) => (key[0] === '#' ? key.slice(1) : [])));
  }

  get isEmpty(): boolean {
    return !this.#byKey.size;
  }

  /** The rules that may apply to the element, the weakest first. */
  candidatesFor({ tag, className, id }: Element): StyleRule[] {
    if (id && this.#ids.has(id)) return this.#ranked([...keysOf(tag, className), `#${id}`]);
    let byClass = this.#byTag.get(tag);
    if (!byClass) this.#byTag.set(tag, (byClass = memoize((names) => this.#ranked(keysOf(tag, names)))));
    return byClass(className);
  }

  /** The first key is the tag. A block stands apart whatever its margins, so rules that only set those are not tried. */
  #ranked(keys: string[]): StyleRule[] {
    const known = BLOCK_TAGS.has(keys[0]!) ? Look.gapBefore | Look.gapAfter : 0;
    return keys
      .flatMap((key) => this.#byKey.get(key) ?? [])
      .filter(([{ decided }]) => decided & ~known)
      .sort(([a, first], [b, second]) => a.rank - b.rank || first - second)
      .slice(-MOST_CANDIDATES)
      .map(([rule]) => rule);
  }
}
