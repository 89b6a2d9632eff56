// A PDF knows no tables, only text that stands side by side.
import { type Block, type Inline, type Row, textOfContent } from '../markdown/content.ts';
import { asAlignedText } from './aligned-text.ts';
import { isCodeLine } from './code.ts';
import { LEADER } from './contents.ts';
import { noteAt } from './doubts.ts';
import type { InlineWriter } from './inline.ts';
import type { Wall } from './lattice.ts';
import type { Layout } from './layout.ts';
import { cellsOf, type Column, columnsOf, endsEarly, groupsOf, partsOf } from './lines.ts';
import { markerOf } from './markers.ts';
import { type Found, type Grid, isLine, type Line, type Piece } from './model.ts';

/** Text that goes on farther up than this many lines has begun another column of the page. */
const TALLEST_CELL = 16;
const WIDEST_GAP = 3.2;
/** Between the columns of a table with rules, in sizes of the font. */
const NARROWEST_GUTTER = 0.6;
const FEW_BANDS = 3;

type Table = Extract<Block, { type: 'table' }>;

const isBeside = (line: Line, next: Piece | undefined): boolean =>
  isLine(next) &&
  next.page === line.page &&
  next.x > line.right &&
  next.y < line.y + line.size / 2 &&
  line.y - next.y < line.size * TALLEST_CELL;

function hasCells(line: Line): boolean {
  const cells = cellsOf(line).length - (markerOf(line)?.isWholeCell ? 1 : 0);
  return cells > 1 && !isCodeLine(line) && !LEADER.test(line.text);
}

/** Whether the lines before the first that has a neighbour are one cell, with `line` level with its top or middle. */
function areFirstCell(lines: Line[], line: Line, layout: Layout): boolean {
  const [first, last] = [lines[0]!, lines.at(-1)!];
  const isWrapped = lines.every((own, at) => !at || layout.isRightUnder(lines[at - 1]!, own));
  return isWrapped && isBeside(last, line) && line.y < (first.y + last.y + line.size) / 2;
}

/** The lines from `start` on that leave the gaps between its columns free. */
function regionAt(pieces: Piece[], start: number, layout: Layout): Line[] {
  const lines: Line[] = [];
  let columns: Column[] = [];
  // `length` leaves out the lines after the last row that belong to no cell of it.
  let [bottom, rows, length] = [0, 0, 0];
  for (let line = pieces[start]; isLine(line); line = pieces[start + lines.length]) {
    const last = lines.at(-1);
    const isFar =
      last &&
      (line.page !== last.page ||
        line.y - bottom > line.size * WIDEST_GAP ||
        last.y - line.y > line.size * TALLEST_CELL);
    if (isFar || (!rows && lines.length > TALLEST_CELL)) break;
    const cells = cellsOf(line);
    const isRow = hasCells(line) || (!!last && isBeside(last, line));
    const widened = columnsOf([...columns, ...cells]);
    if (widened.length < (isRow ? Math.min(2, columns.length) : columns.length)) break;
    if (!rows && isRow && last && !areFirstCell(lines, line, layout)) break;
    const wraps =
      rows > 0 &&
      lines.length === length &&
      (cells.length > 1 || (layout.isRightUnder(last!, line) && line.x > widened[0]!.right));
    [columns, bottom] = [widened, Math.max(bottom, line.y)];
    lines.push(line);
    if (isRow) rows++;
    if (isRow || wraps) length = lines.length;
  }
  return rows > 1 ? lines.slice(0, length) : [];
}

/**
 * Each row's lines by column. A table is drawn cell by cell, so a row begins where the text returns to the left.
 * Undefined where that leaves any doubt.
 */
function gridOf(lines: Line[]): Grid | undefined {
  const cells = lines.flatMap(cellsOf);
  const columns = columnsOf(cells);
  const rows: Grid = [];
  let [before, last]: [number, Line?] = [Infinity];
  for (const cell of cells) {
    const at = columns.findIndex(({ right }) => cell.x < right);
    if (at === before && cell.y - last!.y < cell.size / 2) return undefined;
    if (at < before) rows.push(columns.map(() => []));
    rows.at(-1)![at]!.push(cell);
    [before, last] = [at, cell];
  }
  const heights = rows.map((row) => row.flat().map(({ y }) => y));
  const isSure = (row: Line[][], at: number) => {
    const [first, ...others] = row.filter((cell) => cell.length);
    const middleOf = (cell: Line[]) => (cell[0]!.y + cell.at(-1)!.y) / 2;
    const isLevel = (cell: Line[]) =>
      Math.abs(cell[0]!.y - first![0]!.y) < 3 || Math.abs(middleOf(cell) - middleOf(first!)) < 3;
    return (
      (row[0]!.length || !at) &&
      others.length >= Math.max(1, columns.length / 2 - 1) &&
      others.every(isLevel) &&
      (!at || Math.min(...heights[at]!) > Math.max(...heights[at - 1]!))
    );
  };
  return rows.length > 1 && rows.every(isSure) ? rows : undefined;
}

