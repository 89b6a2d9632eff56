import type { Rule } from '../turndown-node.ts';
import { asBlock } from './lines.ts';

/** Hash signs at the end of the line would be read as the heading's closing marks. */
export const headingEndingInHash: Rule = {
  tags: ['H1', 'H2', 'H3', 'H4', 'H5', 'H6'],
  filter: (node) => node.textContent.endsWith('#'),
  replacement: (content, { nodeName }) =>
    asBlock(`${'#'.repeat(Number(nodeName[1]))} ${content.replace(/(?<=^| )#+$/, '\\$&')}`),
};
