import type { Block } from '../../../markdown/content.ts';
import type { Element } from '../../tree/element.ts';
import type { Reader } from '../reader.ts';

export interface Cell {
  blocks: Block[];
  isHeader: boolean;
  /** Set where the cell is only the continuation of one to its left, or of one above it. */
  continues?: 'left' | 'above';
}

const WIDEST_SPAN = 100;
/** Spans may add this many cells for each real one, beyond a first allowance. Past that they are ignored. */
const FILL_PER_CELL = 8;
const FILL_ALLOWANCE = 2000;

export const EMPTY: Cell = { blocks: [], isHeader: true };

const spanOf = (cell: Element, name: string) => parseInt(cell.attr(name) ?? '1');

function sectionsOf(table: Element, reader: Reader): Element[][] {
  const order = ['thead', 'tbody', 'tfoot'];
  return table.elements
    .filter((part) => order.includes(part.tag) && !reader.drops(part))
    .sort((a, b) => order.indexOf(a.tag) - order.indexOf(b.tag))
    .map((part) => part.elements.filter((row) => row.tag === 'tr' && !reader.drops(row)));
}

/** The table's cells by row and column, with spans spread out. Rows may differ in length. */
export function gridOf(table: Element, reader: Reader): Cell[][] {
  let fill = FILL_ALLOWANCE;
  return sectionsOf(table, reader).flatMap((rows) => {
    const grid = rows.map((): Cell[] => []);
    rows.forEach((row, y) => {
      let x = 0;
      for (const element of row.elements) {
        if (element.tag !== 'td' && element.tag !== 'th') continue;
        const cell = {
          blocks: reader.asBlocks(element),
          isHeader: element.tag === 'th' || row.parent?.tag === 'thead',
        };
        while (grid[y]![x]) x++;
        const rowspan = spanOf(element, 'rowspan');
        let height = Math.min(rowspan === 0 ? Infinity : Math.max(1, rowspan || 1), rows.length - y);
        let width = Math.min(Math.max(1, spanOf(element, 'colspan') || 1), WIDEST_SPAN);
        fill += FILL_PER_CELL;
        if (width * height - 1 > fill) {
          reader.warnings.add(
            'A table has spans too large to spread out; some of its cells may be in the wrong column.',
          );
          width = height = 1;
        }
        fill -= width * height - 1;
        for (let down = 0; down < height; down++)
          for (let right = 0; right < width; right++)
            grid[y + down]![x + right] ??= right || down ? { ...cell, continues: right ? 'left' : 'above' } : cell;
        x += width;
      }
    });
    return grid.map((row) => Array.from(row, (cell) => cell ?? EMPTY));
  });
}

export const isFilled = (cell: Cell): boolean => cell.blocks.length > 0 && !cell.continues;

/** Drops empty rows and columns. A cell that spans columns needs only one of them, and moves to one that stays. */
export function withoutEmptyLines(grid: Cell[][]): Cell[][] {
  const rows = grid.filter((row) => row.some(isFilled));
  const spans = (row: Cell[], x: number) => row[x + 1]?.continues === 'left' && row[x + 1]!.blocks === row[x]!.blocks;
  const used: boolean[] = [];
  for (const row of rows) row.forEach((cell, x) => (used[x] ||= isFilled(cell) && !spans(row, x)));
  for (const row of rows) {
    row.forEach((cell, x) => {
      if (used[x] || !isFilled(cell)) return;
      let to = x;
      while (!used[to] && spans(row, to)) to++;
      if (used[to]) [row[x], row[to]] = [EMPTY, cell];
      else used[x] = true;
    });
  }
  return rows.map((row) => row.filter((_cell, x) => used[x]));
}
