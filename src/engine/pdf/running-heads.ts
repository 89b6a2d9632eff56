// A running head stands apart at the same height on many pages, and repeats its words or counts the pages.
import { groupsOf, printedLines } from './lines.ts';
import type { Line } from './model.ts';

/** How many heads may stand under each other, and how many rows one may have. */
const HEADS_DEEP = 2;
const MOST_ROWS = 5;
/** So many pages with a head at one height show that the height is kept for heads. */
const MANY_PAGES = 8;

/** The rows at the top or the bottom of a page. */
interface Edge {
  /** From the outside in. */
  rows: Line[][];
  /** Those before a wider gap than the page's own lines or table rows have between them. None if there is no such gap. */
  apart: Line[][];
}

/** From the outside in. `side` is -1 for the top, and 1 for the bottom. */
const rowsOf = (lines: Line[], side: number) =>
  groupsOf(
    lines.toSorted((a, b) => (b.y - a.y) * side),
    (a, b) => Math.abs(a.y - b.y) < b.size / 2,
  );
const stepsOf = (rows: Line[][]) => rows.slice(1).map(([line], at) => Math.abs(line!.y - rows[at]!.at(-1)!.y));

function edgeOf(lines: Line[], side: number, bodySize: number): Edge[] {
  const all = rowsOf(lines, side);
  const steps = stepsOf(all);
  const inner = stepsOf(rowsOf(printedLines(all.slice(1).flat()), side));
  const usual = inner.length > 2 ? inner.sort((a, b) => a - b)[inner.length >> 1]! : 0;
  // A slide's title may well repeat.
  const large = all.findIndex((row) => row.some(({ size }) => size >= bodySize * 1.25));
  const rows = all.slice(0, large < 0 ? MOST_ROWS : Math.min(large, MOST_ROWS));
  const last = rows.findIndex(([line], at) => (steps[at] ?? Infinity) > Math.max(line!.size * 1.7, usual * 1.2));
  // Several rows with nothing under them are the page's text.
  const isApart = last === 0 || (last > 0 && last < all.length - 1);
  return rows.length ? [{ rows, apart: isApart ? rows.slice(0, last + 1) : [] }] : [];
}

/** What a row has in common with those of other pages if it is a running head. */
function marksOf(row: Line[]): string[] {
  const words = row.toSorted((a, b) => a.x - b.x).flatMap(({ text }) => text.split(/[\s/|–—-]+/));
  const counts = words.flatMap((word) => (/^\d+$/.test(word) ? `page ${Number(word) - row[0]!.page}` : []));
  const text = words.map((word) => (/^[ivxl]+$/.test(word) ? 'i' : word)).join(' ');
  // A table that fills its page has some number in common with the next by chance.
  return row.some(({ grid }) => grid && grid.length > MOST_ROWS) ? [] : [...new Set(counts), text];
}

const heightOf = (row: Line[]) => Math.round(row[0]!.y);

/** The rows of each running head among edges that begin at one height. */
function headsOf(band: Edge[], pageCount: number): Line[][][] {
  const times = new Map<string, number>();
  const marksAt = (row: Line[], depth: number) => marksOf(row).map((mark) => `${depth} ${mark}`);
  for (const mark of band.flatMap(({ rows }) => rows.flatMap(marksAt))) times.set(mark, (times.get(mark) ?? 0) + 1);
  const recurs = (row: Line[], depth: number) =>
    marksAt(row, depth).some((mark) => times.get(mark)! >= Math.max(2, Math.min(3, band.length / 2)));
  const sure = band.map(({ apart }) => apart).filter((rows) => rows.length && rows.every(recurs));
  if (sure.length * 2 < band.length) return [];
  if (band.length < Math.min(pageCount / 3, MANY_PAGES))
    return sure.filter((rows) => rows.flat().length === 1 && /^(\d+|[ivxl]+)$/.test(rows[0]![0]!.text));
  const heights = new Set(sure.flat().flatMap((row) => [-1, 0, 1].map((off) => heightOf(row) + off)));
  const isInPlace = (row: Line[]) => heights.has(heightOf(row));
  return band.flatMap(({ rows, apart }) => {
    // A chapter of one page has a head that never repeats.
    const known = band.length >= MANY_PAGES && apart.every((row) => isInPlace(row) && !row[0]!.grid) ? apart.length : 0;
    const end = rows.findIndex((row, depth) => depth >= known && !(isInPlace(row) && recurs(row, depth)));
    return end ? [end < 0 ? rows : rows.slice(0, end)] : [];
  });
}

function bandsOf(edges: Edge[]): Edge[][] {
  const bands = new Map<number, Edge[]>();
  for (const edge of edges) {
    const height = heightOf(edge.rows[0]!);
    const band = bands.get(height) ?? bands.get(height - 1) ?? bands.get(height + 1);
    if (band) band.push(edge);
    else bands.set(height, [edge]);
  }
  return [...bands.values()];
}

export function withoutRunningHeads(pages: Line[][], bodySize: number): Line[][] {
  const dropped = new Set<Line>();
  const rest = () => pages.map((lines) => lines.filter((line) => !dropped.has(line)));
  for (const side of [-1, 1]) {
    for (let depth = 0; depth < HEADS_DEEP; depth++) {
      const edges = rest().flatMap((lines) => edgeOf(lines, side, bodySize));
      const heads = bandsOf(edges).flatMap((band) => headsOf(band, pages.length));
      // Under a running head, only what nearly every page has is another.
      if (!heads.length || (depth && heads.length < pages.length * 0.7)) break;
      for (const line of heads.flat(2)) dropped.add(line);
    }
  }
  return rest();
}
