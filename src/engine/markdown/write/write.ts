import Turndown from 'turndown';
import type { Block } from '../content.ts';
import { addBlocks, SPACE_BREAKER } from './elements.ts';
import { RULES } from './rules/index.ts';
import { asBlock } from './rules/lines.ts';
import { TurndownNode } from './turndown-node.ts';

const turndown = new Turndown({
  headingStyle: 'atx',
  hr: '---',
  codeBlockStyle: 'fenced',
  emDelimiter: '*',
  preformattedCode: true,
  // An empty item, note or callout keeps its marker.
  blankReplacement(content, element) {
    const node = element as unknown as TurndownNode;
    return (
      RULES.find((rule) => rule.filter(node))?.replacement(content, node) ?? (node.isBlock ? asBlock(content) : content)
    );
  },
});
// The rule added last is tried first.
for (const rule of RULES.toReversed()) turndown.addRule('offprint', rule as unknown as Turndown.Rule);

/** GitHub-flavoured Markdown with one final newline; empty when there are no blocks. */
export function writeMarkdown(blocks: Block[]): string {
  // Spaces are settled and text is escaped already. Under such a root, turndown leaves both as they are.
  const root = Object.assign(new TurndownNode('PRE'), { isCode: true });
  addBlocks(root, blocks);
  const markdown = turndown.turndown(root as unknown as HTMLElement).replaceAll(SPACE_BREAKER, '');
  return markdown && `${markdown}\n`;
}
