import type { Rule } from '../turndown-node.ts';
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
 * What turndown lacks, and the cases that it writes wrongly. The first rule whose filter passes is used. Every other
 * paragraph, heading, list, quotation, link, image, code block, code span, emphasis and break is written by turndown.
 */
export const RULES: Rule[] = [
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
