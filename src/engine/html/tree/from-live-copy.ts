import type { Copy } from '../../model/page-copy.ts';
import { Element } from './element.ts';
import { checkDepth, parsePage } from './parse.ts';

/** A live page holds the markup of a `noscript` as text. */
const markupIn = (text: string) => parsePage(`<body>${text}`).elements[1]!.children;

/** A parser gives the rows of a table a `tbody`; a script need not. */
function holderOfRows(table: Element): Element {
  const last = table.children.at(-1);
  if (typeof last === 'object' && last.tag === 'tbody' && !last.attributes.length) return last;
  const body = new Element('tbody');
  table.append(body);
  return body;
}

function elementOf({ tag, attributes, children }: Copy): Element {
  const element = new Element(
    tag,
    Object.entries(attributes).map(([name, value]) => ({ name, value })),
  );
  for (const child of children) {
    if (typeof child !== 'string')
      (tag === 'table' && child.tag === 'tr' ? holderOfRows(element) : element).append(elementOf(child));
    else if (tag === 'noscript') for (const parsed of markupIn(child)) element.append(parsed);
    else element.append(child.replaceAll('\0', ''));
  }
  return element;
}

/** What parsing the snapshot's HTML would give. In a tab, where all code runs cold, parsing takes a third of the time. */
export const treeOfCopy = (root: Copy): Element => checkDepth(elementOf(root));
