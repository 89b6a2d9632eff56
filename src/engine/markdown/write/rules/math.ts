import type { Rule } from '../turndown-node.ts';
import { fenced } from './code.ts';
import { asBlock } from './lines.ts';

export const math: Rule<'math'> = (_content, { source }) => `$${source.tex}$`;

/** A line that Markdown would read as the start of a block needs a fence around it; GitHub renders both forms. */
export const mathBlock: Rule<'math-block'> = (_content, { source: { tex } }) =>
  asBlock(/^(?:```|~~~|[#><]|[-+*] |[-=]+$)|\$\$/m.test(tex) ? fenced(tex, 'math') : `$$\n${tex}\n$$`);
