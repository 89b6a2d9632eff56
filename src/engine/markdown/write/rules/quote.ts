import type { Rule } from '../turndown-node.ts';
import { asBlock, trimNewlines } from './lines.ts';

export const quote: Rule<'quote'> = (content, { source: { alert, children } }) => {
  const label = alert ? `[!${alert}]${children[0]?.type === 'paragraph' ? '\n' : '\n\n'}` : '';
  const lines = (label + trimNewlines(content)).split('\n');
  return asBlock(lines.map((line) => (line ? `> ${line}` : '>')).join('\n'));
};
