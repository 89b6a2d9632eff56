// Puts a page's runs together with what it draws, in whichever direction they run.
import { boxAround, type Drawing } from './drawing.ts';
import { withDrawnMarks } from './drawn-marks.ts';
import { type Lattice, latticesOf, type Wall, wallsOf } from './lattice.ts';
import { placeLetters } from './letters.ts';
import { lengthOf, linesOf } from './lines.ts';
import type { Box, Run } from './model.ts';

/** The rule above a page's footnotes is at least half an inch long. */
const SHORTEST_SEPARATOR = 36;
const QUARTERS = 4;

export interface PageText {
  runs: Run[];
  lattices: Lattice[];
  /** The long level lines, as above footnotes and between rows. */
  separators: Wall[];
}

/** A point as it lies once the page is turned so that text which runs in that quarter of a circle is level. */
export function turned(quarter: number, left: number, top: number): [number, number] {
  const [cos, sin] = [[1, 0, -1, 0][quarter]!, [0, 1, 0, -1][quarter]!];
  return [left * cos + top * sin, top * cos - left * sin];
}

/** Where on the page some text of that quarter stands. */
const placeOf = (quarter: number, runs: Run[]): Box =>
  boxAround(
    runs.flatMap(({ x, right, y, size }) => [
      turned((QUARTERS - quarter) % QUARTERS, x, y),
      turned((QUARTERS - quarter) % QUARTERS, right, y - size / 2),
    ]),
  );

/** A turned label, as of an axis or of a narrow column, becomes one level run in its place. */
const labelsOf = (runs: Run[], quarter: number): Run[] =>
  linesOf(runs, 0).map(({ runs: own, text }) => {
    const { x, right, top, bottom } = placeOf(quarter, own);
    return { ...own[0]!, text, x, right, y: (top + bottom) / 2 };
  });

function withDrawing(runs: Run[], quarter: number, drawing: Drawing): PageText {
  // Turned text begins at the height where it stands, between the running heads.
  const shift =
    quarter && placeOf(quarter, runs).top - runs.reduce((least, { y, size }) => Math.min(least, y - size), Infinity);
  const place = (left: number, top: number): [number, number] => {
    const [x, y] = turned(quarter, left, top);
    return [x, y + shift];
  };
  const placed = <Kind extends Box>(boxes: Kind[]): Kind[] =>
    quarter
      ? boxes.map((box) => ({ ...box, ...boxAround([place(box.x, box.top), place(box.right, box.bottom)]) }))
      : boxes;
  for (const run of runs) run.y += shift;
  const letters = drawing.letters.map(({ text, from, to }) => {
    const [x, y] = place(...from);
    return { text, x, y, right: place(...to)[0] };
  });
  placeLetters(runs, letters);
  const rules = placed(drawing.rules);
  const [level, upright] = wallsOf({ rules, shades: placed(drawing.shades) });
  return {
    runs: withDrawnMarks(runs, { rules, shapes: placed(drawing.shapes) }),
    lattices: latticesOf(level, upright),
    separators: level.filter(({ from, to }) => to - from > SHORTEST_SEPARATOR),
  };
}

/** `byQuarter` has the runs of each direction, as they lie when it is turned level. */
export function pageTextOf(byQuarter: Run[][], drawing: Drawing): PageText {
  const [level = []] = byQuarter;
  const areLabels = (runs: Run[]) => lengthOf(runs) * 2 < lengthOf(level);
  const labels = byQuarter.flatMap((runs, quarter) => (areLabels(runs) ? labelsOf(runs, quarter) : []));
  const parts = byQuarter.flatMap((runs, quarter) =>
    runs.length && !areLabels(runs) ? withDrawing(quarter ? runs : [...runs, ...labels], quarter, drawing) : [],
  );
  return {
    runs: parts.flatMap(({ runs }) => runs),
    lattices: parts.flatMap(({ lattices }) => lattices),
    separators: parts.flatMap(({ separators }) => separators),
  };
}
