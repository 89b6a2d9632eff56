import type { Rule, TurndownNode } from '../turndown-node.ts';
import { blankCode, codeHoldingFence } from './code.ts';
import { footnote, footnoteMarker } from './footnote.ts';
import { headingEndingInHash } from './heading.ts';
import { autolink, imageToEscape, linkToEscape } from './link.ts';
import { item } from './list.ts';
import { raisedOrLowered, strike } from './mark.ts';
import { math } from './math.ts';
import { specialParagraph } from './paragraph.ts';
import { longQuote } from './quote.ts';
import { breakInCell, cell, row, table } from './table.ts';

/**
 * What turndown lacks, and the cases that it writes wrongly. The first rule that fits is used. Every other
 * paragraph, heading, list, quotation, link, image, code block, code span, emphasis and break is written by turndown.
 */
const RULES: Rule[] = [
  specialParagraph,
  autolink,
  linkToEscape,
  item,
  cell,
  row,
  table,
  breakInCell,
  codeHoldingFence,
  blankCode,
  headingEndingInHash,
  imageToEscape,
  longQuote,
  math,
  footnoteMarker,
  footnote,
  strike,
  raisedOrLowered,
];

const BY_TAG = new Map(
  RULES.flatMap(({ tags }) => tags).map((tag) => [tag, RULES.filter(({ tags }) => tags.includes(tag))]),
);

export const ruleFor = (node: TurndownNode): Rule | undefined =>
  BY_TAG.get(node.nodeName)?.find(({ filter }) => !filter || filter(node));
