// Numbered marks that point from a line of code to a note below it. They are no code: after a backslash, one would
// break the command.
import type { Block } from '../../../markdown/content.ts';
import { LONGEST } from '../../sizes.ts';
import { type Element, rawText } from '../../tree/element.ts';
import { paragraphOf } from '../inline-flow.ts';

/** Stands for a mark until the lines are known. Chrome would refuse the script if this were a noncharacter. */
const PLACE = '\uf8fe';
const NAMED = /\b(?:conum|callout|co|(?:code-)?annotation\S*|marker)\b/;
const CIRCLED_ONES = [...'①❶➀➊'].map((one) => one.charCodeAt(0));
const CIRCLED_IN_A_ROW = 10;

function circledNumber(text: string): number | undefined {
  const steps = text.length === 1 ? CIRCLED_ONES.map((one) => text.charCodeAt(0) - one) : [];
  const step = steps.find((one) => one >= 0 && one < CIRCLED_IN_A_ROW);
  return step === undefined ? undefined : step + 1;
}

/** What stands in for the element if it may be a mark: a circled number, or a number that is set off from the code. */
export function markFor(element: Element): string | undefined {
  const { tag, length, className } = element;
  if (length > LONGEST.mark || (!length && tag !== 'img' && !element.attr('data-value'))) return undefined;
  const isSetOff = /^(?:b|strong|i|em|sup|img)$/.test(tag) || element.localLinks || NAMED.test(className);
  if (!isSetOff && length > 1) return undefined;
  const text = length ? rawText(element).trim() : (element.firstAttr('alt', 'data-value') ?? '');
  const [, bracket, digits] = /^([(<[]?)(\d\d?)[)>\]]?$/.exec(text) ?? [];
  const isPlain = !bracket && /^(?:b|strong|i|em)$/.test(tag) && !NAMED.test(className);
  const number = circledNumber(text) ?? (isSetOff && !isPlain ? digits : undefined);
  return number ? `${PLACE}${number}${PLACE}${length ? rawText(element) : ''}${PLACE}` : undefined;
}

const MARK = /\uf8fe(\d+)\uf8fe([^\uf8fe]*)\uf8fe/g;
const MARKS_AT_END = /[ \t]((?:[ \t]*\uf8fe\d+\uf8fe[^\uf8fe]*\uf8fe)+)[ \t]*$/;
const IN_COMMENT = /(?:^|\s)(?:#|\/\/|--|;+|%)\s*$/;

/** Takes the marks off the ends of lines, and says below the code where they were. One inside a comment does no harm. */
export function settleMarks(marked: string): { text: string; places: Block[] } {
  if (!marked.includes(PLACE)) return { text: marked, places: [] };
  const places: string[] = [];
  const lines = marked.split('\n').map((line, at) => {
    const end = line.includes(PLACE) ? MARKS_AT_END.exec(line) : null;
    const code = (end ? line.slice(0, end.index) : line).replace(MARK, '$2');
    if (!end) return code;
    const numbers = [...new Set(Array.from(end[1]!.matchAll(MARK), ([, number]) => `(${number})`))].join(' ');
    if (!code.trim() || IN_COMMENT.test(code)) return `${code} ${numbers}`;
    places.push(`${numbers} is at line ${at + 1}`);
    return code.trimEnd();
  });
  return { text: lines.join('\n'), places: paragraphOf(places.length ? [`Mark ${places.join(', ')}.`] : []) };
}
