import { type Block, textOfContent } from '../../markdown/content.ts';

const CONTENTS_LABEL = /^(?:table of contents|contents|on this page|in this article)\W*$/i;

const WIDGET_HEADING = /^(?:feedback|share(?: this.*)?|on this page|in this article|was this .*helpful)\W*$/i;

const isContentsLabel = (block: Block) =>
  (block.type === 'paragraph' || (block.type === 'heading' && block.level > 1)) &&
  block.children.length === 1 &&
  CONTENTS_LABEL.test(textOfContent(block.children));

const isLeftover = (block: Block) =>
  block.type === 'rule' ||
  (block.type === 'heading' && block.level > 1 && WIDGET_HEADING.test(textOfContent(block.children)));

/** Takes out what dropping chrome has left behind: rules that part nothing, and the label of a table of contents. */
export function withoutLeftovers(blocks: Block[]): Block[] {
  const kept: Block[] = [];
  blocks.forEach((block, at) => {
    const [last, next] = [kept.at(-1), blocks[at + 1]];
    if (
      block.type === 'rule' &&
      (!last ||
        last.type === 'rule' ||
        last.type === 'heading' ||
        next?.type === 'heading' ||
        next?.type === 'footnote')
    )
      return;
    if (
      block.type === 'paragraph' &&
      (!next || next.type === 'heading' || next.type === 'rule') &&
      isContentsLabel(block)
    )
      return;
    kept.push(block);
  });
  while (kept.length && isLeftover(kept.at(-1)!)) kept.pop();
  return kept;
}
