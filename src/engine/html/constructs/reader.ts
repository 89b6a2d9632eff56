import type { Block, Heading } from '../../markdown/content.ts';
import type { PageIndex } from '../page-index.ts';
import type { Element } from '../tree/element.ts';
import type { Footnotes } from './footnote-pairs.ts';
import type { Piece } from './inline-flow.ts';
import type { Tabs } from './tab-pairs.ts';

/** What a construct may ask of the walk over the content. */
export interface Reader {
  readonly page: PageIndex;
  readonly tabs: Tabs;
  readonly footnotes: Footnotes;
  readonly includeLinks: boolean;
  /** Each heading with the element that it came from. */
  readonly headings: Map<Heading, Element>;

  /** The link elements that are part of the content. */
  readonly contentLinks: Set<Element>;
  /** Each signature with the link elements in it. */
  readonly signatureLinks: Map<Block, Element[]>;
  /** Elements that a construct has dealt with, and that the walk passes over. */
  readonly taken: Set<Element>;
  /** The tabs and accordion buttons whose content is not in the HTML. */
  readonly withoutPanel: Set<Element>;
  readonly warnings: Set<string>;

  read(element: Element, out: Piece[]): void;
  readChildren(element: Element, out: Piece[]): void;
  /** The element's children as blocks. */
  blocks(element: Element): Block[];
  /** Whether the element is hidden or chrome. */
  drops(element: Element): boolean;
}

/** Brings one kind of markup to its plain form. Returns false, having added nothing, when the element is not its kind. */
export type Construct = (element: Element, out: Piece[], reader: Reader) => boolean;

export function emit(out: Piece[], pieces: readonly Piece[]): true {
  for (const piece of pieces) out.push(piece);
  return true;
}
