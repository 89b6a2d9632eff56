// A sheet is one grid, on which its author may have set titles, remarks and several tables.
import type { SheetCell, SheetRow } from './cells.ts';

export interface Region {
  rows: [y: number, row: SheetRow][];
  /** How many of its rows name the columns. Undefined for a row that is a line of text. */
  headerRows?: number;
}

/** The last rows of a table tell what its columns hold. One is too few, since it may be a total. */
const SAMPLED_ROWS = 3;

const ownCells = (row: SheetRow): SheetCell[] => [...row.values()].filter((cell) => !cell.continues);
const isBold = (row: SheetRow) => ownCells(row).every((cell) => cell.isBold);
const isText = (row: SheetRow) => ownCells(row).every((cell) => cell.type === 'text');
const isLine = (row: SheetRow) =>
  ownCells(row).length === 1 && [...row.values()].every((cell) => cell.continues !== 'above');

/** After a gap, whether a row names other columns, and is not just the next row of the table above. */
function beginsTable(row: SheetRow, { rows }: Region): boolean {
  const last = rows.slice(-SAMPLED_ROWS).map(([, cells]) => cells);
  if (isBold(row) && isText(row) && !isBold(last.at(-1)!)) return true;
  const above = [...row.keys()].flatMap((x) => last.flatMap((cells) => cells.get(x) ?? []));
  return isText(row) && (!above.length || above.some(({ type }) => type !== 'text'));
}

function headerRowsOf([first, second, third]: Region['rows']): number {
  const top = first![1];
  if (!second || !(isText(top) || isBold(top))) return 0;
  const groupsColumns = [...top.values()].some((cell) => cell.continues === 'left');
  return groupsColumns && third && (isText(second[1]) || isBold(second[1])) ? 2 : 1;
}

/** Parts a sheet into its tables and the lines of text around them. Empty rows within a table do not part it. */
export function regionsOf(cells: Map<number, SheetRow>): Region[] {
  const rows = [...cells].sort(([a], [b]) => a - b);
  const regions: Region[] = [];
  let table: Region | undefined;
  for (let at = 0; at < rows.length;) {
    // Rows of one cell belong with what follows them: they are its title, or else rows of the table that goes on.
    let end = at;
    while (end < rows.length && isLine(rows[end]![1])) end++;
    const [lines, next] = [rows.slice(at, end), rows[end]];
    const gap = rows.slice(at, end + 1).findIndex(([y], index) => y > (rows[at + index - 1]?.[0] ?? y) + 1);

    const ends = !table || (gap >= 0 && (!next || beginsTable(next[1], table)));
    lines.forEach((line, index) =>
      table && (!ends || index < gap) ? table.rows.push(line) : regions.push({ rows: [line] }),
    );
    if (next && ends) regions.push((table = { rows: [], headerRows: 0 }));
    if (next) table!.rows.push(next);
    at = end + 1;
  }
  return regions.map((region) =>
    region.headerRows === undefined ? region : { ...region, headerRows: headerRowsOf(region.rows) },
  );
}
