import { cellsOf, lineOf } from './lines.ts';
import type { Line } from './model.ts';
import { isSymbolFont } from './symbols.ts';

/** The last are the private codes of the Symbol and Wingdings fonts. */
const BULLET = /^(?:[•◦▪▫■□●○‣⁃►▶➢✓\uf020-\uf0ff] ?|[-–∗*·] )/;
const NUMBER = /^\(?(\d{1,3})[.)] /;
const LETTER = /^\(?(?:[a-z]|[ivx]{2,4})[.)] /;

/** Wider than a space, in sizes of the font. */
const WIDE_GAP = 0.45;

/** Whether the text is a bullet or an item's number, and nothing else. */
export const isMarker = (text: string): boolean =>
  [BULLET, NUMBER, LETTER].some((pattern) => pattern.exec(`${text} `)?.[0].trim() === text);

export interface Marker {
  number?: number;
  /** Whether it could hardly be the start of a wrapped line. */
  isSure: boolean;
  isWholeCell: boolean;
  /** The line without it. A letter stays, since Markdown's lists have none. */
  rest: Line;
}

/** Any sign of a symbol font may be chosen as a bullet. */
const hasSymbolFirst = ({ runs: [first, second], size }: Line): boolean =>
  isSymbolFont(first!.font) &&
  /^[^\p{L}\p{N}±≤≥<>]$/u.test(first!.text) &&
  !!second &&
  second.x - first!.right > size * WIDE_GAP;

/** What makes a line the start of a list's item. */
export function markerOf(line: Line): Marker | undefined {
  const match =
    (hasSymbolFirst(line) ? /^. /.exec(line.text) : BULLET.exec(line.text)) ??
    NUMBER.exec(line.text) ??
    LETTER.exec(line.text);
  if (!match || match[0].length >= line.text.length || (line.runs[0]!.font.isMono && !/^\P{ASCII}/u.test(match[0])))
    return undefined;
  const [first, ...others] = line.runs;
  const sign = match[0].trim();
  const text = first!.text.slice(sign.length).trimStart();
  const x = first!.right - ((first!.right - first!.x) * text.length) / first!.text.length;
  const runs = text ? [{ ...first!, text, x, edges: undefined }, ...others] : others;
  return {
    number: match[1] ? Number(match[1]) : undefined,
    isSure: /^[^ -~–]/.test(sign) || (!text && others[0]!.x - first!.right > line.size * WIDE_GAP),
    isWholeCell: cellsOf(line)[0]!.text === sign,
    rest: LETTER.test(line.text) || !first!.text.startsWith(sign) ? line : lineOf(runs, line.page),
  };
}
