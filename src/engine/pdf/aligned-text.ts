import { cellsOf } from './lines.ts';
import type { Line } from './model.ts';

/** The cells as they stand on the page, each column as wide as its text needs and `gap` spaces more. */
export function asAlignedText(lines: Line[], gap = 2): string {
  const cells = lines.flatMap(cellsOf).sort((a, b) => a.x - b.x);
  const heights: number[] = [];
  for (const { y, size } of cells.toSorted((a, b) => a.y - b.y)) if (!(y - heights.at(-1)! < size / 2)) heights.push(y);
  const rows = heights.map(() => '');
  const rowOf = ({ y }: Line) => heights.findLastIndex((height) => height <= y);
  let offset = 0;
  for (let at = 0; at < cells.length;) {
    const stop = cells.slice(at).filter(({ x }) => x - cells[at]!.x < 3);
    const least = Math.round((cells[at]!.x - cells[0]!.x) / (cells[0]!.size / 2));
    offset = Math.max(offset, least, ...stop.map((cell) => rows[rowOf(cell)]!.length + (rows[rowOf(cell)] ? gap : 0)));
    for (const cell of stop) rows[rowOf(cell)] = rows[rowOf(cell)]!.padEnd(offset) + cell.text;
    at += stop.length;
  }
  return rows.join('\n');
}
