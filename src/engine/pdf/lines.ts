import type { Line, Run } from './model.ts';

export const SENTENCE_END = /[.!?:。]["'”’)]*\d*$/;

/** Whether a space stands between two runs of one line. */
export const areApart = (left: Run, right: Run): boolean =>
  right.x - left.right > Math.min(left.size, right.size) * 0.12;

export const lengthOf = (runs: Run[]): number => runs.reduce((sum, { text }) => sum + text.length, 0);

/** The most frequent value, each counted by its weight. */
export function commonest<Item, Value>(items: Item[], valueOf: (item: Item) => Value, weightOf = (_item: Item) => 1) {
  const weights = new Map<Value, number>();
  for (const item of items) weights.set(valueOf(item), (weights.get(valueOf(item)) ?? 0) + weightOf(item));
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** Neighbours that are alike, together. */
export function groupsOf<Item>(items: Item[], areAlike: (a: Item, b: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    if (groups.length && areAlike(groups.at(-1)!.at(-1)!, item)) groups.at(-1)!.push(item);
    else groups.push([item]);
  }
  return groups;
}

export function lineOf(runs: Run[], page: number): Line {
  const usual = <Value>(valueOf: (run: Run) => Value) => commonest(runs, valueOf, ({ text }) => text.length)!;
  const size = usual((run) => Math.round(run.size * 10) / 10);
  return {
    runs,
    page,
    size,
    font: usual((run) => run.font),
    y: usual((run) => run.y),
    x: runs[0]!.x,
    right: runs.reduce((most, run) => Math.max(most, run.right), -Infinity),
    text: runs.map((run, at) => (at && areApart(runs[at - 1]!, run) ? ' ' : '') + run.text).join(''),
  };
}

/** A page's lines in the order in which it draws them. */
export function linesOf(runs: Run[], page: number): Line[] {
  const groups: Run[][] = [];
  let largest: Run | undefined;
  for (const run of runs) {
    if (!largest || Math.abs(run.y - largest.y) > Math.max(run.size, largest.size) * 0.55) groups.push([]);
    const group = groups.at(-1)!;
    if (!group.length || run.size > largest!.size) largest = run;
    // Some programs make text bold by drawing it twice.
    if (run.text !== group.at(-1)?.text || Math.abs(run.x - group.at(-1)!.x) > 1) group.push(run);
  }
  return groups.map((group) =>
    lineOf(
      group.sort((a, b) => a.x - b.x),
      page,
    ),
  );
}

/** The lines, with those of a table's cells in the place of the table. */
export const printedLines = (lines: Line[]): Line[] =>
  lines.flatMap((line) => (line.grid ? [...new Set(line.grid.flat(2))] : line));

/** A line's parts between gaps that are too wide for a space. */
export const cellsOf = (line: Line): Line[] => partsOf(line, 1.05);

/** A line's parts between gaps of more than so many sizes of its font. */
export function partsOf({ runs, page, size }: Line, gap: number): Line[] {
  const starts = runs.flatMap((run, at) => (!at || run.x - runs[at - 1]!.right > size * gap ? at : []));
  return starts.map((start, at) => lineOf(runs.slice(start, starts[at + 1]), page));
}

export type Column = Pick<Line, 'x' | 'right'>;

/** The stretches that the cells cover, from left to right. */
export function columnsOf(cells: Column[]): Column[] {
  const columns: Column[] = [];
  for (const { x, right } of cells.toSorted((a, b) => a.x - b.x)) {
    const last = columns.at(-1);
    if (last && x < last.right + 2) last.right = Math.max(last.right, right);
    else columns.push({ x, right });
  }
  return columns;
}

/** Whether the first word of `next` would have had room in `line`, had that been `width` wide. */
export function endsEarly(line: Line, next: Line, width: number): boolean {
  const word = ((next.right - next.x) * (next.text.split(' ')[0]!.length + 1)) / next.text.length;
  return line.right - line.x + word < width - line.size;
}

export const isRaised = (run: Run, line: Line): boolean =>
  run.size < line.size * 0.9 && run.y < line.y - line.size * 0.15;

/** Equal for two spellings of one title. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
