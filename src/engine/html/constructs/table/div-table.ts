import { Element, findAll } from '../../tree/element.ts';
import { Trait } from '../../tree/traits.ts';
import type { Construct } from '../reader.ts';
import { table } from './table.ts';

const CELL_ROLES = /^(?:cell|gridcell|columnheader|rowheader)$/;

/** A stand-in element. Its children keep their own parents. */
const standIn = (tag: string, children: Element[]) => Object.assign(new Element(tag), { children });

function rowsByRole(grid: Element): Element[][] {
  const rows = findAll(grid, ({ role }) => role === 'row');
  const cells = rows.map((row) => findAll(row, ({ role }) => CELL_ROLES.test(role)));
  const covered = cells.flat().reduce((sum, { length }) => sum + length, 0);
  return covered === grid.length ? cells : [];
}

/** A CSS grid has no rows. It shows its width by beginning with one header cell for each column. */
function rowsByHeader(grid: Element): Element[][] {
  const cells = grid.elements;
  const width = cells.findIndex((cell) => !(cell.traits & Trait.header));
  if (width < 2 || cells.length % width || cells.reduce((sum, { length }) => sum + length, 0) !== grid.length)
    return [];
  return Array.from({ length: cells.length / width }, (_none, y) => cells.slice(y * width, (y + 1) * width));
}

/** A table that is built from other elements. */
export const grid: Construct = (element, out, reader) => {
  if (element.tag === 'table') return false;
  const byRole = element.role === 'table' || element.role === 'grid';
  const rows = byRole ? rowsByRole(element) : element.className.includes('table') ? rowsByHeader(element) : [];
  if (rows.length < 2) return false;
  const isHeader = (cell: Element, y: number) => (byRole ? cell.role === 'columnheader' : y === 0);
  const body = rows.map((row, y) =>
    standIn(
      'tr',
      row.map((cell) => standIn(isHeader(cell, y) ? 'th' : 'td', [cell])),
    ),
  );
  return table(standIn('table', [standIn('tbody', body)]), out, reader);
};
