import type { Block } from '../../markdown/content.ts';
import { LONGEST } from '../sizes.ts';
import { closest, type Element, find, findAll, Holds, textOf } from '../tree/element.ts';
import { EDGE, oneLine, paragraphOf, type Piece, toBlocks } from './inline-flow.ts';
import { type Construct, emit } from './reader.ts';
import { isSignature } from './signature.ts';

type List = Extract<Block, { type: 'list' }>;

const NAME = /^[\p{L}_$@][\p{L}\p{N}_$.:[\]-]*\??$/u;
const TYPE =
  /^\W*(?:(?:nullable|optional) )?(?:str(?:ing)?|int(?:eger|\d+)?|number|float\d*|double|bool(?:ean)?|object|array|list|map|dict(?:ionary)?|enum|any|timestamp|uuid|required)\b/i;

/** The row that an API's field begins with: its name, then its type and badges, each in a box of its own. */
function headOf(field: Element): Element | undefined {
  if (field.tag !== 'div' && field.tag !== 'section' && field.tag !== 'details') return undefined;
  const head = field.children.find((child) => (typeof child === 'string' ? child.trim() : child.length));
  if (typeof head !== 'object' || head.length > LONGEST.title || head.length === field.length) return undefined;
  if (!(head.holds & Holds.block) || head.holds & (Holds.heading | Holds.list | Holds.table) || head.codeBlocks)
    return undefined;
  const [name, ...others] = findAll(head, (part) => part.hasOwnText).map((part) => textOf(part));
  const isHead = !head.hasOwnText && NAME.test(name ?? '') && others.some((text) => TYPE.test(text));
  return isHead && !isSignature(head) && !others.some((text) => /\p{L}\.$/u.test(text)) && !headOf(head)
    ? head
    : undefined;
}

const nestsIn = new WeakMap<Element, boolean>();

/** Whether the field, or one beside it, has fields inside it or is inside one. */
function isInTree(field: Element): boolean {
  const group = field.parent!;
  if (!nestsIn.has(group))
    nestsIn.set(group, !!closest(group, headOf) || findAll(group, headOf).some((one) => find(one, headOf)));
  return nestsIn.get(group)!;
}

const listsOfFields = new WeakSet<object>();

/** A field's name and type share a line. Where fields nest, each is an item of a list, so that it shows which is whose. */
export const field: Construct = (element, out, reader) => {
  const head = element.children.length > 1 ? headOf(element) : undefined;
  if (!head || reader.drops(head)) return false;
  const line = paragraphOf(oneLine(reader.blocks(head)));
  reader.taken.add(head);
  const children: Block[] = [...line, ...toBlocks(reader.readChildren(element), head.end)];
  if (!isInTree(element)) return emit(out, [EDGE, ...children, EDGE]);
  const item = { type: 'item', from: element.offset, children } as const;
  const isFiller = (piece: Piece) => (typeof piece === 'string' ? !piece.trim() : piece.type === 'edge');
  const last = out.findLast((piece) => !isFiller(piece));
  if (typeof last === 'object' && listsOfFields.has(last)) return !!(last as List).children.push(item);
  const list: List = { type: 'list', children: [item] };
  listsOfFields.add(list);
  return emit(out, [list]);
};
