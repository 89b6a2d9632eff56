import type { Rule } from '../turndown-node.ts';
import { asBlock } from './lines.ts';

/** Hash signs at the end of the line would be read as the heading's closing marks. */
export const headingEndingInHash: Rule = {
  filter: (node) => node.nodeName[0] === 'H' && node.textContent.endsWith('#'),
  replacement: (content, { nodeName }) =>
    asBlock(`${'#'.repeat(Number(nodeName[1]))} ${content.replace(/(?<=^| )#+$/, '\\$&')}`),
};
