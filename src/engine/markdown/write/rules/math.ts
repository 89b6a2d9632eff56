import type { Rule } from '../turndown-node.ts';
import { fenced } from './code.ts';
import { asBlock } from './lines.ts';

export const math: Rule = {
  tags: ['MATH'],
  replacement(tex, node) {
    if (node.getAttribute('display') === 'inline') return `$${tex}$`;
    // A line that Markdown would read as the start of a block needs a fence around it. GitHub renders both forms.
    return asBlock(
      node.tracer + (/^(?:```|~~~|[#><]|[-+*] |[-=]+$)|\$\$/m.test(tex) ? fenced(tex, 'math') : `$$\n${tex}\n$$`),
    );
  },
};
