import type { Block, Item } from '../../markdown/content.ts';
import { hasClassFor } from '../profiles.ts';
import { type Element, find, Holds } from '../tree/element.ts';
import { paragraphOf, type Piece, tidy, toBlocks } from './inline-flow.ts';
import { counterOf } from './numbering.ts';
import { type Construct, emit } from './reader.ts';

const DONE = /^(?:true|checked|done|completed?|x)$/i;
const OPEN = /^(?:false|unchecked|todo|incomplete|open| ?)$/i;

/** What an item, or the box at its start, says of its task. */
function stateOf(element: Element): boolean | undefined {
  if (element.tag === 'input')
    return element.attr('type') === 'checkbox' ? element.attr('checked') !== undefined : undefined;
  for (const { name, value } of element.attributes) {
    if (name === 'data-checked' && !value) return true;
    const isOwnName = /^(?:(?:data|aria)-(?:checked|done|completed)|data-task(?:-state|-status)?)$/.test(name);
    if (isOwnName ? DONE.test(value) || OPEN.test(value) : /^(?:un)?checked$/.test(value) && name !== 'name')
      return DONE.test(value);
  }
  const named = /(?:^|\s)(?:\w+-)*(?:(un)?checked|checkbox-(?:on|(off)))(?:\s|$)/i.exec(element.className);
  return named ? !named[1] && !named[2] : undefined;
}

function checkedState(item: Element): boolean | undefined {
  const leadsItem = (inner: Element) => inner.offset === item.offset && inner.length < 3;
  const box = find(
    item,
    (inner) =>
      (inner.length > 2 && inner.offset > item.offset) ||
      inner.tag === 'li' ||
      (leadsItem(inner) && stateOf(inner) !== undefined),
  );
  const state = (box && box.tag !== 'li' && leadsItem(box) ? stateOf(box) : undefined) ?? stateOf(item);
  return state ?? (hasClassFor('taskList', item.parent!) ? false : undefined);
}

/** Markdown counts in numbers only, so a letter goes before the item's text. */
function lettered(letter: string, [first, ...rest]: Block[]): Block[] {
  return first!.type === 'paragraph'
    ? [...paragraphOf(tidy([`(${letter}) `, ...first!.children])), ...rest]
    : [...paragraphOf([`(${letter})`]), first!, ...rest];
}

export function listOf(items: Item[]): Block[] {
  // A rule at the start of an item would take the item's dash for one of its own.
  for (const item of items) while (item.children[0]?.type === 'rule') item.children.shift();
  return items.length ? [{ type: 'list', children: items }] : [];
}

/** Some lists hold their links directly, one to a row. */
const isItem = ({ tag, role, length, parent }: Element) =>
  tag === 'li' ||
  role === 'listitem' ||
  (tag === 'a' && length > 0 && !parent!.hasOwnText && !(parent!.holds & Holds.list));

/** Generators use a list without bullets to lay out whole sections, or plain lines. */
function isLayout(list: Element, items: Item[]): boolean {
  const isSection = ({ children }: Item) => children.length > 1 && children.some(({ type }) => type === 'heading');
  return list.tag === 'ul' && (items.every(isSection) || hasClassFor('holdsPlainLines', list.parent!));
}

export const list: Construct = (element, out, reader) => {
  const items: Item[] = [];
  const before: Block[] = [];
  const notes: Block[] = [];
  const count = element.tag === 'ol' ? counterOf(element) : undefined;
  let loose: Piece[] = [];
  // What stands between the items, most often a nested list, belongs to the item above it.
  const flush = () => {
    if (loose.length) emit(items.at(-1)?.children ?? before, toBlocks(loose));
    loose = [];
  };
  const visit = (parent: Element) => {
    for (const child of parent.children) {
      if (typeof child === 'string') loose.push(child);
      else if (!isItem(child)) {
        const wrapsItems = !/^[oud]l$/.test(child.tag) && child.elements.some(({ tag }) => tag === 'li');
        if (wrapsItems && !reader.drops(child)) visit(child);
        else reader.read(child, loose);
      } else {
        flush();
        const children = reader.asBlocks(child);
        if (children[0]?.type === 'footnote') emit(notes, children);
        else if (children.length) {
          const { number, letter } = count?.(child) ?? {};
          const checked = children[0]!.type === 'paragraph' ? checkedState(child) : undefined;
          const from = child.offset;
          items.push({ type: 'item', number, checked, from, children: letter ? lettered(letter, children) : children });
        }
      }
    }
  };
  visit(element);
  flush();
  const blocks = isLayout(element, items) ? items.flatMap((item) => item.children) : listOf(items);
  return emit(out, [...before, ...blocks, ...notes]);
};
