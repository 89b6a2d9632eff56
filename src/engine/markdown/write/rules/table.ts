import type { Rule, TurndownNode } from '../turndown-node.ts';
import { asBlock, trimNewlines } from './lines.ts';

const isCell = ({ nodeName }: TurndownNode): boolean => nodeName === 'TD' || nodeName === 'TH';
const isInCell = ({ parentNode }: TurndownNode): boolean =>
  !!parentNode && (isCell(parentNode) || isInCell(parentNode));

export const table: Rule = {
  filter: (node) => node.nodeName === 'TABLE',
  replacement: (content) => asBlock(trimNewlines(content)),
};

export const row: Rule = {
  filter: (node) => node.nodeName === 'TR',
  replacement: (content, { previousSibling, childNodes, tracer }) =>
    `${tracer}|${content}\n${previousSibling ? '' : `|${' --- |'.repeat(childNodes.length)}\n`}`,
};

export const cell: Rule = {
  filter: isCell,
  replacement: (content) => (content ? ` ${content.replaceAll('|', '\\|')} |` : ' |'),
};

export const breakInCell: Rule = {
  filter: (node) => node.nodeName === 'BR' && isInCell(node),
  replacement: () => '<br>',
};
