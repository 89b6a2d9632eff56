// A file does not hold the numbers of its lists and headings. Word counts them as it shows the page.
import { getOrCreate } from '../../base/maps.ts';
import type { Marker } from '../flow.ts';
import { numeral } from '../numerals.ts';
import type { Xml } from '../xml.ts';
import type { Styles } from './styles.ts';

const LEVELS = 9;

export interface Numbered {
  level: number;
  /** The paragraph properties of its level. */
  properties: Xml | undefined;
  /** Undefined where nothing is shown, as for an item's second paragraph. */
  marker?: Marker;
  /** The number as it is shown. Empty for a bullet. */
  shown: string;
}

const atLevel = (elements: Xml[] | undefined, level: number) => elements?.find((one) => one.number('ilvl') === level);

export class Numbering {
  readonly #lists: Map<string | undefined, Xml>;
  readonly #schemes: Map<string | undefined, Xml>;
  readonly #styles: Styles;
  /** Lists of one scheme count on from each other, unless one says where it starts. */
  readonly #counts = new Map<Xml | undefined, number[]>();
  readonly #begun = new Set<Xml>();

  constructor(root: Xml, styles: Styles) {
    this.#lists = new Map(root.all('num').map((list) => [list.attr('numId'), list]));
    this.#schemes = new Map(root.all('abstractNum').map((scheme) => [scheme.attr('abstractNumId'), scheme]));
    this.#styles = styles;
  }

  #schemeOf(list: Xml): Xml | undefined {
    const own = this.#schemes.get(list.value('abstractNumId'));
    const linked = this.#styles.chain(own?.value('numStyleLink'))[0]?.value('pPr', 'numPr', 'numId');
    return linked ? this.#schemes.get(this.#lists.get(linked)?.value('abstractNumId')) : own;
  }

  /** Counts the next paragraph of a list. Without a level of its own, it has the one that names its style. */
  next(id: string | undefined, stated: number | undefined, style: string | undefined): Numbered | undefined {
    const list = id === undefined || id === '0' ? undefined : this.#lists.get(id);
    if (!list) return undefined;
    const scheme = this.#schemeOf(list);
    const [levels, overrides] = [scheme?.all('lvl'), list.all('lvlOverride')];
    const level = stated ?? levels?.find((one) => style && one.value('pStyle') === style)?.number('ilvl') ?? 0;
    const definitionOf = (at: number) => atLevel(overrides, at)?.child('lvl') ?? atLevel(levels, at);
    const startOf = (at: number) => definitionOf(at)?.child('start')?.number('val') ?? 1;
    const definition = definitionOf(level);
    if (!definition || !Number.isInteger(level) || level < 0 || level >= LEVELS) return undefined;

    const counts = getOrCreate(this.#counts, scheme, () => []);
    const override = atLevel(overrides, level);
    const restart = override && !this.#begun.has(override) ? override.child('startOverride')?.number('val') : undefined;
    if (override) this.#begun.add(override);
    const number = (counts[level] = restart ?? (counts[level] ?? startOf(level) - 1) + 1);
    for (let at = 0; at < level; at++) counts[at] ??= startOf(at);
    for (let at = level + 1; at < LEVELS; at++) if (definitionOf(at)?.value('lvlRestart') !== '0') delete counts[at];

    const [pattern, properties] = [definition.value('lvlText')?.trim() ?? '', definition.child('pPr')];
    if (definition.value('numFmt') === 'bullet') {
      // F020 is the space of a symbol font.
      const isShown = pattern.replace('\uf020', '') || definition.child('lvlPicBulletId');
      return { level, properties, marker: isShown ? {} : undefined, shown: '' };
    }
    const shown = pattern.replace(/%(\d)/g, (_place, digit: string) => {
      const at = Number(digit) - 1;
      const format = definition.switch('isLgl') ? '' : (definitionOf(at)?.value('numFmt') ?? '');
      return format === 'none' ? '' : numeral(counts[at] ?? startOf(at), format);
    });
    const marker = shown.replace(/[.)]$/, '') === String(number) && number >= 0 ? { number } : { label: shown };
    return { level, properties, marker: shown ? marker : undefined, shown };
  }
}
