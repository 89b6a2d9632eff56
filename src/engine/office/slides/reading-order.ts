// A slide lists its shapes from back to front, which is mostly the order in which they were made.
import type { Block } from '../../markdown/content.ts';

type Extent = [start: number, end: number];

export interface Shape {
  blocks: Block[];
  isPlaceholder: boolean;
  box?: { across: Extent; down: Extent };
}

/** Frames are larger than their text, so neighbours may overlap by this share of their size. */
const OVERLAP = 0.2;
/** A slide is not cut more finely. */
const MOST_CUTS = 8;

/** The shapes in rows or in columns, as far as gaps part them. */
function cut(shapes: Shape[], axis: 'across' | 'down'): Shape[][] {
  const groups: Shape[][] = [];
  let reach = -Infinity;
  for (const shape of shapes.toSorted((a, b) => a.box![axis][0] - b.box![axis][0])) {
    const [start, end] = shape.box![axis];
    if (start >= reach) groups.push([]);
    groups.at(-1)!.push(shape);
    reach = Math.max(reach, end - (end - start) * OVERLAP);
  }
  return groups;
}

const isPassage = ({ blocks }: Shape) => blocks.length > 1 || blocks[0]!.type !== 'paragraph';

function byPlace(shapes: Shape[], cuts: number): Shape[] {
  const [rows, columns] = [cut(shapes, 'down'), cut(shapes, 'across')];
  // Passages side by side are read one after the other, and short labels row by row.
  const isInColumns = columns.length > 1 && (rows.length < 2 || columns.every((column) => column.some(isPassage)));
  const groups = isInColumns ? columns : rows;
  return groups.length < 2 || cuts >= MOST_CUTS ? groups.flat() : groups.flatMap((group) => byPlace(group, cuts + 1));
}

/** The placeholders of a layout are in reading order already. */
export function inReadingOrder(shapes: Shape[]): Block[] {
  const filled = shapes.filter(({ blocks }) => blocks.length);
  const isInOrder = filled.every((shape) => shape.isPlaceholder) || filled.some(({ box }) => !box);
  return (isInOrder ? filled : byPlace(filled, 0)).flatMap(({ blocks }) => blocks);
}
