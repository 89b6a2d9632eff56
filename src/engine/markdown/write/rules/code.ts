import type { Rule } from '../turndown-node.ts';
import { asBlock } from './lines.ts';

function longestRun(text: string, runs: RegExp): number {
  let longest = 0;
  for (const [, run] of text.matchAll(runs)) longest = Math.max(longest, run!.length);
  return longest;
}

export function fenced(text: string, language: string): string {
  const fence = '`'.repeat(text.includes('```') ? longestRun(text, /(`+)/g) + 1 : 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export const codeBlock: Rule<'code-block'> = (_content, { source }) => asBlock(fenced(source.text, source.language));

export const codeSpan: Rule<'code'> = (_content, { source: { text } }) => {
  if (!text.includes('`')) return `\`${text}\``;
  const ticks = '`'.repeat(longestRun(text, /(`+)/g) + 1);
  const gap = text.startsWith('`') || text.endsWith('`') ? ' ' : '';
  return ticks + gap + text + gap + ticks;
};
