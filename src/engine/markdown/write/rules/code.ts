import type { Rule } from '../turndown-node.ts';
import { asBlock } from './lines.ts';

export function fenced(text: string, language: string): string {
  let length = 3;
  for (const [run] of text.matchAll(/`{3,}/g)) length = Math.max(length, run.length + 1);
  const fence = '`'.repeat(length);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** turndown overlooks an indented fence in the code, which would close its own. */
export const codeHoldingFence: Rule = {
  tags: ['PRE'],
  filter: (node) => node.tracer || node.textContent.includes('```'),
  replacement: (_content, node) =>
    asBlock(node.tracer + fenced(node.textContent, node.firstChild!.getAttribute('class')!.replace('language-', ''))),
};

/** turndown drops a code span that holds nothing but spaces. */
export const blankCode: Rule = {
  tags: ['CODE'],
  filter: (node) => node.isBlank,
  replacement: (_content, node) => `\`${node.textContent}\``,
};
