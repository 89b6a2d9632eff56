// Scripts can nest elements in ways that HTML cannot spell. A parser would close, move or drop those, so each is
// rewritten here to the nearest form that it keeps.
import { type Child, type Copy, holds, make } from '../model/page-copy.ts';

const words = (list: string) => new Set(list.split(' '));

const CLOSES_PARAGRAPH = words(
  'address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp',
);
const TABLE_PARTS = words('caption colgroup col thead tbody tfoot tr td th');
const ROWS = words('tr script style template');
const TABLE_CHILDREN = new Map([
  ['table', words('caption colgroup col thead tbody tfoot tr script style template')],
  ['thead', ROWS],
  ['tbody', ROWS],
  ['tfoot', ROWS],
  ['tr', words('td th script style template')],
  ['colgroup', words('col template')],
]);
const HEADING = /^h[1-6]$/;
/** An item closes the item around it, unless one of these stands between them. */
const SHIELDS_ITEM = words('ul ol menu dl table blockquote section article aside nav details figure button');

const isLink = (copy: Copy) => copy.tag === 'a' && !copy.foreign;
const isTablePart = (copy: Copy) => TABLE_PARTS.has(copy.tag);
const isBlank = (child: Child) => (typeof child === 'string' ? !child.trim() : child.children.length === 0);
const holdsTablePart = (copy: Copy): boolean =>
  copy.tag !== 'table' &&
  copy.children.some((child) => typeof child !== 'string' && (isTablePart(child) || holdsTablePart(child)));

/** Moves a link that holds other links onto the parts that hold none. */
function spreadLink(link: Copy, children: Child[]): Child[] {
  return children.map((child) => {
    if (typeof child === 'string') return child.trim() ? make('a', link.attributes, [child]) : child;
    if (isLink(child)) return child;
    if (holds(child, isLink)) return { ...child, children: spreadLink(link, child.children) };
    return make('a', link.attributes, [child]);
  });
}

function fitIntoTable(parent: string, allowed: Set<string>, child: Child): Child[] {
  if (typeof child !== 'string') {
    if (allowed.has(child.tag)) return [child];
    if (/^t[dh]$/.test(child.tag)) return [make('tr', {}, [child])];
    if (holdsTablePart(child)) return child.children.flatMap((inner) => fitIntoTable(parent, allowed, inner));
  }
  if (isBlank(child) || parent === 'colgroup') return [];
  const cell = make('td', {}, [child]);
  return [parent === 'tr' ? cell : make('tr', {}, [cell])];
}

function isInItem(open: string[], item: RegExp): boolean {
  for (let index = open.length - 1; index >= 0 && !SHIELDS_ITEM.has(open[index]!); index--) {
    if (item.test(open[index]!)) return true;
  }
  return false;
}

function keptTag({ tag }: Copy, open: string[]): string {
  const parent = open.at(-1) ?? '';
  if (TABLE_PARTS.has(tag)) return TABLE_CHILDREN.get(parent)?.has(tag) || parent === 'template' ? tag : 'div';
  if (HEADING.test(tag) && HEADING.test(parent)) return 'span';
  if (/^(button|nobr)$/.test(tag) && open.includes(tag)) return 'span';
  if (tag === 'form' && open.includes(tag)) return 'div';
  if (/^(html|head|body)$/.test(tag) && open.length > 1) return 'div';
  return tag === 'plaintext' ? 'pre' : tag;
}

/** Rewrites `copy` in place. `open` holds the tags around it. */
export function repairNesting(copy: Copy, open: string[] = []): void {
  if (!copy.foreign) {
    copy.tag = keptTag(copy, open);
    if (copy.tag === 'a' && holds(copy, isLink)) {
      Object.assign(copy, make('span', {}, spreadLink({ ...copy }, copy.children)));
    } else if (copy.tag === 'li' && isInItem(open, /^li$/)) {
      Object.assign(copy, make('ul', {}, [{ ...copy }]));
    } else if (/^d[dt]$/.test(copy.tag) && isInItem(open, /^d[dt]$/)) {
      Object.assign(copy, make('dl', {}, [{ ...copy }]));
    }
    const allowed = TABLE_CHILDREN.get(copy.tag);
    if (allowed) copy.children = copy.children.flatMap((child) => fitIntoTable(copy.tag, allowed, child));
  }
  open.push(copy.tag);
  for (const child of copy.children) if (typeof child !== 'string') repairNesting(child, open);
  open.pop();
  if (copy.tag === 'p' && holds(copy, ({ tag }) => CLOSES_PARAGRAPH.has(tag))) copy.tag = 'div';
}
