import { type Block, type Inline, isInline } from '../../markdown/content.ts';
import { collapse, type Element, find, Holds } from '../tree/element.ts';
import { oneLine, paragraphOf, toBlocks, wrap } from './inline-flow.ts';
import { type Construct, emit, type Reader } from './reader.ts';

/** The content as a link to where the element leads; only the content where it leads nowhere. */
export function linkTo(element: Element, content: Inline[], reader: Reader): Inline[] {
  const address = reader.page.links.get(element);
  if (!address || address.local === '' || !reader.includeLinks) return content;
  const { url, local } = address;
  return wrap({ type: 'link', url: local === undefined ? url : url.slice(url.indexOf('#')), place: local }, content);
}

/** A card is a link around blocks. Its heading, or else its first text, carries the link. */
function linkCard(element: Element, blocks: Block[], reader: Reader): Block[] {
  const hasText = (block: Block) =>
    block.type === 'paragraph' &&
    block.children.some((node) => (typeof node === 'string' ? /[\p{L}\p{N}]/u.test(node) : node.type !== 'image'));
  const carrier =
    blocks.find(({ type }) => type === 'heading') ??
    blocks.find(hasText) ??
    blocks.find(({ type }) => type === 'paragraph');
  if (carrier?.type === 'heading' || carrier?.type === 'paragraph')
    carrier.children = linkTo(element, carrier.children, reader);
  else if (blocks[0]?.type === 'list') return paragraphOf(linkTo(element, oneLine(blocks), reader));
  return blocks;
}

export const link: Construct = (element, out, reader) => {
  const address = reader.page.links.get(element);
  if (!address) return false;
  reader.contentLinks.add(element);
  const pieces = reader.readChildren(element);

  if (!pieces.every(isInline)) {
    const blocks = toBlocks(pieces);
    const wrapsOwnHeading =
      address.local !== undefined && element.holds & Holds.heading && !element.elements.some(({ tag }) => tag === 'p');
    return emit(out, wrapsOwnHeading ? blocks : linkCard(element, blocks, reader));
  }
  if (!element.length && address.local === undefined && !pieces.some((piece) => typeof piece !== 'string')) {
    // A link that shows only an icon is named for screen readers.
    const name =
      find(element, ({ tag }) => tag === 'svg' || tag === 'img' || tag === 'i') &&
      element.parent!.hasOwnText &&
      element.firstAttr('aria-label', 'title');
    if (name && !(element.parent!.holds & Holds.heading)) pieces.push(collapse(name));
  }
  return emit(out, linkTo(element, pieces, reader));
};
