// The cells that a page's rules and shades enclose.
import type { Drawing, Rule, Shade } from './drawing.ts';
import { addTo, groupsOf } from './lines.ts';
import type { Box } from './model.ts';

/** Lines that are nearer than this are one, in points. Double rules and the gaps between shaded cells are. */
const SNAP = 3;
/** More lines or cells than this on one page make a chart or a map, and would take long to sort out. */
const MOST = { lines: 2000, shades: 5000, cells: 20_000 };
/** A gap between shades that is narrower than this cannot be seen. */
const SEAM = 0.35;
/** Shades are looked up by bands of this height, up to the height that the format allows a page. */
const [BAND, TALLEST_PAGE] = [24, 14_400];

/** A level line at the height `at`, or an upright one that far from the left. */
export interface Wall {
  at: number;
  from: number;
  to: number;
}

export interface Lattice {
  /** The edges of its columns and of its rows. */
  xs: number[];
  ys: number[];
  /** By row and column. A cell that spans several is the same object in each. */
  cells: Box[][];
  /** The parts of areas that are no rectangles, as between the boxes of a diagram. */
  ragged: Set<Box>;
}

/** Joins the pieces in which a line is drawn. */
function joined(pieces: Wall[]): Wall[] {
  const sorted = pieces.filter(({ from, to }) => to - from > SNAP).sort((a, b) => a.at - b.at);
  return groupsOf(sorted, (a, b) => b.at - a.at < SNAP).flatMap((group) => {
    const at = (group[0]!.at + group.at(-1)!.at) / 2;
    const walls: Wall[] = [];
    for (const { from, to } of group.sort((a, b) => a.from - b.from)) {
      const last = walls.at(-1);
      if (last && from < last.to + SNAP * 1.5) last.to = Math.max(last.to, to);
      else walls.push({ at, from, to });
    }
    return walls;
  });
}

/** Where shades of one colour meet or lie within each other, they show no edge. Word shades a cell in many pieces. */
function visibleEdges(shades: Shade[]): [level: Wall[], upright: Wall[]] {
  if (shades.length > MOST.shades) return [[], []];
  const bands = new Map<string, Shade[]>();
  const keyOf = (colour: string, y: number) => `${colour} ${Math.floor(y / BAND)}`;
  for (const shade of shades) {
    const last = Math.min(shade.bottom, TALLEST_PAGE) + BAND;
    for (let y = Math.max(0, shade.top); y < last; y += BAND) addTo(bands, keyOf(shade.colour, y), shade);
  }
  const isShaded = (colour: string, x: number, y: number) =>
    bands
      .get(keyOf(colour, y))
      ?.some((one) => one.x - 0.1 < x && one.right + 0.1 > x && one.top - 0.1 < y && one.bottom + 0.1 > y);
  const edges: [Wall[], Wall[]] = [[], []];
  for (const { x, right, top, bottom, colour } of shades) {
    for (const [at, beyond] of [
      [top, top - SEAM],
      [bottom, bottom + SEAM],
    ] as const)
      if (!isShaded(colour, (x + right) / 2, beyond)) edges[0].push({ at, from: x, to: right });
    for (const [at, beyond] of [
      [x, x - SEAM],
      [right, right + SEAM],
    ] as const)
      if (!isShaded(colour, beyond, (top + bottom) / 2)) edges[1].push({ at, from: top, to: bottom });
  }
  return edges;
}

function latticeOf(level: Wall[], upright: Wall[]): Lattice[] {
  const edgesOf = (walls: Wall[], across: Wall[]) => {
    const own = [...new Set(walls.map(({ at }) => at))].sort((a, b) => a - b);
    // A table may be open at its sides.
    const [least, most] = [Math.min(...across.map(({ from }) => from)), Math.max(...across.map(({ to }) => to))];
    return [...(least < own[0]! - SNAP * 2 ? [least] : []), ...own, ...(most > own.at(-1)! + SNAP * 2 ? [most] : [])];
  };
  const [xs, ys] = [edgesOf(upright, level), edgesOf(level, upright)];
  if (xs.length < 3 || ys.length < 3 || xs.length * ys.length > MOST.cells) return [];
  const isWalled = (walls: Wall[], at: number, middle: number) =>
    walls.some((wall) => wall.at === at && wall.from < middle && wall.to > middle);
  const cells: Box[][] = [];
  const ragged = new Set<Box>();
  ys.slice(1).forEach((bottom, row) => {
    const top = ys[row]!;
    const own: Box[] = [];
    xs.slice(1).forEach((right, column) => {
      const isNew = !column || isWalled(upright, xs[column]!, (top + bottom) / 2);
      own.push(isNew ? { x: xs[column]!, right, top, bottom } : Object.assign(own.at(-1)!, { right }));
    });
    cells.push(
      own.map((cell, column) => {
        const above = cells[row - 1]?.[column];
        if (!above || isWalled(level, top, (xs[column]! + xs[column + 1]!) / 2)) return cell;
        if (above.x === cell.x && above.right === cell.right) return Object.assign(above, { bottom });
        ragged.add(above).add(cell);
        return cell;
      }),
    );
  });
  return [{ xs, ys, cells, ragged }];
}

/** The level and the upright lines that can be seen. */
export function wallsOf({ rules, shades }: Pick<Drawing, 'rules' | 'shades'>): [Wall[], Wall[]] {
  const isLong = ({ x, right, top, bottom }: Box) => Math.max(right - x, bottom - top) > SNAP;
  const colours = new Set(shades.filter(isLong).map(({ colour }) => colour));
  // A strip in the colour of a shade may be only its margin.
  const isStrip = (rule: Rule): rule is Shade => colours.has(rule.colour!);
  const lines = rules.filter((rule) => isLong(rule) && !isStrip(rule));
  const edges = visibleEdges([...shades, ...rules.filter(isStrip)].filter(isLong));
  const level = joined([
    ...edges[0],
    ...lines.map(({ x, right, top, bottom }) => ({ at: (top + bottom) / 2, from: x, to: right })),
  ]);
  const upright = joined([
    ...edges[1],
    ...lines.map(({ x, right, top, bottom }) => ({ at: (x + right) / 2, from: top, to: bottom })),
  ]);
  return level.length + upright.length > MOST.lines ? [[], []] : [level, upright];
}

/** One for each set of lines that meet. */
export function latticesOf(level: Wall[], upright: Wall[]): Lattice[] {
  const reaches = (wall: Wall, { at }: Wall) => at > wall.from - SNAP && at < wall.to + SNAP;
  const free = [new Set(level), new Set(upright)];
  const lattices: Lattice[] = [];
  for (const first of free[0]!) {
    const found: [Wall[], Wall[]] = [[], []];
    const queue: [Wall, number][] = [[first, 0]];
    free[0]!.delete(first);
    for (const [wall, side] of queue) {
      found[side]!.push(wall);
      for (const other of free[1 - side]!)
        if (reaches(wall, other) && reaches(other, wall) && free[1 - side]!.delete(other))
          queue.push([other, 1 - side]);
    }
    if (found[1].length) lattices.push(...latticeOf(...found));
  }
  return lattices;
}
