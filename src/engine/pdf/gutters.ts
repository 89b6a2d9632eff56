// Some programs draw a page of two columns straight across, so that each line holds a part of both.
import { cellsOf, endsEarly, lineOf } from './lines.ts';
import type { Line } from './model.ts';

/** In sizes of the font. */
const NARROWEST_COLUMN = 12;
const LEAST_LINES = 5;
/** The share of a column's lines that are full and end within a sentence. Those of a table's cells are not. */
const LEAST_WRAPPED = 0.6;

export const isColumnWide = ({ x, right, size }: Line): boolean => right - x > size * NARROWEST_COLUMN;

function isProse(lines: Line[]): boolean {
  const width = lines.reduce((most, { x, right }) => Math.max(most, right - x), 0);
  const wrapped = lines.filter(
    (line, at) => at && isColumnWide(line) && /^\p{Ll}/u.test(line.text) && !endsEarly(lines[at - 1]!, line, width),
  );
  const hasSentences = lines.some(({ text, font }) => !font.isMono && /\p{Ll}[.,] \p{L}/u.test(text));
  return hasSentences && wrapped.length >= Math.max(LEAST_LINES, lines.length * LEAST_WRAPPED);
}

/** The lines, with each stretch that has running text on both sides of a gutter as two columns. */
export function splitAtGutters(lines: Line[]): Line[] {
  const result: Line[] = [];
  for (let at = 0; at < lines.length;) {
    const cells = lines[at]!.grid ? [] : cellsOf(lines[at]!);
    // The gutter lies left of a first line's indent.
    const gutter =
      cells.length === 2 && isColumnWide(cells[1]!)
        ? Math.max(cells[1]!.x - cells[1]!.size * 2, (cells[0]!.right + cells[1]!.x) / 2)
        : undefined;
    const leavesFree = (line: Line | undefined, before: Line) =>
      !!line && !line.grid && line.y > before.y && !line.runs.some(({ x, right }) => x < gutter! && right > gutter!);
    let end = at + 1;
    while (gutter && leavesFree(lines[end], lines[end - 1]!)) end++;
    const stretch = lines.slice(at, (at = end));
    const side = (isLeft: boolean) =>
      stretch.flatMap(({ runs, page }) => {
        const own = runs.filter(({ x }) => x < gutter! === isLeft);
        return own.length ? lineOf(own, page) : [];
      });
    const columns = gutter ? [side(true), side(false)] : [];
    result.push(...(gutter && columns.every(isProse) ? columns.flat() : stretch));
  }
  return result;
}
