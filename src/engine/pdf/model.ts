// A PDF as positioned text. Lengths are in points, and y grows down the page.
import type { Block, Heading } from '../markdown/content.ts';

export interface Font {
  name: string;
  isMono: boolean;
  isBold: boolean;
  isItalic: boolean;
  isMath: boolean;
  /** It holds the large operators and the pieces of tall brackets, under the codes of ordinary letters. */
  isMathExtension: boolean;
}

export interface Box {
  x: number;
  right: number;
  top: number;
  bottom: number;
}

/** `page` counts from 0. */
export interface PagePosition {
  page: number;
  y: number;
}

/** What a tagged PDF says of a piece of text. Pieces of one heading or item share the object. */
export type Tag = { role: 'heading'; level: number } | { role: 'item' };

/** Text in one font. `y` is its baseline. */
export interface Run {
  text: string;
  x: number;
  right: number;
  y: number;
  size: number;
  font: Font;
  link?: string | PagePosition;
  tag?: Tag;
  /** The label of the footnote that it marks. */
  note?: string;
  /** Where each character begins, and where the last ends. */
  edges?: number[];
  isStruck?: boolean;
  /** It stands above or under a fraction's bar. */
  isStacked?: boolean;
}

/** The runs on one baseline, from left to right. Its size and font are those of most of its text. */
export interface Line extends PagePosition, Pick<Run, 'text' | 'x' | 'right' | 'size' | 'font'> {
  runs: Run[];
  /** Where it stands for a whole table whose cells are drawn. */
  grid?: Grid;
}

/** A table's lines, by row and column. */
export type Grid = Line[][][];

export interface Bookmark extends PagePosition {
  title: string;
  /** From 1. */
  level: number;
}

/** Lines that have been recognised. `line` is the first of them. */
export interface Found<Kind extends Block = Block> {
  block: Kind;
  line: Line;
  isBookmarked?: boolean;
}

export type Piece = Line | Found;

export const isLine = (piece: Piece | undefined): piece is Line => !!piece && 'runs' in piece;
export const isHeading = (piece: Piece | undefined): piece is Found<Heading> =>
  !!piece && 'block' in piece && piece.block.type === 'heading';
