import type { Item } from '../../markdown/content.ts';
import { closest, type Element, find, findAll, Holds, textOf } from '../tree/element.ts';
import { oneLine, paragraphOf } from './inline-flow.ts';
import { listOf } from './list.ts';
import { type Construct, emit } from './reader.ts';

/** An indented line is a row only if it is one name, since editors indent paragraphs in the same way. */
function statedLevel(row: Element): string | undefined {
  const indent = /(?:(?:padding|margin)-(?:left|inline-start)|--depth|--level):\s*([\d.]+)/.exec(
    row.attr('style') ?? '',
  );
  return (
    row.firstAttr('aria-level', 'data-level', 'data-depth') ??
    (indent && !textOf(row).includes(' ') ? indent[1] : undefined)
  );
}

const isRow = (element: Element) => element.role === 'treeitem' || (!element.headingLevel && !!statedLevel(element));
const isGroup = ({ role }: Element) => role === 'group';

function levelOf(row: Element, tree: Element): number {
  let groups = 0;
  closest(row, (outer) => outer === tree || void (groups += Number(isGroup(outer))));
  return Number(statedLevel(row) ?? groups) || 0;
}

/** Without the role, a tree is a run of one-line rows that state different depths. */
function isTree(element: Element): boolean {
  if (element.role === 'tree') return !(element.holds & Holds.list);
  const first = element.children.length > 2 && element.children.find((child) => typeof child !== 'string');
  if (!first || !statedLevel(first) || element.holds & (Holds.heading | Holds.list | Holds.table)) return false;
  const rows = element.elements;
  return element.tag === 'div' && rows.every(isRow) && new Set(rows.map(statedLevel)).size > 1;
}

/** A tree of files that is drawn from boxes becomes a nested list, which keeps what is in which folder. */
export const treeView: Construct = (element, out, reader) => {
  if (element.codeBlocks || !isTree(element)) return false;
  const rows: Element[] = [];
  find(element, (inner) => void (isRow(inner) && rows.push(inner)));
  if (findAll(element, (inner) => isRow(inner) || inner.hasOwnText).some((inner) => !isRow(inner))) return false;
  // A row may hold the rows below it, and its own line is read without them.
  for (const row of rows) reader.taken.add(row);
  const top: Item[] = [];
  const open: { level: number; items: Item[] }[] = [{ level: -1, items: top }];
  const branches = rows.map((row) => {
    const item: Item = { type: 'item', from: row.offset, children: paragraphOf(oneLine(reader.blocks(row))) };
    const branch = { level: levelOf(row, element), items: [] as Item[] };
    while (open.at(-1)!.level >= branch.level && open.length > 1) open.pop();
    open.at(-1)!.items.push(item);
    open.push(branch);
    return { item, branch };
  });
  for (const { item, branch } of branches) item.children.push(...listOf(branch.items));
  return rows.length > 0 && emit(out, listOf(top));
};
