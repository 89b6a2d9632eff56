import { type Cell, EMPTY } from '../../html/constructs/table/cell-grid.ts';
import type { Block } from '../../markdown/content.ts';
import { continued, isFirstRowColoured, tableOf } from '../tables.ts';
import type { Xml } from '../xml.ts';
import type { LineContext } from './line.ts';

/** Word's own limit. */
const MOST_COLUMNS = 63;
/** The bit of a table's `tblLook` that older programs write in place of `firstRow`. */
const FIRST_ROW_BIT = 0x20;

const colourOf = (cell: Xml) =>
  cell
    .child('tcPr', 'shd')
    ?.attr('fill')
    ?.replace(/^(?:auto|ffffff)$/i, '');
const columnsIn = (property: Xml | undefined) => Math.min(property?.number('val') ?? 0, MOST_COLUMNS);

/** Word ticks "Header Row" for every new table, so that counts only where the table's style sets such a row apart. */
function stylesFirstRow(table: Xml, { styles }: LineContext): boolean {
  const look = table.child('tblPr', 'tblLook');
  const isTicked = look?.isOn('firstRow') || parseInt(look?.attr('val') ?? '', 16) & FIRST_ROW_BIT;
  const conditions = styles.chain(table.value('tblPr', 'tblStyle')).flatMap((style) => style.all('tblStylePr'));
  return !!isTicked && conditions.some((condition) => condition.attr('type') === 'firstRow');
}

export function readTable(table: Xml, context: LineContext): Block[] {
  const grid: Cell[][] = [];
  const rows = table.below('tr').filter((row) => !row.child('trPr', 'del'));
  const hasHeader =
    stylesFirstRow(table, context) || isFirstRowColoured(rows.map((row) => row.below('tc').map(colourOf)));
  for (const row of rows) {
    const properties = row.child('trPr');

    const isHeader = properties?.switch('tblHeader') || (!grid.length && hasHeader);
    const cells: Cell[] = Array.from({ length: columnsIn(properties?.child('gridBefore')) }, () => EMPTY);
    for (const cell of row.below('tc')) {
      const own = cell.child('tcPr');
      if (own?.child('cellDel')) continue;
      const goesOn = (merge: string) => own?.child(merge) && own.value(merge) !== 'restart';
      if (goesOn('vMerge')) cells.push(continued(undefined, grid.at(-1)?.[cells.length]));
      else if (goesOn('hMerge')) cells.push(continued(cells.at(-1), undefined));
      else cells.push({ blocks: context.blocksIn(cell), isHeader });
      for (let more = columnsIn(own?.child('gridSpan')); more > 1; more--)
        cells.push(continued(cells.at(-1), undefined));
    }
    grid.push(cells);
  }
  return tableOf(grid);
}
