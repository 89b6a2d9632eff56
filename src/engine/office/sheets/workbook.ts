import { LIMITS } from '../../base/limits.ts';
import { paragraphOf, tidy, toBlocks } from '../../html/constructs/inline-flow.ts';
import type { Cell } from '../../html/constructs/table/cell-grid.ts';
import type { Block, Inline } from '../../markdown/content.ts';
import type { Part } from '../archive.ts';
import type { OfficeReader } from '../convert.ts';
import { textBlocks } from '../drawing-text.ts';
import { inlineOf, type Run } from '../runs.ts';
import { tableOf } from '../tables.ts';
import { type Book, readCells, type Sheet, type SheetCell, takeRoom } from './cells.ts';
import { columnsOf, type Region, regionsOf } from './regions.ts';
import { valueReader } from './values.ts';

const HIDDEN = ' (hidden)';
/** An empty place in a table costs this share of what a cell does. */
const EMPTY_PLACE = 0.1;

function contentOf(cell: SheetCell | undefined, isHidden: boolean): Inline[] {
  const { text = '', pieces, type, url, isStruck, note } = cell ?? {};
  if (!pieces && type !== 'formula' && !url && !isStruck && !note && !isHidden && !text.includes('\n'))
    return tidy([text]);
  const runs: Run[] = (pieces ?? [{ content: text, strike: isStruck }]).map((run) => ({
    ...run,
    url,
    code: type === 'formula',
  }));
  if (note) runs.push({ content: { type: 'footnote-marker', label: note } });
  return inlineOf(isHidden ? [...runs, { content: HIDDEN }] : runs);
}

function regionBlocks({ rows, headerRows }: Region, sheet: Sheet, reserve: (places: number) => void): Block[] {
  const columns = columnsOf(rows);
  if (headerRows === undefined) {
    const [y, row] = rows[0]!;
    return toBlocks(contentOf(row.get(columns[0]!), sheet.hiddenRows.has(y) || sheet.isHiddenColumn(columns[0]!)));
  }
  reserve(rows.reduce((empty, [, row]) => empty + columns.length - row.size, 0));
  const grid = rows.map(([y, row], down) => {
    let blocks: Block[] = [];
    return columns.map((x, across): Cell => {
      const cell = row.get(x);
      const isHidden = (!across && sheet.hiddenRows.has(y)) || (!down && sheet.isHiddenColumn(x));
      if (cell?.continues !== 'left') blocks = paragraphOf(contentOf(cell, isHidden));
      return { blocks, isHeader: down < headerRows, continues: cell?.continues };
    });
  });
  return tableOf(grid);
}

function sheetBlocks(part: Part, book: Book): Block[] {
  const sheet = readCells(part, book);
  const reserve = (places: number) => takeRoom(places * EMPTY_PLACE, book, part);
  // Charts are left out, since their values are in the cells.
  const drawing = part.related('drawing');
  const boxes =
    drawing
      ?.xml()
      .below('txBody')
      .flatMap((body) => textBlocks(body, drawing)) ?? [];
  return [...regionsOf(sheet).flatMap((region) => regionBlocks(region, sheet, reserve)), ...boxes];
}

/** Each sheet that holds anything is a section. */
export const readWorkbook: OfficeReader = (main, name) => {
  const root = main.xml();
  const valueOf = valueReader(main, !!root.child('workbookPr')?.isOn('date1904'));
  const book: Book = { valueOf, room: LIMITS.workbookCells, notes: [] };
  // Only a macro can show a sheet that is "very hidden".
  const listed = root.below('sheet').filter((entry) => entry.attr('state') !== 'veryHidden');
  const sections = listed.flatMap((entry): Block[] => {
    const part = main.part(entry.attr(':id'));
    if (!part) throw main.archive.damaged('a sheet is missing');
    const blocks = sheetBlocks(part, book);
    const title = tidy([entry.attr('name') || 'Sheet', entry.attr('state') === 'hidden' ? HIDDEN : '']);
    return blocks.length ? [{ type: 'heading', level: 2, children: title }, ...blocks] : [];
  });
  const notes = book.notes.map((content, at): Block => ({
    type: 'footnote',
    label: String(at + 1),
    children: toBlocks(inlineOf([{ content }])),
  }));
  return [{ type: 'heading', level: 1, children: [name] }, ...sections, ...notes];
};
