import type { Inline } from '../../markdown/content.ts';
import { Look } from '../../model/looks.ts';
import { BLOCK_TAGS, type Child, closest, type Element, rawText } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';

const isPart = ({ tag, className }: Element) =>
  tag === 'a' || tag === 'button' || tag === 'label' || (!!className && /^(?:span|code|small|strong|time)$/.test(tag));

/** Of scripts that part their words by spaces. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]`;
const ENDS_IN_WORD = new RegExp(String.raw`${LETTER}(?:${LETTER}|[\d_])+[)\]?]?$`, 'u');
const BEGINS_WITH_WORD = new RegExp(`^${LETTER}{2}`, 'u');
/** A line this short that is no paragraph is a row of labels, not a sentence. */
const LONGEST_ROW = 120;

const textAt = (child: Child) => (typeof child === 'string' ? child : rawText(child));

/** Two words would run into one, and one is a box of its own in a row such as "id", "string", "required". */
function gluesWords(left: Child, right: Element): boolean {
  const isBox = (part: Child) => typeof part !== 'string' && (isPart(part) || /^(?:code|small|em|i)$/.test(part.tag));
  if (right.length < 2 || right.length > LONGEST_ROW || !(isBox(right) || (isBox(left) && right.tag === 'span')))
    return false;
  if (typeof left === 'string' && (left.endsWith(' ') || !right.className)) return false;
  const line = closest(right.parent, ({ tag }) => BLOCK_TAGS.has(tag), 6);
  if (!line || (line.tag === 'p' && line.hasOwnText) || right.parent!.prose > LONGEST_ROW) return false;
  // A search marks what it found, and an editor cuts runs of like spans anywhere.
  const isCut = (part: Child) => typeof part !== 'string' && /highlight|mark|match|caps/i.test(part.className);
  if (
    isCut(left) ||
    isCut(right) ||
    (typeof left !== 'string' && left.className === right.className && left.tag === right.tag)
  )
    return false;
  return ENDS_IN_WORD.test(textAt(left).slice(-40)) && BEGINS_WITH_WORD.test(rawText(right));
}

/**
 * Whether a style sheet puts a gap between two neighbours that have no space between them: a badge after a name, or
 * the parts of a row. Without one, "limit", "number" and "required" would come out as one word.
 */
export function standApart(left: Child, right: Child): boolean {
  if (typeof right === 'string')
    return typeof left !== 'string' && !!left.length && hasGapAfter(left) && /^[\p{L}\p{N}]{2}/u.test(right);
  const parent = right.parent;
  if (!right.length || !parent) return false;
  if (right.traits & Trait.badge || (hasGapBefore(right) && !/[\s([{"“‘]$/.test(textAt(left)))) return true;
  if (typeof left === 'string') return gluesWords(left, right);
  if (!left.length) return false;
  if (hasGapAfter(left) || parent.looks & Look.row) return true;
  if (parent.tag === 'button') return !parent.hasOwnText;
  const isBox = parent.tag === 'a' || (BLOCK_TAGS.has(parent.tag) && parent.tag !== 'p');
  const areParts = isPart(left) && isPart(right) && left.length > 2 && right.length > 2;
  return (isBox && areParts && parent.children.length < 12 && !parent.hasOwnText) || gluesWords(left, right);
}

/** Themes give these a little room, also inside a word. */
const SET_IN_TEXT = /^(?:code|var|kbd|samp|tt|sub|sup)$/;

const hasGapBefore = ({ looks, tag }: Element) => looks & (Look.gapBefore | Look.block) && !SET_IN_TEXT.test(tag);

const hasGapAfter = ({ looks, traits, tag }: Element) =>
  !!(traits & Trait.badge || (looks & (Look.gapAfter | Look.block) && !SET_IN_TEXT.test(tag)));

/** A span that stands in for a paragraph, which generators use where a real one could not be nested. */
export const isShownAsBlock = (element: Element): boolean =>
  element.tag === 'span' &&
  (element.attr('data-as') === 'p' ||
    (!!(element.looks & Look.block) && element.length > 0 && !(element.parent!.looks & Look.row)));

/** Whether a browser shows the line ends in the element's own text. */
export const keepsLineEnds = (element: Element): boolean => !!(element.looks & Look.keepsLines);

export const withBreaks = (text: string): Inline[] =>
  text.split('\n').flatMap((line, at): Inline[] => (at ? [{ type: 'break' }, line] : [line]));
