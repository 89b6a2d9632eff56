// A running head stands apart at the same height on many pages, and repeats its words or counts the pages.
import type { Line } from './model.ts';

const ROWS_DEEP = 2;

interface Row {
  page: number;
  lines: Line[];
  /** Farther from the rest than the page's own lines or table rows are from each other. */
  isApart: boolean;
}

/** `side` is -1 for the top, and 1 for the bottom. */
function outermostRow(lines: Line[], side: number): Row {
  const heights = lines.map(({ y }) => y * side).sort((a, b) => b - a);
  const row = lines.filter((line) => heights[0]! - line.y * side < line.size / 2);
  const { size, page } = row[0]!;
  const [gap = Infinity, ...steps] = heights
    .slice(1)
    .flatMap((height, at) => (heights[at]! - height < size / 2 ? [] : heights[at]! - height));
  const usual = steps.length > 2 ? steps.sort((a, b) => a - b)[steps.length >> 1]! : 0;
  return { page, lines: row, isApart: gap > Math.max(size * 1.7, usual * 1.2) };
}

/** What a row has in common with those of other pages if it is a running head. */
function marksOf({ page, lines }: Row): string[] {
  const words = lines.flatMap(({ text }) => text.split(/[\s/|–—-]+/));
  const counts = words.flatMap((word) => (/^\d+$/.test(word) ? `page ${Number(word) - page}` : []));
  return [...new Set(counts), words.map((word) => (/^[ivxl]+$/.test(word) ? 'i' : word)).join(' ')];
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
    for (const mark of band.flatMap(marksOf)) times.set(mark, (times.get(mark) ?? 0) + 1);
    const recurs = (row: Row) =>
      marksOf(row).some((mark) => times.get(mark)! >= Math.max(2, Math.min(3, band.length / 2)));
    const sure = band.filter((row) => row.isApart && recurs(row));
    const isBareNumber = ({ lines }: Row) => lines.length === 1 && /^(\d+|[ivxl]+)$/.test(lines[0]!.text);
    if (sure.length * 2 < band.length) return [];
    if (band.length < Math.min(pageCount / 3, 8)) return sure.filter(isBareNumber);
    // A chapter of one page has a head that never repeats.
    return band.filter((row) => recurs(row) || (row.isApart && band.length >= 8));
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
