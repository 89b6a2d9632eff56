import { escapeLineStarts } from '../escape.ts';
import type { Rule, TurndownNode } from '../turndown-node.ts';
import { asBlock } from './lines.ts';
import { isTight } from './list.ts';

const leadsList = ({ parentNode, nextSibling }: TurndownNode): boolean =>
  !!nextSibling && parentNode!.nodeName === 'LI' && isTight(parentNode!);

const hasBreak = (node: TurndownNode): boolean => node.nodeName === 'BR' || node.childNodes.some(hasBreak);

/** A line that begins with a letter, a link or code cannot be read as a heading, a list or another block. */
const beginsPlainly = ({ nodeName, data }: TurndownNode): boolean =>
  nodeName === 'A' || nodeName === 'CODE' || /^[\p{L}(]/u.test(data);

/** A paragraph whose lines may need escaping, or that its list follows with no blank line. */
export const specialParagraph: Rule = {
  tags: ['P'],
  filter: (node) =>
    node.firstChild && (node.tracer || !beginsPlainly(node.firstChild) || hasBreak(node) || leadsList(node)),
  replacement(content, node) {
    const text = node.tracer + escapeLineStarts(content, node.firstChild!.nodeName === '#text');
    return leadsList(node) ? text : asBlock(text);
  },
};
