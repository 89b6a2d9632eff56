import type { Block } from '../../markdown/content.ts';

/** Whether a section begins or ends here: at a heading, a rule, or either end of the page. */
const isBoundary = (block: Block | undefined) => !block || block.type === 'heading' || block.type === 'rule';

/** Takes out the horizontal rules that part nothing, as those around dropped chrome do. */
export function withoutIdleRules(blocks: Block[]): Block[] {
  const kept: Block[] = [];
  blocks.forEach((block, at) => {
    const next = blocks[at + 1];
    const partsNothing = isBoundary(kept.at(-1)) || next?.type === 'heading' || next?.type === 'footnote';
    if (block.type !== 'rule' || !partsNothing) kept.push(block);
  });
  while (kept.at(-1)?.type === 'rule') kept.pop();
  return kept;
}
