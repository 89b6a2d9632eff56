import { groupsOf } from './lines.ts';
import type { Line } from './model.ts';

/**
 * A page is mostly drawn in the order in which it is read, which keeps its columns and cells apart. A box that is
 * drawn after the text around it goes back into the gap that was left for it.
 */
export function inReadingOrder(lines: Line[]): Line[] {
  const placed: Line[] = [];
  for (const box of groupsOf(lines, (line, next) => next.y > line.y && next.y - line.y < line.size * 3)) {
    const [top, bottom] = [box[0]!.y - box[0]!.size / 2, box.at(-1)!.y + box[0]!.size / 2];
    const [left, right] = [Math.min(...box.map(({ x }) => x)), Math.max(...box.map((line) => line.right))];
    const isInLine = (line: Line) => line.x < right && line.right > left;
    const isLevel = ({ y }: Line) => y > top && y < bottom;
    const fillsGap = !placed.some(isLevel) && placed.some((line) => line.y > bottom && isInLine(line));
    placed.splice(fillsGap ? placed.findIndex(({ y }) => y > bottom) : placed.length, 0, ...box);
  }
  return placed;
}
