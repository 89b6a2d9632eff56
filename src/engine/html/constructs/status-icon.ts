import {
  BLOCK_TAGS,
  closest,
  collapse,
  type Element,
  find,
  neighbour,
  squash,
  textAfter,
  textOf,
} from '../tree/element.ts';
import { hiddenBy, isUndrawn } from '../tree/hidden-by.ts';
import { Trait } from '../tree/traits.ts';
import { labelOf } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';

const STATUS =
  /\b(?:deprecated|obsolete|legacy|removed|experimental|non-?standard|unstable|unsafe|unsupported|nightly|beta|alpha|preview|required|read-?only)\b/i;
const LONGEST_NAME = 40;

const isUnseen = (element: Element) => !!(element.traits & Trait.unseen);

/** What an icon says to a screen reader, or under the pointer. */
function nameOf(icon: Element): string {
  const title = icon.tag === 'svg' && find(icon, ({ tag }) => tag === 'title');
  const label =
    icon.firstAttr('aria-label', 'title', 'data-tooltip', 'data-title') ?? (title ? title.children.join('') : '');
  return collapse((icon.length && find(icon, isUnseen) ? textOf(icon) : '') || label)
    .split(/[.:]\s|\.$/)[0]!
    .trim();
}

const showsNoWord = (icon: Element) =>
  !icon.length || (icon.length <= LONGEST_NAME && !/[\p{L}\p{N}]/u.test(textOf(icon, isUnseen)));

/** An icon that marks an entry as deprecated, or the like, becomes its name in brackets. */
export const statusIcon: Construct = (element, out) => {
  const { tag, role } = element;
  if (!/^(?:abbr|span|sup|i|svg|\w+-icon)$/.test(tag) || isUnseen(element) || element.links || !showsNoWord(element))
    return false;
  const name = nameOf(element) || (element.traits & Trait.icon && STATUS.exec(element.className)?.[0]) || '';
  if (!name || name.length > LONGEST_NAME || isUndrawn(element)) return false;
  const line = closest(element.parent, (outer) => BLOCK_TAGS.has(outer.tag) || outer.tag === 'button');
  if (!line || line.tag === 'button' || line.length === element.length) return false;
  // An icon that the page has named for what it shows may say anything. Others must name a status.
  const isPicture = role === 'img' || tag === 'abbr' || (tag === 'svg' && !!element.attr('aria-label'));
  const isNamedPicture = isPicture && !element.length && !hiddenBy(element);
  const isInEntry = /^(?:dt|td|li|p)$/.test(line.tag) && element.offset > line.offset;
  if (!STATUS.test(name) && !(isNamedPicture && isInEntry && !closest(element, ({ tag }) => tag === 'a'))) return false;
  const isSaid =
    line.length < 300 && squash(textOf(line, (inner) => inner === element || isUnseen(inner))).includes(squash(name));
  return !isSaid && emit(out, [` (${name})`, /^[,.;:)]/.test(textAfter(element)) ? '' : ' ']);
};

/** A sign on a sample that says under the pointer what is special about it, such as that it does not compile. */
export const remarkOnCode: Construct = (element, out) => {
  const remark = element.length < 3 && element.parent?.codeBlocks && element.firstAttr('title', 'aria-label');
  if (!remark || !/^[ⓘℹ⚠]/.test(textOf(element)) || !neighbour(element, 1)?.isCode) return false;
  return emit(out, labelOf([collapse(remark)]));
};