/** The table's rows where only level rules or bands of shade part them, if they part all. */
function gridBetween(separators: Wall[], lines: Line[]): Grid | undefined {
  const cells = lines.flatMap((line) => partsOf(line, NARROWEST_GUTTER)).sort((a, b) => a.y - b.y);
  const columns = columnsOf(cells);
  const across = separators.filter(({ from, to }) => from < columns[0]!.right && to > columns.at(-1)!.x);
  const bands = groupsOf(cells, (a, b) => !across.some(({ at }) => at > a.y && at < b.y));
  const grid = bands.map((band) =>
    columns.map(({ x, right }) => band.filter((cell) => cell.x >= x && cell.right <= right)),
  );
  const width = columns[0]!.right - columns[0]!.x;
  const isOneCell = (cell: Line[]) => cell.every((line, at) => !at || line.y - cell[at - 1]!.y > line.size / 2);
  const wraps = (cell: Line[]) => cell.every((line, at) => !at || !endsEarly(cell[at - 1]!, line, width));
  // A rule under the header and one above the totals leave the rows between them in doubt.
  const isRow = (row: Line[][]) =>
    row.every(isOneCell) &&
    (row[0]!.length < 2 || (bands.length > FEW_BANDS && wraps(row[0]!) && row.some((cell) => cell.length === 1)));
  return columns.length > 1 && bands.length >= FEW_BANDS && grid.every(isRow) ? grid : undefined;
}

/** A line that ends before it has filled the column's `width` stays a line, and so does a list's item. */
function cellOf(lines: Line[], width: number, inline: InlineWriter): Inline[] {
  const parts = groupsOf(
    lines,
    (line, next) => !markerOf(next)?.isSure && (/\S[-/\\]$/.test(line.text) || !endsEarly(line, next, width)),
  );
  return parts.flatMap((part, at) => [...(at ? [{ type: 'break' as const }] : []), ...inline.write(part)]);
}

function tableOf(grid: Grid, inline: InlineWriter): Table {
  const isSpanned = (row: Line[][], at: number) => [row[at - 1], row[at + 1]].some((cell) => cell?.[0] === row[at]![0]);
  const widths = grid[0]!.map((_, at) =>
    grid
      .flatMap((row) => (isSpanned(row, at) ? [] : row[at]!))
      .reduce((most, { x, right }) => Math.max(most, right - x), 0),
  );
  const rowOf = (cells: Line[][]): Row => ({
    type: 'row',
    children: cells.map((lines, at) => ({ type: 'cell', children: cellOf(lines, widths[at]!, inline) })),
  });
  const fontsOf = (row: Line[][]) => row.map(([line]) => line?.font.name).join();
  // A header is set otherwise than the rows under it. The Markdown needs one, so failing that it is empty.
  const hasHeader = grid.slice(1).every((row) => fontsOf(row) !== fontsOf(grid[0]!));
  return { type: 'table', children: [...(hasHeader ? [] : [grid[0]!.map(() => [])]), ...grid].map(rowOf) };
}

/** Terms with whole paragraphs beside them read well enough in the order in which they are drawn. */
const isListOfTerms = (lines: Line[], layout: Layout): boolean =>
  lines.every((line, at) => cellsOf(line).length <= 2 && !isBeside(line, lines[at + 1])) &&
  lines.some(
    (line, at) => at && cellsOf(line).length === 1 && line.x > lines[0]!.x && layout.wrapsInto(lines[at - 1]!, line),
  );

/** The last page of each table that has gone on. */
const ends = new WeakMap<Found, number>();

/** Adds the rows to a table that the page before has ended with, less a repeated header. Returns whether it could. */
function goOn(before: Piece | undefined, line: Line, table: Table): boolean {
  if (
    !before ||
    isLine(before) ||
    before.block.type !== 'table' ||
    (ends.get(before) ?? before.line.page) === line.page
  )
    return false;
  const [rows, [header, ...more]] = [before.block.children, table.children];
  const said = textOfContent([header!]).trim();
  if (header!.children.length !== rows[0]!.children.length || (said && said !== textOfContent([rows[0]!]).trim()))
    return false;
  rows.push(...more);
  ends.set(before, line.page);
  return true;
}

/** A line that stands for a ruled table as that table, and any other as it is. */
export const asPiece = (line: Line, inline: InlineWriter): Line | Found =>
  line.grid ? { line, block: tableOf(line.grid, inline) } : line;

/** The first line of each table that stays as text is added to `unsure`. */
export function withTables(
  pieces: Piece[],
  separators: Wall[][],
  layout: Layout,
  inline: InlineWriter,
  unsure: Line[],
): Piece[] {
  const result: Piece[] = [];
  for (let at = 0; at < pieces.length;) {
    const piece = pieces[at]!;
    if (!isLine(piece) && piece.block.type === 'table' && goOn(result.at(-1), piece.line, piece.block)) {
      at++;
      continue;
    }
    const lines = regionAt(pieces, at, layout);
    const [line, grid] = [lines[0], gridOf(lines)];
    if (!line || (!grid && isListOfTerms(lines, layout))) {
      result.push(...pieces.slice(at, (at += lines.length || 1)));
      continue;
    }
    const known = grid ?? gridBetween(separators[line.page]!, lines);
    const table = known && tableOf(known, inline);
    if (!table) {
      unsure.push(line);
      result.push(noteAt(line, 'table'), {
        line,
        block: { type: 'code-block', language: 'text', text: asAlignedText(lines) },
      });
    } else if (!goOn(result.at(-1), line, table)) result.push({ line, block: table });
    at += lines.length;
  }
  return result;
}
