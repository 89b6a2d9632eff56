// Text is read by its place on the page. The order of drawing decides only what the places leave open, such as
// whether text that stands side by side is two columns or the cells of a row.
import { isColumnWide, splitAtGutters } from './gutters.ts';
import { groupsOf, lineOf } from './lines.ts';
import { isMarker } from './markers.ts';
import type { Line } from './model.ts';

// In sizes of the font.
const WIDEST_SPACE = 0.6;
const WIDEST_MARKER_GAP = 4;
const WIDEST_STEP = 3;
/** So many lines that are level with as many beside them are the rows of a table, and not the lines of two cells. */
const LEAST_ROWS = 4;
/** A page with more lines is a chart or a map, and is read row by row. */
const MOST_LINES = 2000;

const areLevel = (a: Line, b: Line) => Math.abs(a.y - b.y) < Math.max(a.size, b.size) * 0.45;
const boxesOf = (lines: Line[]) =>
  groupsOf(lines, (line, next) => next.y > line.y && next.y - line.y < line.size * WIDEST_STEP);
/** A line that only runs over into the next column does not belong to it. */
const shareColumn = (a: Line, b: Line) =>
  (Math.min(a.right, b.right) - Math.max(a.x, b.x)) * 2 > Math.min(a.right - a.x, b.right - b.x);
const merged = (a: Line, b: Line) =>
  lineOf(
    [...a.runs, ...b.runs].sort((one, other) => one.x - other.x),
    a.page,
  );

/** Joins the parts of a line that are drawn at different times, such as bullets after the text, or words by font. */
function wholeLines(lines: Line[]): Line[] {
  const places = new Map(lines.map((line, at) => [line, at]));
  const result: (Line | undefined)[] = [...lines];
  const byHeight = lines.filter(({ grid }) => !grid).sort((a, b) => a.y - b.y);
  for (const row of groupsOf(byHeight, areLevel)) {
    const [first, ...others] = row.sort((a, b) => a.x - b.x);
    let [open, place] = [first!, places.get(first!)!];
    for (const line of others) {
      const isMarked = isMarker(open.text);
      const isInLine = line.size < open.size || Math.abs(line.y - open.y) < line.size / 10;
      const isNear =
        line.x - open.right < line.size * (isMarked ? WIDEST_MARKER_GAP : WIDEST_SPACE) && (isMarked || isInLine);
      const isOver = line.runs.some((run) => open.runs.some(({ x, right }) => run.x < right - 1 && run.right > x + 1));
      const own = places.get(line)!;
      if (isNear && !isOver && areLevel(open, line)) {
        [result[place], result[own]] = [undefined, undefined];
        place = line.text.length > open.text.length ? own : place;
        result[place] = open = merged(open, line);
      } else [open, place] = [line, own];
    }
  }
  return result.filter((line) => !!line);
}

/** Joins the rows of a table that is drawn a column at a time. */
function wholeRows(lines: Line[]): Line[] {
  const areColumns = (left: Line[], right: Line[]) =>
    right.length >= LEAST_ROWS &&
    left.length === right.length &&
    !left.some(isColumnWide) &&
    left.every((line, at) => areLevel(line, right[at]!) && line.right < right[at]!.x && !right[at]!.grid && !line.grid);
  const all = boxesOf(lines);
  // The first column often follows on the text above the table.
  const boxes = all.flatMap((box, at) => {
    const start = box.findIndex((line) => all[at + 1] && areLevel(line, all[at + 1]![0]!));
    const end = box.findIndex((line) => all[at - 1] && areLevel(line, all[at - 1]!.at(-1)!)) + 1;
    return start > 0 ? [box.slice(0, start), box.slice(start)] : end ? [box.slice(0, end), box.slice(end)] : [box];
  });
  return groupsOf(boxes, areColumns).flatMap((columns) =>
    columns.reduce((rows, column) => rows.map((row, at) => merged(row, column[at]!))),
  );
}

export function inReadingOrder(drawn: Line[]): Line[] {
  if (drawn.length > MOST_LINES) return drawn.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const placed: Line[] = [];
  for (const box of boxesOf(wholeRows(splitAtGutters(wholeLines(drawn))))) {
    const [top, bottom] = [box[0]!.y - box[0]!.size / 2, box.at(-1)!.y + box[0]!.size / 2];
    const [left, right] = [Math.min(...box.map(({ x }) => x)), Math.max(...box.map((line) => line.right))];
    const level = placed.filter(({ y }) => y > top && y < bottom);
    const fillsGap = !level.length && placed.some((line) => line.y > bottom && line.x < right && line.right > left);
    const isRightOfBox = (line: Line | undefined) => !!line && line.x > right;
    let limit = level.length && level.every(isRightOfBox) ? placed.indexOf(level[0]!) : placed.length;
    // A column goes before the whole of the one on its right.
    if (limit < placed.length && box.some(isColumnWide)) while (isRightOfBox(placed[limit - 1])) limit--;
    for (const line of box) {
      const follows = (other: Line) => other.y > line.y + line.size / 2 && (fillsGap || shareColumn(line, other));
      const first = placed.findIndex(follows);
      placed.splice(first < 0 ? limit : Math.min(first, limit), 0, line);
      limit++;
    }
  }
  return placed;
}
