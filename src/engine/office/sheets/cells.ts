// The cells of a sheet that show something, by their place.
import { LIMITS } from '../../base/limits.ts';
import { getOrCreate } from '../../base/maps.ts';
import { count } from '../../base/plural.ts';
import { linkAddress, type Part } from '../archive.ts';
import type { Xml } from '../xml.ts';
import { richText, type Value } from './values.ts';

export interface SheetCell extends Value {
  url?: string;
  /** The label of its note. */
  note?: string;
  /** For a place that a merged cell covers: whether that cell comes from the left or from above. */
  continues?: 'left' | 'above';
}

/** By the column's number, from 1. */
export type SheetRow = Map<number, SheetCell>;

export interface Sheet {
  /** By the row's number, from 1. */
  rows: Map<number, SheetRow>;
  /** The rows that the file says are the header of a table. */
  headers: Set<number>;
  hiddenRows: Set<number>;
  isHiddenColumn(x: number): boolean;
}

/** What the sheets of one workbook share. */
export interface Book {
  valueOf(cell: Xml): Value;
  /** How many more cells it may have. */
  room: number;
  notes: string[];
}

export function takeRoom(cells: number, book: Book, { archive }: Part): void {
  if ((book.room -= cells) < 0) throw archive.tooLarge(`it has more than ${count(LIMITS.workbookCells, 'cell')}`);
}

const LETTERS = 26;

/** The column and the row of an address such as `AB12`. */
function placeOf(address: string): [x: number, y: number] {
  const [, letters = '', digits = ''] = /^\$?([a-z]{0,3})\$?(\d*)/i.exec(address)!;
  return [[...letters].reduce((x, letter) => x * LETTERS + parseInt(letter, 36) - 9, 0), Number(digits)];
}

/** Places that a range may have for each cell of the sheet, on top of a first allowance. A range can name billions. */
const RANGE_PLACES = { perCell: 8, allowance: 100_000 };

export function readCells(part: Part, book: Book): Sheet {
  const rows = new Map<number, SheetRow>();
  const folded = new Set<number>();
  let [y, lastRow, lastColumn, allowance] = [0, 0, 0, RANGE_PLACES.allowance];
  const put = (x: number, at: number, cell: SheetCell) => getOrCreate(rows, at, () => new Map()).set(x, cell);

  const root = part.xml({
    row(row) {
      y = row.number('r') ?? y + 1;
      if (row.isOn('hidden') && !row.number('outlineLevel')) folded.add(y);
      let x = 0;
      for (const element of row.all('c')) {
        x = placeOf(element.attr('r') ?? '')[0] || x + 1;
        const cell: SheetCell = book.valueOf(element);
        if (!cell.text.trim()) continue;
        const target = /^HYPERLINK\("([^"#][^"]*)"\s*[,)]/i.exec(element.child('f')?.text ?? '')?.[1];
        if (target) cell.url = linkAddress(target);
        takeRoom(1, book, part);
        put(x, y, cell);
        [lastRow, lastColumn] = [Math.max(lastRow, y), Math.max(lastColumn, x)];
        allowance += RANGE_PLACES.perCell;
      }
    },
  });

  /** Visits the places of a range such as `A1:C2`, as far as the sheet is in use. */
  function visitRange(element: Xml, visit: (x: number, y: number, left: number, top: number) => void): void {
    const [from = '', to = from] = (element.attr('ref') ?? '').split(':');
    const [[left, top], [right, bottom]] = [placeOf(from), placeOf(to)];
    for (let at = top; at <= Math.min(bottom, lastRow) && allowance-- > 0; at++)
      for (let x = left; x <= Math.min(right, lastColumn) && allowance-- > 0; x++) visit(x, at, left, top);
    if (allowance < 0)
      part.archive.warnings.add('A sheet has merged or linked ranges that are too large to spread out.');
  }

  for (const link of root.child('hyperlinks')?.children ?? []) {
    const [url, place] = [part.link(link.attr(':id')), link.attr('location')];
    if (url)
      visitRange(link, (x, at) => Object.assign(rows.get(at)?.get(x) ?? {}, { url: place ? `${url}#${place}` : url }));
  }
  for (const note of part.relatedXml('comments').below('comment')) {
    const [x, at] = placeOf(note.attr('ref') ?? '');
    const label = String(book.notes.push(richText(note.child('text')).text));
    put(x, at, { text: '', type: 'text', ...rows.get(at)?.get(x), note: label });
  }
  for (const merged of root.child('mergeCells')?.children ?? [])
    visitRange(merged, (x, at, left, top) => {
      const first = rows.get(top)?.get(left);
      if (first && rows.has(at) && (x > left || at > top))
        put(x, at, { ...first, continues: x > left ? 'left' : 'above' });
    });

  const hidden = root.below('col').filter((column) => column.isOn('hidden') && !column.number('outlineLevel'));

  const tables = (root.child('tableParts')?.children ?? []).flatMap(
    (table) => part.part(table.attr(':id'))?.xml() ?? [],
  );
  const named = tables.filter((table) => table.number('headerRowCount') !== 0);
  return {
    rows,
    headers: new Set(named.map((table) => placeOf(table.attr('ref') ?? '')[1])),
    // A row that a filter or a closed group hides is part of the table like any other.
    hiddenRows: [root, ...tables].some((one) => one.child('autoFilter', 'filterColumn')) ? new Set() : folded,
    isHiddenColumn: (x) => hidden.some((column) => column.number('min')! <= x && x <= column.number('max')!),
  };
}
