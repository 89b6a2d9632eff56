// The headings that have no bookmark are known by their tag or their font.
import type { Heading } from '../markdown/content.ts';
import { LEADER } from './contents.ts';
import { headingOf, MOST_LINES, NUMBER, textOf } from './heading-text.ts';
import type { Layout } from './layout.ts';
import { cellsOf } from './lines.ts';
import { type Bookmark, type Found, isHeading, isLine, type Line, type Piece } from './model.ts';

const LONGEST = 160;
const DOTTED_NUMBER = /^(?:\d+|[A-Z])(?:\.\d+)+\.? /;

const styleOf = ({ font, size }: Pick<Line, 'font' | 'size'>) => `${font.name} ${size.toFixed(1)}`;
const isAllBold = ({ runs }: Line) => runs.every(({ font }) => font.isBold || font.isMono);
const isLarge = ({ size, font }: Line, { bodySize }: Layout) => size > bodySize * (font.isBold ? 1.07 : 1.15);
const isTagged = ({ runs }: Line) => runs[0]!.tag?.role === 'heading';

/** The styles that nearly always fill a line. A bold that also stresses words within the text is none of them. */
function displayStyles(lines: Line[]): Set<string> {
  const balance = new Map<string, number>();
  for (const line of lines) {
    const weight = isAllBold(line) ? 1 : -4;
    for (const run of line.runs) balance.set(styleOf(run), (balance.get(styleOf(run)) ?? 0) + weight);
  }
  return new Set([...balance].flatMap(([style, weight]) => (weight > 1 ? style : [])));
}

function isSetApart(line: Line, layout: Layout, styles: Set<string>): boolean {
  const isBold = line.size > layout.bodySize * 0.95 && line.runs[0]!.font.isBold && isAllBold(line);
  return isLarge(line, layout) || (isBold && (DOTTED_NUMBER.test(line.text) || styles.has(styleOf(line))));
}

/** The line at `start`, and those right under it that are set alike. */
function linesAlike(pieces: Piece[], start: number, layout: Layout): Line[] {
  const lines = [pieces[start] as Line];
  for (let next = pieces[start + 1]; isLine(next) && lines.length <= MOST_LINES; next = pieces[start + lines.length]) {
    const last = lines.at(-1)!;
    const isAlike = isTagged(last)
      ? next.runs[0]!.tag === last.runs[0]!.tag
      : next.size === last.size && next.font.isBold === last.font.isBold && layout.isRightUnder(last, next);
    if (!isAlike || DOTTED_NUMBER.test(next.text)) break;
    lines.push(next);
  }
  return lines;
}

function readsAsHeading(lines: Line[], layout: Layout): boolean {
  const [first, text] = [lines[0]!, textOf(lines)];
  if (lines.length >= MOST_LINES || text.length > LONGEST || !/\p{L}/u.test(text) || LEADER.test(text)) return false;
  if (cellsOf(first).length > (NUMBER.test(text) ? 2 : 1)) return false;
  if (DOTTED_NUMBER.test(text)) return true;
  // Code is often set in a size of its own.
  return !lines.some(({ font }) => font.isMono) && (isLarge(first, layout) || !/[.,:;]$/.test(text));
}

/** It is no part of a paragraph, no cell beside another, and no term with its description set in under it. */
function standsAlone(lines: Line[], before: Piece | undefined, after: Piece | undefined, layout: Layout): boolean {
  const [first, last] = [lines[0]!, lines.at(-1)!];
  const areInRow = (left: Line, right: Line) =>
    left.page === right.page && right.y <= left.y && left.y - right.y < first.size * 4;
  const large = isLarge(first, layout);
  if (
    isLine(before) &&
    (areInRow(before, first) || (layout.isRightUnder(before, first) && (!large || before.size === first.size)))
  )
    return false;
  if (!isLine(after)) return true;
  const isTerm =
    !large && !DOTTED_NUMBER.test(first.text) && layout.isRightUnder(last, after) && after.x > first.x + first.size;
  return !isTerm && !areInRow(last, after);
}

/** Larger for a more prominent heading: by size, and within a size by the depth of its tag or number. */
function rankOf({ line }: Found): number {
  const { tag } = line.runs[0]!;
  const dots = DOTTED_NUMBER.exec(line.text)?.[0].match(/\.\d/g)?.length;
  const depth = tag?.role === 'heading' ? tag.level : (dots ?? (NUMBER.test(line.text) || line.size > 13 ? 0 : 9));
  return Math.round(line.size * 2) * 100 - depth;
}

/** Puts each heading that has no bookmark one level under the nearest that is more prominent. */
function settleLevels(headings: Found<Heading>[]): void {
  const open: Found<Heading>[] = [];
  for (const heading of headings) {
    const isClosed = (outer: Found<Heading>) =>
      heading.isBookmarked
        ? !outer.isBookmarked || outer.block.level >= heading.block.level
        : rankOf(outer) <= rankOf(heading) && (!outer.isBookmarked || styleOf(outer.line) === styleOf(heading.line));
    while (open.length && isClosed(open.at(-1)!)) open.pop();
    heading.block.level ||= (open.at(-1)?.block.level ?? 0) + 1;
    open.push(heading);
  }
}

/** `pieces` has the headings that bookmarks lead to. */
export function withHeadings(pieces: Piece[], bookmarks: Bookmark[], layout: Layout): Piece[] {
  const styles = displayStyles(pieces.map((piece) => (isLine(piece) ? piece : piece.line)).filter(({ grid }) => !grid));
  const hasCover = (bookmarks[0]?.page ?? 0) > 0;
  const result: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at]!;
    const isCandidate =
      isLine(piece) &&
      !(hasCover && !piece.page) &&
      !piece.runs.some((run) => run.isStruck) &&
      (isTagged(piece) || isSetApart(piece, layout, styles));
    const lines = isCandidate ? linesAlike(pieces, at, layout) : [];
    const isOne =
      isCandidate &&
      (isTagged(piece) ||
        (readsAsHeading(lines, layout) && standsAlone(lines, pieces[at - 1], pieces[at + lines.length], layout)));
    result.push(isOne ? headingOf(textOf(lines), 0, piece) : piece);
    if (isOne) at += lines.length - 1;
  }
  settleLevels(result.filter(isHeading));
  return result;
}
