// A sheet is one grid, on which its author may have set titles, remarks and several tables.
import type { Sheet, SheetCell, SheetRow } from './cells.ts';

type Rows = [y: number, row: SheetRow][];

export interface Region {
  rows: Rows;
  /** How many of its rows name the columns. Undefined for a row that is a line of text. */
  headerRows?: number;
}

/** The last rows of a table tell what its columns hold. One is too few, since it may be a total. */
const SAMPLED_ROWS = 3;
/** Remarks, such as who exported the data and when, take no more rows than this above a header. */
const LONGEST_PREAMBLE = 10;

const ownCells = (row: SheetRow): SheetCell[] => [...row.values()].filter((cell) => !cell.continues);
const isBold = (row: SheetRow) => ownCells(row).every((cell) => cell.isBold);
const isText = (row: SheetRow) => ownCells(row).every((cell) => cell.type === 'text');
const mayBeHeader = (row: SheetRow) => isText(row) || isBold(row);
const groupsColumns = (row: SheetRow) => [...row.values()].some((cell) => cell.continues === 'left');
const isLine = (row: SheetRow) =>
  ownCells(row).length === 1 && [...row.values()].every((cell) => cell.continues !== 'above');

export const columnsOf = (rows: Rows): number[] =>
  [...new Set(rows.flatMap(([, row]) => [...row.keys()]))].sort((a, b) => a - b);

/** After a gap, whether a row names other columns, and is not just the next row of the table above. */
function beginsTable(row: SheetRow, { rows }: Region): boolean {
  const last = rows.slice(-SAMPLED_ROWS).map(([, cells]) => cells);
  if (isBold(row) && isText(row) && !isBold(last.at(-1)!)) return true;
  const above = [...row.keys()].flatMap((x) => last.flatMap((cells) => cells.get(x) ?? []));
  return isText(row) && (!above.length || above.some(({ type }) => type !== 'text'));
}

/** Parts a sheet from top to bottom. Empty rows within a table do not part it. */
function bandsOf(rows: Rows, headers: Set<number>): Region[] {
  const regions: Region[] = [];
  let table: Region | undefined;
  for (let at = 0; at < rows.length;) {
    // Rows of one cell belong with what follows them: they are its title, or else rows of the table that goes on.
    let end = at;
    while (end < rows.length && isLine(rows[end]![1]) && !headers.has(rows[end]![0])) end++;
    const [lines, next] = [rows.slice(at, end), rows[end]];
    const gap = rows.slice(at, end + 1).findIndex(([y], index) => y > (rows[at + index - 1]?.[0] ?? y) + 1);
    const ends = !table || (next && headers.has(next[0])) || (gap >= 0 && (!next || beginsTable(next[1], table)));
    lines.forEach((line, index) =>
      table && (!ends || index < gap) ? table.rows.push(line) : regions.push({ rows: [line] }),
    );
    if (next && ends) regions.push((table = { rows: [], headerRows: 0 }));
    if (next) table!.rows.push(next);
    at = end + 1;
  }
  return regions;
}

/** Sets apart the short rows above the first that has a name for most columns. */
function belowRemarks(rows: Rows): Rows[] {
  const width = columnsOf(rows.slice(0, LONGEST_PREAMBLE)).length;
  const at = rows.findIndex(([, row]) => row.size > width / 2);
  const isHeader = at > 0 && at < rows.length - 1 && mayBeHeader(rows[at]![1]) && !isBold(rows[0]![1]);
  return isHeader && at < LONGEST_PREAMBLE ? [rows.slice(0, at), rows.slice(at)] : [rows];
}

/** Two tables have an empty column between them, and end in different rows. Rows that go on across it stay whole. */
function sideBySide(rows: Rows): Rows[] {
  const columns = columnsOf(rows);
  const gap = columns.findIndex((x, at) => at > 1 && at < columns.length - 1 && x > columns[at - 1]! + 1);
  if (gap < 0) return [rows];
  const sides = [true, false].map((isLeft) =>
    rows
      .map(([y, row]): Rows[number] => [y, new Map([...row].filter(([x]) => x < columns[gap]! === isLeft))])
      .filter(([, row]) => row.size),
  );
  const isWhole = (side: Rows) =>
    side.length > 1 && mayBeHeader(side[0]![1]) && side.every(([y], at) => y === side[0]![0] + at);
  return sides.every(isWhole) && sides[0]!.at(-1)![0] !== sides[1]!.at(-1)![0] ? sides : [rows];
}

function headerRowsOf([first, second, third]: Rows): number {
  if (!second || !mayBeHeader(first![1])) return 0;
  return groupsColumns(first![1]) && third && mayBeHeader(second[1]) ? 2 : 1;
}

/** A sheet of one column is data under a name where that is bold or has numbers below it. Otherwise it is prose. */
function isList(rows: Rows): boolean {
  const [first, ...others] = rows.map(([, row]) => row);
  if (!first || columnsOf(rows).length > 1 || !isText(first)) return false;
  return !others.every(isText) || (isBold(first) && !others.some(isBold));
}

/** Parts a sheet into its tables and the lines of text around them. */
export function regionsOf({ rows, headers }: Sheet): Region[] {
  const sorted = [...rows].sort(([a], [b]) => a - b);
  if (isList(sorted)) return [{ rows: sorted, headerRows: 1 }];
  return bandsOf(sorted, headers).flatMap((band): Region[] => {
    if (band.headerRows === undefined) return [band];
    const isStated = headers.has(band.rows[0]![0]);
    const [table, remarks] = (isStated ? [band.rows] : belowRemarks(band.rows)).reverse();
    const tables = sideBySide(table!).map((own) => ({ rows: own, headerRows: isStated ? 1 : headerRowsOf(own) }));
    return remarks ? [{ rows: remarks, headerRows: 0 }, ...tables] : tables;
  });
}
