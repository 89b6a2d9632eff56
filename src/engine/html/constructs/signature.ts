import { type Block, visitContent } from '../../markdown/content.ts';
import { Look } from '../../model/looks.ts';
import { type Child, type Element, findAll, Holds, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { tidy } from './inline-flow.ts';
import { codeSpan } from './inline.ts';
import { linkTo } from './link.ts';
import { type Construct, emit, type Reader } from './reader.ts';

const LONGEST_SIGNATURE = 2000;

/** One line in the font of code, or in a highlighter's tokens, in which the names of types are links. */
function isLinkedCode(element: Element): boolean {
  const { links, looks, className } = element;
  if (!links || !(className || element.attr('style')) || element.length >= LONGEST_SIGNATURE) return false;
  const isSign = (part: Child) =>
    typeof part !== 'string' && part.tag === 'span' && /punct|operator|keyword/.test(part.className);
  if (!(looks & Look.monospace) && element.children.filter(isSign).length < 2) return false;
  const isOneLine = !element.elements.some(({ holds }) => holds & Holds.block);
  return isOneLine && /[(<:=]/.test(textOf(element)) && !/\p{L}[.。]$/u.test(textOf(element));
}

export const isSignature = (element: Element) =>
  (!!(element.traits & Trait.signature) || isLinkedCode(element)) &&
  /^(?:dt|div|p|li)$/.test(element.tag) &&
  element.length < LONGEST_SIGNATURE &&
  !element.codeBlocks &&
  !(element.holds & Holds.heading) &&
  !(element.tag === 'li' && element.elements.some(({ holds }) => holds & Holds.block));

/** The link on the name that a signature declares, as against those on its types. */
function ownLink(links: Element[], text: string): Element | undefined {
  if (!links.length) return undefined;
  const name = /([\w$]+)(?:<[^(]*>)? ?(?:\(|$| extends | implements )/.exec(
    text.replace(/@\w+(?:\([^)]*\))?|(?::|→|->|=).*/g, '').trim(),
  )?.[1];
  return links.find((link) => !link.localLinks && textOf(link) === name);
}

/** Generators cut a signature into a dozen styled pieces. As one piece of code it can be searched for. */
export const signature: Construct = (element, out, reader) => {
  if (!(element.holds & Holds.block) || !isSignature(element)) return false;
  const dropped = new Set<Element>();

  const text = textOf(
    element,
    (inner) =>
      (inner.tag !== 'span' || inner.traits > 0 || inner.attributes.length > 1) &&
      reader.drops(inner) &&
      !!dropped.add(inner),
  );
  const code = codeSpan(text.replace(/\( | (?=[),])/g, (gap) => gap.trim()));
  const links = element.links
    ? findAll(element, (inner) => inner.tag === 'a' && inner.links && !dropped.has(inner))
    : [];
  for (const link of links) reader.contentLinks.add(link);
  const own = ownLink(links, text);
  const paragraph: Block = { type: 'paragraph', children: tidy(own ? linkTo(own, code, reader) : code) };
  if (links.length) reader.signatureLinks.set(paragraph, links);
  return emit(out, text ? [paragraph] : []);
};

/** Code cannot hold links. One to a page that nothing else leads to follows its signature instead, once. */
export function addSignatureLinks(blocks: Block[], reader: Reader): void {
  if (!reader.signatureLinks.size || !reader.includeLinks) return;
  const pageOf = (url: string) => url.split('#')[0]!;
  const linked = new Set<string>();
  visitContent(blocks, (node) => node.type === 'link' && linked.add(pageOf(node.url)));
  visitContent(
    blocks,
    (node) => {
      if (node.type !== 'paragraph') return;
      const added = (reader.signatureLinks.get(node) ?? []).flatMap((link) => {
        const address = reader.page.links.get(link);
        if (!address || address.local !== undefined || linked.has(pageOf(address.url))) return [];
        linked.add(pageOf(address.url));
        return [', ', ...linkTo(link, [textOf(link)], reader)];
      });
      if (added.length) node.children = tidy([...node.children, ' (', ...added.slice(1), ')']);
    },
    'blocks',
  );
}
