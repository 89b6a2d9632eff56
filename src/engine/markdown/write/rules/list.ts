import type { Block, Item } from '../../content.ts';
import type { Rule, TurndownNode } from '../turndown-node.ts';
import { asBlock, hang, trimNewlines } from './lines.ts';

type List = Block & { type: 'list' };

/** Only a list that starts at one, with something in its first item, may follow a paragraph without a gap. */
const canInterrupt = ({ children: [first] }: List) => (first!.number ?? 1) === 1 && first!.children.length > 0;

const isCompact = ({ children: [first, second, third] }: Item) =>
  !second || (!third && first?.type === 'paragraph' && second.type === 'list' && canInterrupt(second));

export const list: Rule<'list'> = (content, node) => {
  const parent = node.parentNode!.source;
  const items = trimNewlines(content);
  return parent?.type === 'item' && isCompact(parent) ? `\n${items}\n` : asBlock(items);
};

export const item: Rule<'item'> = (content, node) => {
  const { number, checked } = node.source;
  const marker = number === undefined ? '- ' : `${number}. `;
  const box = checked === undefined ? '' : checked ? '[x] ' : '[ ] ';
  const body = hang(trimNewlines(content), marker.length);
  return (body ? marker + box + body : marker.trimEnd()) + (isCompact(node.source) ? '\n' : '\n\n');
};

/** Whether a paragraph is an item's text, directly above the item's own list. */
export function leadsList({ parentNode, nextSibling }: TurndownNode): boolean {
  return !!nextSibling && parentNode?.source?.type === 'item' && isCompact(parentNode.source);
}
