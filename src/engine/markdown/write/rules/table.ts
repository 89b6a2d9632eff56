import type { Rule, TurndownNode } from '../turndown-node.ts';
import { asBlock, trimNewlines } from './lines.ts';

const CELLS = ['TD', 'TH'];
const isInCell = ({ parentNode }: TurndownNode): boolean =>
  !!parentNode && (CELLS.includes(parentNode.nodeName) || isInCell(parentNode));

export const table: Rule = {
  tags: ['TABLE'],
  replacement: (content) => asBlock(trimNewlines(content)),
};

export const row: Rule = {
  tags: ['TR'],
  replacement: (content, { previousSibling, childNodes, tracer }) =>
    `${tracer}|${content}\n${previousSibling ? '' : `|${' --- |'.repeat(childNodes.length)}\n`}`,
};

export const cell: Rule = {
  tags: CELLS,
  replacement: (content) => (content ? ` ${content.replaceAll('|', '\\|')} |` : ' |'),
};

export const breakInCell: Rule = {
  tags: ['BR'],
  filter: isInCell,
  replacement: () => '<br>',
};
