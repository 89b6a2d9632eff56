// What a page draws besides its words, and where exactly each letter stands.
import type { PDFPageProxy } from 'pdfjs-dist';
import { pdfLibrary } from './library.ts';
import type { Box } from './model.ts';

/** A line is thinner than this, in points. */
const THICKEST_RULE = 3;
/** A logo may be made of thousands of specks. */
const SMALLEST_MARK = 1.2;
/** How far a line may lean and still be level or upright. */
const LEAN = 0.3;
/** A shape that is scaled by more than this is taken to place a picture, which is not decoded. */
const PICTURE_SCALE = 100;
const STEPS_OF_A_PICTURE = 200;
const WHITE = '#ffffff';
/** How many numbers follow each kind of step in a path of pdf.js: move, line, two kinds of curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];
const [MOVE, LINE, CLOSE] = [0, 1, 4];

type Matrix = number[];
type Point = [number, number];

export interface Letter {
  text: string;
  from: Point;
  to: Point;
}

export interface Shade extends Box {
  colour: string;
}

export interface Rule extends Box {
  colour?: string;
  /** It is one side of a larger shape. */
  isSide?: boolean;
}

export interface Drawing {
  /** Level and upright lines, with a colour where they are filled and not stroked. */
  rules: Rule[];
  shades: Shade[];
  /** Every other closed shape. */
  shapes: Box[];
  /** In the order in which they are drawn. */
  letters: Letter[];
  holdsPicture: boolean;
}

const apply = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [a! * x + c! * y + e!, b! * x + d! * y + f!];

