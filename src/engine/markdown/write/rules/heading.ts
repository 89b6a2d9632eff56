import type { Rule } from '../turndown-node.ts';
import { asBlock } from './lines.ts';

/** Hash signs at the end of the line would be read as the heading's closing marks. */
export const heading: Rule<'heading'> = (content, { source }) =>
  asBlock(`${'#'.repeat(source.level)} ${content.replace(/(?<=^| )#+$/, '\\$&')}`);
