import { Look } from '../../../model/looks.ts';
import { type Element, Holds, rawText, textAfter } from '../../tree/element.ts';
import { Trait } from '../../tree/traits.ts';

/** Six digits, or five and a colon. */
export const LONGEST_NUMBER = 6;
const LONGEST_GUTTER = 50_000;
/** What Pygments, highlight.js, Prism, Pandoc, GitHub and Monaco call a number or a key that is a part of the code. */
const NUMBER_TOKEN = /^(?:m[ifhob]?|il|nt|dv|fl|lit|pl-\w+|mtk\d+|hljs-(?!ln|line)\w+|token .*|.*constant.*)$/;

const SIGN_OF_CODE = /[=;{}<>$"]|\w[([]|:$/;

const numberIn = (element: Element) => Number(/^\s*(\d+)\s*[.:|]?\s*$/.exec(rawText(element))?.[1]);

/** Whether the numbers go up by one, from whichever is first. */
export const countsUp = (numbers: number[]): boolean => numbers.every((number, at) => number === numbers[0]! + at);

/** Line numbers, told from code by their markup and by being nothing but numbers. */
export function isGutter(element: Element): boolean {
  const isShort = element.length <= LONGEST_NUMBER;
  const marked =
    element.traits & Trait.gutter ||
    (isShort &&
      element.length > 0 &&
      element.attr('data-line-number') === rawText(element).trim() &&
      element.parent!.length > element.length &&
      !(element.traits & Trait.line)) ||
    (isShort && element.looks & Look.unselectable && /\d/.test(rawText(element)));
  return !!marked && element.length < LONGEST_GUTTER && /^[\d\s.:|]*$/.test(rawText(element));
}

export const isNumber = (element: Element): boolean =>
  element.length <= LONGEST_NUMBER && element.hasOwnText && numberIn(element) >= 0;

const standsApart = (number: Element) =>
  !!(number.looks & (Look.gapAfter | Look.block) || number.holds & Holds.block || number.parent!.looks & Look.row);

/** A highlighter colours a number of the code, and leaves what parts it from the next word in the text. */
function isToken(number: Element): boolean {
  if (standsApart(number)) return false;
  const isColoured = number.className
    ? NUMBER_TOKEN.test(number.className)
    : number.tag === 'span' && /^(?:\s*(?:color|--[\w-]+):[^;]*;?)+$/.test(number.attr('style') ?? '');
  const rest = textAfter(number) || rawText(number.parent!).trimStart().slice(rawText(number).trim().length);
  // "1. " begins an item of a list.
  return isColoured ? !/^\p{L}/u.test(rest) : rawText(number).endsWith('.') && rest.startsWith(' ');
}

/**
 * Of the numbers that begin lines, those that number them: they are of one make and count upward. Whether each line has
 * one shows only once they are taken out.
 */
export function numbersOfLines(leads: Element[]): Element[] {
  const [first] = leads;
  const isAlike = ({ tag, className }: Element) =>
    tag === first!.tag && className.split(' ')[0] === first!.className.split(' ')[0];
  const numbers = leads.filter(isAlike);
  return numbers.length > 1 && countsUp(numbers.map(numberIn)) && !numbers.every(isToken) ? numbers : [];
}

/**
 * Whether the lines need the numbers that begin them, as the keys of a mapping or a list of exit codes do. Without them,
 * each would begin with a separator, or be words with no sign of code.
 */
export function areData(numbers: Element[], rests: string[]): boolean {
  const first = numbers[0]!;
  if (standsApart(first) || first.tag === 'a') return false;
  if (rests.every((rest) => /^\s*(?:[:,;=→]|->)/.test(rest))) return true;
  const isUsualGutter = numberIn(first) === 1 && first.className;
  return !isUsualGutter && rests.every((rest) => /^\s+\p{L}/u.test(rest) && !SIGN_OF_CODE.test(rest));
}

/** A column that holds nothing but a number for each of so many lines. Its items may have no space between them. */
export function isColumnFor(column: Element, lines: number): boolean {
  const digits = rawText(column).replace(/\s/g, '');
  const from = (first: number) => Array.from({ length: lines }, (_none, at) => first + at).join('');
  const firsts = Array.from({ length: LONGEST_NUMBER }, (_none, at) => Number(digits.slice(0, at + 1)));
  return lines > 1 && firsts.some((first) => from(first) === digits);
}
