import type { Rule, TurndownNode } from '../turndown-node.ts';
import { hang, trimNewlines } from './lines.ts';

/** Only a list that starts at one, with something in its first item, may follow a paragraph without a blank line. */
const canInterrupt = ({ nodeName, firstChild }: TurndownNode) =>
  (nodeName === 'UL' || (nodeName === 'OL' && firstChild!.getAttribute('value') === '1')) && firstChild!.firstChild;

/** An item with no blank line in it: one block, or a paragraph and its list. */
export const isTight = ({ childNodes: [first, second, third] }: TurndownNode): boolean =>
  !second || (!third && first!.nodeName === 'P' && !!canInterrupt(second));

/** turndown pads each marker to four columns, knows no tasks, and takes quadratic time to number a list. */
export const item: Rule = {
  tags: ['LI'],
  replacement(content, node) {
    const [number, checked] = [node.getAttribute('value'), node.getAttribute('aria-checked')];
    const marker = number ? `${number}. ` : '- ';
    const box = !checked ? '' : checked === 'true' ? '[x] ' : '[ ] ';
    const body = hang(trimNewlines(content), marker.length);
    return (body ? marker + box + body : marker.trimEnd()) + (isTight(node) ? '\n' : '\n\n');
  },
};
