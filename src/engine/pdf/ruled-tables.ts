// A table whose cells are drawn is read by them, in whichever order its text comes.
import { isCodeLine } from './code.ts';
import type { Lattice } from './lattice.ts';
import { edgesOf, partOf } from './letters.ts';
import { addTo, cellsOf, type Column, columnsOf, endsEarly, groupsOf, lineOf, linesOf } from './lines.ts';
import { markerOf } from './markers.ts';
import type { Box, Grid, Line, Run } from './model.ts';
import { inReadingOrder } from './reading-order.ts';

/** A cell with more lines than this is the frame of a page or of a column. */
const MOST_LINES = 40;
/** A longer text is not repeated in each column that it spans. */
const LONGEST_REPEATED = 40;

/** Two lines beside two others are as likely to be cells that wrap. */
const LEAST_ROWS = 3;
/** Shares of a table's area. */
const [MOST_RAGGED, LEAST_FILLED] = [0.15, 0.25];

const areaOf = (boxes: Box[]) =>
  boxes.reduce((sum, { x, right, top, bottom }) => sum + (right - x) * (bottom - top), 0);

function cellAt({ xs, ys, cells }: Lattice, x: number, { y, size }: Run): Box | undefined {
  const indexIn = (edges: number[], place: number) => edges.findLastIndex((edge) => edge <= place);
  return cells[indexIn(ys, y - size / 3)]?.[indexIn(xs, x)];
}

/** In a tight table, the texts of neighbouring cells come as one run. */
function partsByCell(run: Run, lattice: Lattice): [Run, Box | undefined][] {
  const edges = edgesOf(run);
  const words = [...run.text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const end = index + word.length;
    return { index, end, cell: cellAt(lattice, (edges[index]! + edges[end]!) / 2, run) };
  });
  const groups = groupsOf(words, (a, b) => a.cell === b.cell);
  return groups.map((own) => [groups.length > 1 ? partOf(run, own[0]!.index, own.at(-1)!.end)[0]! : run, own[0]!.cell]);
}

/** Many tables have no rule between their rows. There, each line of the first column has others level with it. */
function unruledRows(row: Line[][], width: number, isOnlyRow: boolean): Grid {
  const [first = [], ...others] = row;
  const isLevel = (a: Line, b: Line) => Math.abs(a.y - b.y) < a.size / 3;
  const isRow = (line: Line) => others.some((cell) => cell.some((other) => isLevel(line, other)));
  const isBroken = first.some((line, at) => at && endsEarly(first[at - 1]!, line, width - line.size));
  const beginTogether = others.every((cell) => !cell.length || first.some((line) => isLevel(line, cell[0]!)));
  const isWrapped = isOnlyRow ? first.length < LEAST_ROWS && !isBroken : first.length < LEAST_ROWS || !isBroken;
  if (isWrapped || !beginTogether || !first.every(isRow)) return [row];
  const rowOf = (line: Line) => first.findLastIndex(({ y, size }) => y - size / 3 < line.y);
  return first.map((_, at) => row.map((cell) => cell.filter((line) => rowOf(line) === at)));
}

/** Splits each column in which most lines leave the same gap free. */
function withUnruledColumns(grid: Grid): Grid {
  const splits = grid[0]!.map((_, at) => {
    const cells = grid
      .flatMap((row) => row[at]!)
      .map((line) => (markerOf(line) || isCodeLine(line) ? [line] : cellsOf(line)));
    const apart = cells.filter(({ length }) => length > 1).length;
    return apart >= LEAST_ROWS && apart * 2 > cells.length ? columnsOf(cells.flat()) : [];
  });
  const partsIn = (lines: Line[], { x, right }: Column) =>
    lines.flatMap(cellsOf).filter((part) => part.x >= x && part.right <= right);
  return grid.map((row) =>
    row.flatMap((lines, at) =>
      splits[at]!.length > 1 ? splits[at]!.map((column) => partsIn(lines, column)) : [lines],
    ),
  );
}

/** Undefined where the lines frame something else than a table. */
function gridOf({ cells, ragged }: Lattice, texts: Map<Box, Line[]>): Grid | undefined {
  const all = new Set(cells.flat());
  const filled = [...texts.keys()];
  const isDiagram = areaOf([...ragged]) > areaOf([...all]) * MOST_RAGGED;
  // A chart's grid is empty but for a legend, and a sparse table still has its header.
  const isChart =
    areaOf(filled) < areaOf([...all]) * LEAST_FILLED &&
    cells[0]!.filter((cell) => texts.has(cell)).length * 2 < cells[0]!.length;
  if (isDiagram || isChart) return undefined;
  // Only a row or a column in which some text begins is one.
  const begins = (cell: Box, before: Box | undefined) => cell !== before && texts.has(cell);
  const rows = cells.filter((row, at) => row.some((cell, column) => begins(cell, cells[at - 1]?.[column])));
  const columns = [...cells[0]!.keys()].filter((at) => rows.some((row) => begins(row[at]!, row[at - 1])));
  if (rows.length < 2 || columns.length < 2) return undefined;
  const grid = rows.flatMap((whole) => {
    const row = columns.map((at) => whole[at]!);
    const own = row.map((cell, at) => {
      const lines = texts.get(cell) ?? [];
      const isLong = lines.map(({ text }) => text).join('').length > LONGEST_REPEATED;
      return cell === row[at - 1] && (isLong || row[0] === row.at(-1)) ? [] : lines;
    });
    return unruledRows(own, row[0]!.right - row[0]!.x, rows.length === 2 && whole === rows[1]);
  });
  const fullRows = grid.filter((row) => new Set(row.flatMap((cell) => cell[0] ?? [])).size > 1);
  return fullRows.length > 1 && !grid.flat().some((cell) => cell.length > MOST_LINES)
    ? withUnruledColumns(grid)
    : undefined;
}

/** A page's lines in the order in which it draws them. Each ruled table is one of them, which has a `grid`. */
export function linesAndTables(runs: Run[], lattices: Lattice[], page: number): Line[] {
  const tables = new Map<Run, Line>();
  let rest = runs;
  const sizeOf = ({ xs, ys }: Lattice) => (xs.at(-1)! - xs[0]!) * (ys.at(-1)! - ys[0]!);
  for (const lattice of lattices.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
    const isInside = (run: Run) => !tables.has(run) && !!cellAt(lattice, (run.x + run.right) / 2, run);
    const inside = rest.filter(isInside);
    const parts = inside.flatMap((run) => partsByCell(run, lattice));
    if (parts.some(([, cell]) => !cell)) continue;
    const byCell = new Map<Box, Run[]>();
    for (const [run, cell] of parts) addTo(byCell, cell!, run);
    const texts = new Map([...byCell].map(([cell, own]) => [cell, inReadingOrder(linesOf(own, page))]));
    const grid = gridOf(lattice, texts);
    if (!grid) continue;
    const line = lineOf(inside, page);
    rest = rest.filter((run) => run === inside[0] || !isInside(run));
    tables.set(inside[0]!, {
      ...line,
      grid,
      x: lattice.xs[0]!,
      right: lattice.xs.at(-1)!,
      y: lattice.ys[0]! + line.size,
    });
  }
  return groupsOf(rest, (a, b) => !tables.has(a) && !tables.has(b)).flatMap(
    (own) => tables.get(own[0]!) ?? linesOf(own, page),
  );
}
