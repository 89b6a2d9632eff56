import type { Content } from '../../content.ts';
import type { Rule } from '../turndown-node.ts';
import { codeBlock, codeSpan } from './code.ts';
import { footnote, footnoteMarker } from './footnote.ts';
import { heading } from './heading.ts';
import { image, link } from './link.ts';
import { item, list } from './list.ts';
import { mark } from './mark.ts';
import { math, mathBlock } from './math.ts';
import { lineBreak, paragraph, thematicBreak } from './paragraph.ts';
import { quote } from './quote.ts';
import { cell, row, table } from './table.ts';

/** For each form, the element as which turndown sees it, and its rule. */
export const RULES: { [Type in Content['type']]: [element: string, rule: Rule<Type>] } = {
  paragraph: ['P', paragraph],
  break: ['BR', lineBreak],
  rule: ['HR', thematicBreak],
  heading: ['H1', heading],
  'code-block': ['PRE', codeBlock],
  code: ['IMG', codeSpan],
  strong: ['STRONG', mark],
  emphasis: ['EM', mark],
  strike: ['DEL', mark],
  sup: ['SUP', mark],
  sub: ['SUB', mark],
  link: ['A', link],
  image: ['IMG', image],
  list: ['UL', list],
  item: ['LI', item],
  quote: ['BLOCKQUOTE', quote],
  table: ['TABLE', table],
  row: ['TR', row],
  cell: ['TD', cell],
  math: ['IMG', math],
  'math-block': ['PRE', mathBlock],
  'footnote-marker': ['IMG', footnoteMarker],
  footnote: ['DIV', footnote],
};
