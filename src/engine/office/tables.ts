import { type Cell, withoutEmptyLines } from '../html/constructs/table/cell-grid.ts';
import { tableBlocks } from '../html/constructs/table/table.ts';
import type { Block } from '../markdown/content.ts';

/** A table is written as the same table would be on a web page. */
export const tableOf = (grid: Cell[][]): Block[] => tableBlocks(withoutEmptyLines(grid), true);

/** The cell that a merged one covers, to the right of `left` or else below `above`. */
export const continued = (left: Cell | undefined, above: Cell | undefined): Cell =>
  left ? { ...left, continues: 'left' } : { blocks: [], isHeader: false, ...above, continues: 'above' };

/** Whether all of the first row has a colour that no cell of the next two has. Two, since rows may be striped. */
export function isFirstRowColoured([first = [], ...others]: (string | undefined)[][]): boolean {
  const [colour] = first;
  return !!colour && first.every((one) => one === colour) && !others.slice(0, 2).flat().includes(colour);
}
