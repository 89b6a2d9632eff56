import { type Block, type Inline, type Row, textOfContent, visitContent } from '../../../markdown/content.ts';
import { find } from '../../tree/element.ts';
import { flatten, labelOf, oneLine, paragraphOf, tidy, unwrap, wrap } from '../inline-flow.ts';
import { listOf } from '../list.ts';
import { type Construct, emit } from '../reader.ts';
import { type Cell, EMPTY, gridOf, isFilled, withoutEmptyLines } from './cell-grid.ts';

const LONGEST_REPEATED_CELL = 120;

/** Whether a cell holds what would be damaged on one line. */
function needsRoom({ blocks }: Cell): boolean {
  let needs = false;
  if (blocks.length > 1 || blocks[0]?.type !== 'paragraph') {
    visitContent(blocks, (node) => {
      needs ||=
        node.type === 'table' ||
        (node.type === 'code-block' && node.text.includes('\n')) ||
        (node.type === 'heading' && blocks.length > 1) ||
        (node.type === 'item' && node.children.some(({ type }) => type === 'list'));
    });
  }
  return needs;
}

function headerRows(grid: Cell[][]): number {
  const isBold = ({ blocks: [first, second] }: Cell) =>
    !second &&
    first?.type === 'paragraph' &&
    first.children.every((node) => typeof node === 'object' && node.type === 'strong');
  const count = grid.findIndex((row) => !row.every((cell) => cell.isHeader || !cell.blocks.length));
  if (count) return count < 0 ? 1 : count;
  return grid[0]!.every((cell) => isBold(cell) || !cell.blocks.length) && grid[0]!.filter(isFilled).length > 1 ? 1 : 0;
}

/** One name for each column. Under a header of several rows, that is the names above it joined. */
function columnNames(header: Cell[][], width: number): Inline[][] {
  return Array.from({ length: width }, (_none, x) => {
    const cells = header
      .map((row) => row[x] ?? EMPTY)
      .filter((cell) => cell.continues !== 'above' && (header.length > 1 || !cell.continues));
    return tidy(cells.flatMap((cell) => [...unwrap(flatten(cell.blocks), 'strong'), ' ']));
  });
}

/** A value that spans rows is repeated, so that each row is whole when it is found alone. */
function cellContent(cell: Cell): Inline[] {
  if (cell.continues === 'left' || (cell.continues && textOfContent(cell.blocks).length > LONGEST_REPEATED_CELL))
    return [];
  return flatten(cell.blocks);
}

const startOf = (row: Cell[]) => row.find(isFilled)?.blocks[0]!.from;

function pipeTable(names: Inline[][], body: Cell[][]): Block {
  const rowOf = (cells: Inline[][], from?: number): Row => ({
    type: 'row',
    from,
    children: cells.map((children) => ({ type: 'cell', children })),
  });
  // Short rows need no padding to parse, and a ragged table could need a great deal.
  const padded = (row: Cell[]) => (names.length <= 50 ? names.map((_name, x) => row[x] ?? EMPTY) : row);
  return {
    type: 'table',
    children: [rowOf(names), ...body.map((row) => rowOf(padded(row).map(cellContent), startOf(row)))],
  };
}

/** Each row as a list item that begins with its first cell, and names the column of each other cell. */
function records(names: Inline[][], body: Cell[][]): Block[] {
  const isShown = (cell: Cell) =>
    cell.blocks.length && cell.continues !== 'left' && !(cell.continues && needsRoom(cell));
  const named = (cell: Cell, x: number): Block[] => {
    if (!isShown(cell)) return [];
    const name = names[x]!.length ? wrap({ type: 'strong' }, [...structuredClone(names[x]!), ':']) : [];
    const [first, ...rest] = cell.blocks;
    return first!.type === 'paragraph'
      ? [...paragraphOf(tidy([...name, ' ', ...first!.children])), ...rest]
      : [...paragraphOf(name), ...cell.blocks];
  };
  // The name of a column without values may be a title above the others.
  const used = new Set(body.flatMap((row) => row.flatMap((cell, x) => (isShown(cell) ? [x] : []))));
  const unused = names.filter((name, x) => name.length && !used.has(x));
  return [
    ...unused.flatMap(labelOf),
    ...listOf(body.map((row) => ({ type: 'item', from: startOf(row), children: row.flatMap(named) }))),
  ];
}

/** A table that only places things: its cells in reading order, with a row of short texts on one line. */
function linearised(grid: Cell[][]): Block[] {
  return grid.flatMap((row) => {
    const cells = row.filter(isFilled).map((cell) => cell.blocks);
    const isLine = cells.length > 1 && cells.every((blocks) => blocks.length === 1 && blocks[0]!.type === 'paragraph');
    return isLine ? paragraphOf(tidy(cells.flatMap((blocks) => [...flatten(blocks), ' ']))) : cells.flat();
  });
}

/** `isRecord` says that even a single row is data, and does not only set things side by side. */
export function tableBlocks(grid: Cell[][], isRecord: boolean): Block[] {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);

  const isSingleRecord =
    grid.length === 1 &&
    grid[0]!.every(({ blocks }) => blocks.length === 1 && blocks[0]!.type === 'paragraph') &&
    isRecord;
  if (width === 1 && grid.length > 2 && headerRows(grid) === 1 && !grid.some((row) => row.some(needsRoom)))
    return [...labelOf(oneLine(grid[0]![0]!.blocks)), ...records([[]], grid.slice(1))];
  if (width < 2 || (grid.length < 2 && !isSingleRecord)) return linearised(grid);
  // Elsewhere too, a heading across the table begins a section, with a table of its own.
  const isHeadingRow = (row: Cell[]) =>
    row.filter(isFilled).length === 1 && row.find(isFilled)!.blocks[0]!.type === 'heading';
  if (grid.some(isHeadingRow)) {
    const top = grid.slice(0, Math.min(headerRows(grid), grid.findIndex(isHeadingRow)));
    const parts: Cell[][][] = [[]];
    for (const row of grid.slice(top.length)) {
      if (isHeadingRow(row)) parts.push([row], []);
      else parts.at(-1)!.push(row);
    }
    if (parts.every((part, at) => at % 2 || !part.length)) return linearised(grid);
    return parts.flatMap((part, at) =>
      at % 2 || !part.length ? linearised(part) : tableBlocks([...top, ...part], isRecord),
    );
  }
  const header = Math.min(headerRows(grid), grid.length - 1);
  const names = columnNames(grid.slice(0, header), width);
  const body = grid.slice(header);
  if (!grid.some((row) => row.some(needsRoom))) return [pipeTable(names, body)];
  const hasSections = body.some((row) => row.some(({ blocks }) => blocks.some(({ type }) => type === 'heading')));
  if (grid.slice(0, header).some((row) => row.some(needsRoom)) || (!header && hasSections)) return linearised(grid);
  return records(names, body);
}

export const table: Construct = (element, out, reader) => {
  for (const caption of element.elements)
    if (caption.tag === 'caption' && !reader.drops(caption)) emit(out, labelOf(oneLine(reader.blocks(caption))));
  const grid = withoutEmptyLines(gridOf(element, reader));
  if (element.role === 'presentation' || element.role === 'none') return emit(out, linearised(grid));
  return emit(out, tableBlocks(grid, !!find(element, ({ tag }) => tag === 'p' || tag === 'th')));
};
