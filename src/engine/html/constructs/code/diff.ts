import { memoize } from '../../../base/memoize.ts';
import { Look } from '../../../model/looks.ts';
import { type Element, rawText } from '../../tree/element.ts';
import { wordsOf } from '../../tree/traits.ts';

type Sign = '+' | '-';

/** A run of the code's parts that is marked as added or removed. */
export interface Change {
  sign: Sign;
  /** A class such as `plus` may name a token, so only `ins`, `del` and struck text count within a line. */
  withinLine: boolean;
  /** One colour alone may be a highlight. Red and green together are a diff. */
  byColour?: true;
  from: number;
  to: number;
}

const signOfNames = memoize((names): Sign | '' => {
  const words = wordsOf(names);
  if (names === '-' || /\b(?:del|delet(?:ed?|ion)|remov(?:ed?|al)|minus|gd)\b/.test(words)) return '-';
  return names === '+' || /\b(?:ins|insert(?:ed|ion)?|add(?:ed|ition)?|plus|gi)\b/.test(words) ? '+' : '';
});

/** Some highlighters name a keyword after itself, as in `<span class="keyword delete">DELETE</span>`. */
const isNamedAfterItself = (token: Element, names: string) =>
  token.length < 8 && wordsOf(names).split(' ').includes(rawText(token).toLowerCase());

export function changeOf(element: Element): Pick<Change, 'sign' | 'withinLine' | 'byColour'> | undefined {
  const { tag, looks, attributes } = element;
  if (tag === 'ins') return { sign: '+', withinLine: true };
  if (looks & Look.struck) return { sign: '-', withinLine: true };
  if (looks & (Look.added | Look.removed)) return { sign: looks & Look.added ? '+' : '-', withinLine: false };
  for (const { name, value } of attributes) {
    if (name !== 'class' && !/^data-.*(?:diff|type|change|state|status|marker|added|removed)/.test(name)) continue;
    const sign = signOfNames(value === 'true' || !value ? name : value);
    if (sign && !isNamedAfterItself(element, value)) return { sign, withinLine: false };
  }
  if (!(looks & (Look.onRed | Look.onGreen))) return undefined;
  return { sign: looks & Look.onGreen ? '+' : '-', withinLine: true, byColour: true };
}

type Line = { text: string; changes: Change[] }[];

function linesOf(parts: string[], changes: Change[]): Line[] {
  const marks = parts.map((): Change[] => []);
  for (const change of changes) for (let at = change.from; at < change.to; at++) marks[at]!.push(change);
  const lines: Line[] = [[]];
  parts.forEach((part, at) =>
    part.split('\n').forEach((text, row, { length }) => {
      if (row) lines.push([]);
      if (text || row < length - 1) lines.at(-1)!.push({ text, changes: marks[at]! });
    }),
  );
  return lines;
}

const textOf = (line: Line) => line.map(({ text }) => text).join('');

/** One line of the diff for a line of the code, or two where words in it were replaced. */
function signed(line: Line): [sign: Sign | ' ', text: string][] {
  const words = line.filter(({ text }) => text.trim());
  const covers = (sign: Sign) =>
    (words.length ? words : line).every(({ changes }) => changes.some((change) => change.sign === sign));
  const whole = line.length ? (['-', '+'] as const).find(covers) : undefined;
  if (whole) return [[whole, textOf(line)]];
  const without = (sign: Sign) =>
    textOf(line.filter(({ changes }) => !changes.some((change) => change.withinLine && change.sign === sign)));
  if (without('-') === without('+')) return [[' ', textOf(line)]];
  return [
    ['-', without('+')],
    ['+', without('-')],
  ];
}

/** The code with a sign before each line. Undefined when no line is changed, or its text has the signs already. */
export function withSigns(parts: string[], marked: Change[]): string | undefined {
  const hasBothColours = new Set(marked.flatMap(({ byColour, sign }) => (byColour ? sign : []))).size > 1;
  const changes = marked.filter(({ byColour }) => !byColour || hasBothColours);
  const signedLines = linesOf(parts, changes).map(signed);
  // Where words are only ever inserted, `ins` marks what the reader fills in.
  const hasAddedLine = signedLines.some(([first]) => first![0] === '+');
  if (!hasAddedLine && changes.every(({ sign }) => sign === '+')) return undefined;
  const lines = signedLines.flat();
  const changed = lines.filter(([sign, text]) => sign !== ' ' && text.trim());
  // Items of a list in YAML begin with a minus too, and so do the lines around them.
  const isListed = lines.some(([sign, text]) => sign !== '-' && /^\s*- /.test(text));
  const hasSign = ([sign, text]: (typeof lines)[number]) =>
    sign === '-' ? (isListed ? /^[-<!−]/ : /^\s*[-<!−]/).test(text) : /^\s*[+>!]/.test(text);
  if (changed.every(hasSign)) return undefined;
  return lines.map(([sign, text]) => (sign === ' ' && !text ? '' : sign + text)).join('\n');
}
