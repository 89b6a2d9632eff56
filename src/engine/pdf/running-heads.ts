// A running head stands apart at the same height on many pages, and repeats its words or counts the pages.
import type { Line } from './model.ts';

const ROWS_DEEP = 2;
const ROMAN = /^(?=[ivxl])l?x{0,3}(ix|iv|v?i{0,3})$/i;

interface Row {
  page: number;
  lines: Line[];
  isApart: boolean;
}

function outermostRow(lines: Line[], side: number): Row {
  const outermost = Math.max(...lines.map(({ y }) => y * side));
  const inward = (line: Line) => outermost - line.y * side;
  const row = lines.filter((line) => inward(line) < line.size / 2);
  const isApart = lines.every((line) => row.includes(line) || inward(line) > row[0]!.size * 1.7);
  return { page: lines[0]!.page, lines: row, isApart };
}

/** What a row has in common with those of other pages if it is a running head. */
function marksOf({ page, lines }: Row): string[] {
  const words = lines.flatMap(({ text }) => text.split(/[\s/|–—-]+/));
  const counts = words.flatMap((word) => (/^\d+$/.test(word) ? `page ${Number(word) - page}` : []));
  return [...counts, words.map((word) => (ROMAN.test(word) ? '0' : word.replace(/\d+/g, '0'))).join(' ')];
}

function runningRows(rows: Row[], pageCount: number): Row[] {
  const bands = new Map<number, Row[]>();
  for (const row of rows) {
    const height = Math.round(row.lines[0]!.y);
    const band = bands.get(height) ?? bands.get(height - 1) ?? bands.get(height + 1);
    if (band) band.push(row);
    else bands.set(height, [row]);
  }
  return [...bands.values()].flatMap((band) => {
    const times = new Map<string, number>();
    for (const mark of band.flatMap((row) => [...new Set(marksOf(row))])) times.set(mark, (times.get(mark) ?? 0) + 1);
    const recurring = band.filter((row) => row.isApart && marksOf(row).some((mark) => times.get(mark)! > 1));
    const isBareNumber = ({ lines }: Row) => lines.length === 1 && /^(\d+|[ivx]+)$/.test(lines[0]!.text);
    if (recurring.length * 2 < band.length) return [];
    return band.length >= Math.min(pageCount / 3, 8) ? band : recurring.filter(isBareNumber);
  });
}

/** `bodySize` keeps a slide's title, which may well repeat, from being taken for one. */
export function withoutRunningHeads(pages: Line[][], bodySize: number): Line[][] {
  const dropped = new Set<Line>();
  const rest = () => pages.map((lines) => lines.filter((line) => !dropped.has(line)));
  for (const side of [-1, 1]) {
    for (let depth = 0; depth < ROWS_DEEP; depth++) {
      const rows = rest()
        .flatMap((lines) => (lines.length ? outermostRow(lines, side) : []))
        .filter(({ lines }) => lines.every(({ size }) => size < bodySize * 1.25));
      const running = runningRows(rows, pages.length);
      // Under a running head, only what nearly every page has is another.
      if (!running.length || (depth && running.length < pages.length * 0.7)) break;
      for (const line of running.flatMap((row) => row.lines)) dropped.add(line);
    }
  }
  return rest();
}
