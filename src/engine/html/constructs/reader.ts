import type { Block, Heading } from '../../markdown/content.ts';
import type { PageIndex } from '../page-index.ts';
import type { Element } from '../tree/element.ts';
import { Footnotes } from './footnote-pairs.ts';
import { type Piece, toBlocks } from './inline-flow.ts';
import { Tabs } from './tab-pairs.ts';

/** What a construct may ask of the walk over the content. */
export abstract class Reader {
  readonly tabs: Tabs;
  readonly footnotes: Footnotes;
  /** The elements that are read as the content. */
  roots: Element[] = [];
  /** Each heading with the element that it came from. */
  readonly headings = new Map<Heading, Element>();

  /** The link elements that are part of the content. */
  readonly contentLinks = new Set<Element>();
  /** Each signature with the link elements in it. */
  readonly signatureLinks = new Map<Block, Element[]>();
  /** Elements that a construct has dealt with, and that the walk passes over. */
  readonly taken = new Set<Element>();
  /** The tabs and accordion buttons whose content is not in the HTML. */
  readonly withoutPanel = new Set<Element>();
  readonly warnings = new Set<string>();

  constructor(
    readonly page: PageIndex,
    readonly includeLinks: boolean,
  ) {
    this.tabs = new Tabs(page);
    this.footnotes = new Footnotes(page);
  }

  abstract read(element: Element, out: Piece[]): void;
  /** Adds to `out`, or to a new list, and returns that. */
  abstract readChildren(element: Element, out?: Piece[]): Piece[];
  /** Whether the element is hidden or chrome. */
  abstract drops(element: Element): boolean;

  /** The element's children as blocks. */
  blocks(element: Element): Block[] {
    return toBlocks(this.readChildren(element), element.offset);
  }

  /** The element itself as blocks: unlike with `blocks`, it may turn out to be a construct or chrome. */
  asBlocks(element: Element): Block[] {
    const pieces: Piece[] = [];
    this.read(element, pieces);
    return toBlocks(pieces, element.offset);
  }
}

/** Brings one kind of markup to its plain form. Returns false, having added nothing, when the element is not its kind. */
export type Construct = (element: Element, out: Piece[], reader: Reader) => boolean;

export function emit(out: Piece[], pieces: readonly Piece[]): true {
  for (const piece of pieces) out.push(piece);
  return true;
}
