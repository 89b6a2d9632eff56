import { type Block, textOfContent } from '../../markdown/content.ts';

const CONTENTS_LABEL = /^(?:table of contents|contents|on this page|in this article)\W*$/i;

const WIDGET_HEADING = /^(?:feedback|share(?: this.*)?|on this page|in this article|was this .*helpful)\W*$/i;

const PICKER_LABEL =
  /^(?:(?:select|choose|switch) (?:a )?)?(?:version|language|theme):?$|^(?:page|article) (?:tools|actions)$/i;

/** Whether the words name a table of contents or a widget, and could hardly head anything else. */
export const isWidgetLabel = (text: string): boolean =>
  [CONTENTS_LABEL, WIDGET_HEADING, PICKER_LABEL].some((pattern) => pattern.test(text.trim()));

const isContentsLabel = (block: Block) =>
  block.type === 'paragraph' && block.children.length === 1 && CONTENTS_LABEL.test(textOfContent(block.children));

/** Whether a section begins or ends here: at a heading, a rule, or either end of the page. */
const isBoundary = (block: Block | undefined) => !block || block.type === 'heading' || block.type === 'rule';

const isLeftover = (block: Block) =>
  block.type === 'rule' ||
  (block.type === 'heading' && block.level > 1 && WIDGET_HEADING.test(textOfContent(block.children)));

/** Takes out what dropping chrome has left behind: rules that part nothing, and the label of a table of contents. */
export function withoutLeftovers(blocks: Block[]): Block[] {
  const kept: Block[] = [];
  blocks.forEach((block, at) => {
    const next = blocks[at + 1];
    const partsNothing = isBoundary(kept.at(-1)) || next?.type === 'heading' || next?.type === 'footnote';
    if (block.type === 'rule' && partsNothing) return;
    if (isBoundary(next) && isContentsLabel(block)) return;
    kept.push(block);
  });
  while (kept.length && isLeftover(kept.at(-1)!)) kept.pop();
  return kept;
}
