import type { Rule } from '../turndown-node.ts';
import { asBlock, trimNewlines } from './lines.ts';

export const table: Rule<'table'> = (content) => asBlock(trimNewlines(content));

export const row: Rule<'row'> = (content, { previousSibling, source }) =>
  `|${content}\n${previousSibling ? '' : `|${' --- |'.repeat(source.children.length)}\n`}`;

export const cell: Rule<'cell'> = (content) => (content ? ` ${content.replaceAll('|', '\\|')} |` : ' |');
