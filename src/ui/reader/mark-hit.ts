import { frontmatterIn } from '../../engine/markdown/scan/frontmatter.ts';
import { linesOfHit } from '../../engine/search/section.ts';

/** No heading's slug has a colon. */
export const hitAnchor = (line: number): string => `line:${line}`;

/** Marks the blocks of the search hit that `anchor` names, if it names one, and gives the first. */
export function markHit(root: Element, file: string, anchor = ''): Element | undefined {
  for (const marked of root.querySelectorAll('.hit')) marked.classList.remove('hit');
  const line = /^line:(\d+)$/.exec(anchor)?.[1];
  const lines = line && linesOfHit(file, Number(line));
  if (!lines) return undefined;
  const above = (frontmatterIn(file)?.whole ?? '').split('\n').length;
  const blocks = [...root.querySelectorAll<HTMLElement>('[data-line]')];
  const lineOf = (block: HTMLElement) => above + Number(block.dataset.line);
  // A later part of a long section may begin inside a block of code.
  const before = blocks.findLast((block) => lineOf(block) <= lines[0]);
  const first = before?.tagName === 'CODE' ? lineOf(before) : lines[0];
  const own = blocks.filter((block) => lineOf(block) >= first && lineOf(block) < lines[1]);
  const marked = own.map((block) => block.closest('pre') ?? block);
  for (const block of marked) block.classList.add('hit');
  return marked[0] ?? before;
}
