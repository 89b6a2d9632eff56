import { escapeLineStarts } from '../escape.ts';
import type { Rule } from '../turndown-node.ts';
import { asBlock } from './lines.ts';
import { leadsList } from './list.ts';

export const paragraph: Rule<'paragraph'> = (content, node) => {
  const text = escapeLineStarts(content, node.firstChild?.nodeName === '#text');
  return leadsList(node) ? text : asBlock(text);
};

export const lineBreak: Rule<'break'> = (_content, node) => {
  for (let parent = node.parentNode; parent; parent = parent.parentNode) if (parent.nodeName === 'TD') return '<br>';
  return '  \n';
};

export const thematicBreak: Rule<'rule'> = () => asBlock('---');