export function boxAround(points: Point[]): Box {
  const box = { x: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.x, box.right] = [Math.min(box.x, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

function isThin({ x, right, top, bottom }: Box): boolean {
  const shorter = Math.min(right - x, bottom - top);
  return shorter < THICKEST_RULE && Math.max(right - x, bottom - top) > shorter * 2;
}

/** A path's unbroken parts, each with its points and those of its sides that are level or upright. */
function partsOf(path: ArrayLike<number>, matrix: Matrix) {
  const parts: { points: Point[]; sides: Box[]; isSquare: boolean }[] = [];
  for (let at = 0; at < path.length;) {
    const step = path[at]!;
    at += STEP_LENGTHS[step]! + 1;
    if (step === MOVE || !parts.length) parts.push({ points: [], sides: [], isSquare: true });
    const part = parts.at(-1)!;
    const last = part.points.at(-1);
    const point = step === CLOSE ? part.points[0] : apply(matrix, path[at - 2]!, path[at - 1]!);
    if (point) part.points.push(point);
    if (!last || !point) continue;
    const side = boxAround([last, point]);
    const isStraight = step === LINE || step === CLOSE;
    if (isStraight && Math.min(side.right - side.x, side.bottom - side.top) < LEAN) part.sides.push(side);
    else part.isSquare = false;
  }
  return parts.filter(({ points }) => points.length > 1);
}

function addPath(
  drawing: Drawing,
  path: ArrayLike<number>,
  matrix: Matrix,
  fill: string | undefined,
  isStroked: boolean,
) {
  for (const { points, sides, isSquare } of partsOf(path, matrix)) {
    const box = boxAround(points);
    if (Math.max(box.right - box.x, box.bottom - box.top) < SMALLEST_MARK) continue;
    if (isThin(box) && sides.length) drawing.rules.push({ ...box, colour: isStroked ? undefined : fill });
    else {
      if (isStroked) for (const side of sides) drawing.rules.push({ ...side, isSide: true });
      if (fill === WHITE && !isStroked) continue;
      if (isSquare && fill) drawing.shades.push({ ...box, colour: fill });
      if (points.length > 3) drawing.shapes.push(box);
    }
  }
}

function addPicture(drawing: Drawing, matrix: Matrix): void {
  const box = boxAround([apply(matrix, 0, 0), apply(matrix, 1, 1)]);
  if (isThin(box)) drawing.rules.push(box);
}

export async function drawingOf(page: PDFPageProxy): Promise<Drawing> {
  const { OPS, Util } = await pdfLibrary();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const holdsPicture = fnArray.length > STEPS_OF_A_PICTURE;
  const drawing: Drawing = { rules: [], shades: [], shapes: [], letters: [], holdsPicture };
  const identity = [1, 0, 0, 1, 0, 0];
  let state = {
    matrix: page.getViewport({ scale: 1 }).transform as Matrix,
    fill: '#000000',
    size: 0,
    /** Of the font's widths, in its sizes. */
    unit: 0,
    leading: 0,
    rise: 0,
    stretch: 1,
    letterSpacing: 0,
    wordSpacing: 0,
  };
  const saved: (typeof state)[] = [];
  let [lineStart, pen]: [Matrix, number] = [identity, 0];
  const startLine = (matrix: Matrix) => ([lineStart, pen] = [matrix, 0]);
  const moveLine = (x: number, y: number) => startLine(Util.transform(lineStart, [1, 0, 0, 1, x, y]));
  const transform = (by: Matrix) => (state.matrix = Util.transform(state.matrix, by));
  const restore = () => (state = saved.pop() ?? state);

  function show(glyphs: (number | { unicode: string; width: number; isSpace: boolean })[]): void {
    const { size, unit, rise, stretch, letterSpacing, wordSpacing } = state;
    const matrix = Util.transform(state.matrix, lineStart);
    for (const glyph of glyphs) {
      if (typeof glyph === 'number') {
        pen -= (glyph / 1000) * size * stretch;
        continue;
      }
      const end = pen + glyph.width * unit * size * stretch;
      if (glyph.unicode.trim())
        drawing.letters.push({ text: glyph.unicode, from: apply(matrix, pen, rise), to: apply(matrix, end, rise) });
      pen = end + (letterSpacing + (glyph.isSpace ? wordSpacing : 0)) * stretch;
    }
  }

  const fills = [OPS.fill, OPS.eoFill];
  const strokes = [OPS.stroke, OPS.closeStroke];
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Each step has arguments of its own.
  const steps: Record<number, (...args: any[]) => unknown> = {
    [OPS.save]: () => saved.push({ ...state }),
    [OPS.restore]: restore,
    [OPS.paintFormXObjectBegin]: (matrix) => (saved.push({ ...state }), transform(matrix ?? identity)),
    [OPS.paintFormXObjectEnd]: restore,
    [OPS.transform]: (...matrix) => {
      drawing.holdsPicture ||= Math.hypot(matrix[0], matrix[1]) > PICTURE_SCALE;
      transform(matrix);
    },
    [OPS.setFillRGBColor]: (colour) => (state.fill = colour),
    [OPS.constructPath]: (paint, [path]) => {
      if (path && paint !== OPS.endPath)
        addPath(drawing, path, state.matrix, strokes.includes(paint) ? undefined : state.fill, !fills.includes(paint));
    },
    [OPS.beginText]: () => startLine(identity),
    [OPS.setTextMatrix]: startLine,
    [OPS.moveText]: moveLine,
    [OPS.setLeadingMoveText]: (x, y) => ((state.leading = -y), moveLine(x, y)),
    [OPS.nextLine]: () => moveLine(0, -state.leading),
    [OPS.setLeading]: (leading) => (state.leading = leading),
    [OPS.setTextRise]: (rise) => (state.rise = rise),
    [OPS.setHScale]: (percent) => (state.stretch = percent / 100),
    [OPS.setCharSpacing]: (spacing) => (state.letterSpacing = spacing),
    [OPS.setWordSpacing]: (spacing) => (state.wordSpacing = spacing),
    [OPS.setFont]: (id, size) => {
      state.size = size;
      state.unit = (page.commonObjs.has(id) && page.commonObjs.get(id)?.fontMatrix?.[0]) || 1 / 1000;
    },
    [OPS.showText]: show,
  };
  fnArray.forEach((step, at) => {
    // dvips draws a rule as a stretched picture of one dot, of which only the stretch is left.
    if (step === OPS.restore && fnArray[at - 1] === OPS.transform) addPicture(drawing, state.matrix);
    steps[step]?.(...(argsArray[at] ?? []));
  });
  return drawing;
}
