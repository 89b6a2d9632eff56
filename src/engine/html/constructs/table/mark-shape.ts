import { type Element, findAll } from '../../tree/element.ts';

type Point = [x: number, y: number];

/** The arms of a chevron are equal, and a tick's long arm is about twice its short one. */
const TICK_ARMS = 1.3;

/** The strokes of a path that has only straight lines; none if it has anything else. */
function strokesOf(path: string): Point[][] {
  const strokes: Point[][] = [];
  let [x, y] = [0, 0];
  if (/[^ml\d\s.,-]/i.test(path)) return [];
  for (const [, command, rest] of path.matchAll(/([ml])([^ml]*)/gi)) {
    const numbers = rest!.match(/-?(?:\d+\.?\d*|\.\d+)/g)?.map(Number) ?? [];
    const isRelative = command === 'm' || command === 'l';
    if (command!.toLowerCase() === 'm') strokes.push([]);
    for (let at = 0; at + 1 < numbers.length; at += 2) {
      [x, y] = [numbers[at]! + (isRelative ? x : 0), numbers[at + 1]! + (isRelative ? y : 0)];
      strokes.at(-1)?.push([x, y]);
    }
  }
  return strokes;
}

function pathOf(shape: Element): string {
  if (shape.tag === 'line') return `M${['x1', 'y1', 'x2', 'y2'].map((name) => shape.attr(name)).join(' ')}`;
  return shape.tag === 'polyline' ? `M${shape.attr('points')}` : (shape.attr('d') ?? '');
}

const slope = ([[x1, y1], [x2, y2]]: [Point, Point]) => Math.sign((x2 - x1) * (y2 - y1));
const distance = ([x1, y1]: Point, [x2, y2]: Point) => Math.hypot(x2 - x1, y2 - y1);

/** An icon with no name is a tick if it is one stroke with a low corner, and a cross if it is two opposite diagonals. */
export function markOfShape(icon: Element): string | undefined {
  if (icon.tag !== 'svg') return undefined;
  const shapes = findAll(icon, ({ tag }) => /^(?:path|polyline|line)$/.test(tag));
  const strokes = shapes.flatMap((shape) => strokesOf(pathOf(shape)));
  if (strokes.length === 2 && strokes.every(({ length }) => length === 2))
    return slope(strokes[0] as [Point, Point]) * slope(strokes[1] as [Point, Point]) < 0 ? '✗' : undefined;
  const [first, corner, last, further] = strokes.length === 1 ? strokes[0]! : [];
  if (!first || !corner || !last || further || corner[1] <= Math.max(first[1], last[1])) return undefined;
  const arms = [distance(first, corner), distance(corner, last)];
  return Math.max(...arms) > TICK_ARMS * Math.min(...arms) ? '✓' : undefined;
}
