import type { Rule } from '../turndown-node.ts';
import { asBlock, hang, trimNewlines } from './lines.ts';

export const footnoteMarker: Rule = {
  tags: ['SUP'],
  filter: (node) => node.getAttribute('role') === 'doc-noteref',
  replacement: (label) => `[^${label}]`,
};

export const footnote: Rule = {
  tags: ['ASIDE'],
  filter: (node) => node.getAttribute('role') === 'doc-footnote',
  replacement: (content, node) => asBlock(`[^${node.getAttribute('id')}]: ${hang(trimNewlines(content), 4)}`),
};
