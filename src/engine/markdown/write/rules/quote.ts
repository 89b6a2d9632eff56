import type { Rule } from '../turndown-node.ts';
import { asBlock, trimNewlines } from './lines.ts';

/** turndown knows no alerts, and leaves a space at the end of each empty line, which git reports as an error. */
export const longQuote: Rule = {
  tags: ['BLOCKQUOTE'],
  filter: (node) => node.getAttribute('data-alert') || node.childNodes.length > 1 || node.firstChild?.nodeName !== 'P',
  replacement(content, node) {
    const alert = node.getAttribute('data-alert');
    const label = alert ? `[!${alert}]${node.firstChild?.nodeName === 'P' ? '\n' : '\n\n'}` : '';
    const lines = (label + trimNewlines(content)).split('\n');
    return asBlock(lines.map((line) => (line ? `> ${line}` : '>')).join('\n'));
  },
};
