import { Look } from '../../../model/looks.ts';
import { hasClassFor } from '../../profiles.ts';
import { LONGEST } from '../../sizes.ts';
import { collapse, type Element, Holds, textOf } from '../../tree/element.ts';
import { hiddenBy, isUndrawn } from '../../tree/hidden-by.ts';
import { Trait, wordsOf } from '../../tree/traits.ts';
import { type Construct, emit } from '../reader.ts';
import { markOfShape } from './mark-shape.ts';

const [TICK, CROSS] = ['✓', '✗'];
const SIGN = /^[✓✔☑✅✗✘✕×❌●○–—]\ufe0f?$/u;
const NAMES: [mark: string, words: RegExp][] = [
  [
    CROSS,
    /\b(?:x|xmark|times|cross|close|cancel|clear|remove|ban|no|not|false|off|blank|unchecked|unsupported|unavailable)\b/,
  ],
  [TICK, /\b(?:check(?:mark|ed)?|marked|tick|done|ok|yes|true|supported|available|included)\b/],
  ['–', /\b(?:minus|dash)\b/],
];
const COLOURS: [mark: string, words: RegExp][] = [
  [CROSS, /\b(?:red|rose|danger|error)\b/],
  [TICK, /\b(?:green|emerald|success)\b/],
];
const NAMING = /^(?:class|href|xlink:href|src|name|icon|data-(?:icon|lucide|feather|testid|value|state|status))$/;

const isCell = ({ tag, role }: Element) => tag === 'td' || role === 'cell' || role === 'gridcell';

const isLigature = (element: Element) => hasClassFor('iconFont', element);

function stateOf(part: Element): string | undefined {
  if (part.looks & (Look.ticked | Look.crossed)) return part.looks & Look.ticked ? TICK : CROSS;
  if (part.tag === 'input' && /^(?:checkbox|radio)$/.test(part.attr('type') ?? ''))
    return part.attr('checked') === undefined ? CROSS : TICK;
  return { true: TICK, false: CROSS, mixed: '–' }[part.attr('aria-checked') ?? ''];
}

/** What a screen reader says, or the pointer shows. */
function labelOf(part: Element): string | undefined {
  if (part.tag === 'title' || part.traits & Trait.unseen) return textOf(part);
  return isCell(part) || part.tag === 'img' ? undefined : collapse(part.firstAttr('aria-label', 'title') ?? '');
}

/** Utilities such as `translate-x-1`, `not-prose` and `border-red` name no icon. */
const UTILITY = /(?:^|-)[xy]-(?:\d|auto|hidden|scroll)|(?:^|-)not?-(?!support|avail|includ|check)|^border-|^data:/;

/** The words of an icon's class, its file or its symbol. */
function namesOf(part: Element): string {
  const values = part.attributes.flatMap(({ name, value }) => (NAMING.test(name) ? value.split(/\s+/) : []));
  const names = values.filter((name) => !UTILITY.test(name));
  return wordsOf(
    [
      ...names.map((name) => name.replace(/\?[^#]*/, '').replace(/^.*[/#]/, '')),
      isLigature(part) ? textOf(part) : '',
    ].join(' '),
  );
}

const named = (table: typeof NAMES) => (part: Element) => table.find(([, words]) => words.test(namesOf(part)))?.[0];

/** A page may hide a checkbox and draw its own, or hide the words that it has for screen readers. */
const isShown = (part: Element) => part.tag === 'input' || part.traits & Trait.unseen || !isUndrawn(part);

const shownParts = (part: Element): Element[] => [part, ...part.elements.filter(isShown).flatMap(shownParts)];

/** From the surest evidence to the weakest. */
const EVIDENCE = [stateOf, labelOf, named(NAMES), markOfShape, named(COLOURS)];

/** A cell that shows no words, only a tick, a cross or a box, says which. */
export const cellMark: Construct = (cell, out) => {
  if (cell.length > LONGEST.label || !isCell(cell) || cell.hasOwnText || cell.links || hiddenBy(cell)) return false;
  const shown = textOf(cell, (part) => !!(part.traits & Trait.unseen) || isLigature(part));
  if (shown) return SIGN.test(shown) && emit(out, [shown]);
  const parts = shownParts(cell);
  const isButton = (part: Element) => part.tag === 'button' && !stateOf(part);
  const isPicture = (part: Element) => part.tag === 'img' && (part.firstAttr('alt') || !named(NAMES)(part));
  if (parts.some(isButton) || (cell.holds & Holds.image && parts.some(isPicture))) return false;
  for (const read of EVIDENCE) {
    // The innermost part is the icon, and those around it may be named for the column.
    const mark = parts.map(read).findLast(Boolean);
    if (mark) return emit(out, [mark]);
  }
  return false;
};
