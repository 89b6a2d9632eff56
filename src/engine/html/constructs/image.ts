import type { Inline } from '../../markdown/content.ts';
import { closest, collapse, type Element, find, Holds } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { paragraphOf } from './inline-flow.ts';
import { type Construct, emit, type Reader } from './reader.ts';

const LAZY_SOURCES = [
  'data-src',
  'data-original',
  'data-lazy-src',
  'data-lazy',
  'data-actualsrc',
  'data-url',
  'data-echo',
];
const PLACEHOLDER =
  /^data:|(?:^|[/_-])(?:blank|spacer|pixel|placeholder|transparent|loading|lazy|clear|1x1)\.\w+(?:$|\?)/i;
const LONGEST_SRCSET = 10_000;
const ICON_PIXELS = 32;

function largestOf(srcset: string | undefined): string | undefined {
  const candidates = [
    ...(srcset ?? '')
      .slice(0, LONGEST_SRCSET)
      .matchAll(/(?:^|[\s,])([^\s,]\S*?)(?:\s+([\d.]+)[wx]\s*(?=,|$)|,(?=\s)|\s*$)/g),
  ];
  return candidates.sort((a, b) => Number(b[2] ?? 1) - Number(a[2] ?? 1))[0]?.[1];
}

function sourceOf(element: Element): string | undefined {
  const picture =
    element.parent?.tag === 'picture' ? element.parent.elements.filter(({ tag }) => tag === 'source') : [];
  const fallback = () => {
    const noscript =
      element.parent!.children.length < 8 && element.parent!.elements.find(({ tag }) => tag === 'noscript');
    return noscript ? find(noscript, ({ tag }) => tag === 'img')?.attr('src') : undefined;
  };
  const inline = (source: string | undefined) => source?.startsWith('data:');
  const written = element.firstAttr('src');
  const sources = [
    element.firstAttr(...LAZY_SOURCES),
    largestOf(element.firstAttr('data-srcset', 'data-lazy-srcset')),
    PLACEHOLDER.test(written ?? '') ? undefined : written,
    ...[element, ...picture].map((one) => largestOf(one.firstAttr('srcset', 'data-srcset'))),
    fallback(),
    element.firstAttr('alt') && written,
  ];
  return sources.find((source) => source && !inline(source));
}

function isDecoration(element: Element, source: string): boolean {
  const sizes = [element.attr('width'), element.attr('height')].filter((size) => size && !size.includes('%'));
  if (sizes.some((size) => parseFloat(size!) <= ICON_PIXELS)) return true;
  if (sizes.length && sizes.every((size) => parseFloat(size!) > 6 * ICON_PIXELS)) return false;
  if (element.role === 'presentation' || element.role === 'none') return true;
  return (
    !!closest(element, ({ traits }) => traits & Trait.icon, 1) ||
    /(?:^|[/_-])(?:icons?|bullet|divider|arrow)[/._-]/i.test(source)
  );
}

/** Sites ship a picture twice, for the light and the dark theme. */
const isDarkTwin = (element: Element, source: string) =>
  /#(?:gh-dark-mode-only|only-dark)$/.test(source) ||
  (/(?:^|[\s_-])(?:only-dark|dark-only|--dark|dark)(?:$|[\s_])/.test(element.className) &&
    element.parent!.children.length < 8 &&
    element.parent!.elements.filter(({ tag }) => tag === 'img').length > 1);

export const image: Construct = (element, out, reader) => {
  const alt = collapse(element.firstAttr('alt', 'aria-label') ?? '').trim();
  const source = sourceOf(element);
  const url = source && reader.page.addresses.resolve(source)?.url;
  // An emoji is better as itself, and a picture without an address still has its description.
  if (!url || /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u200d|\ufe0f)+$/u.test(alt)) return emit(out, [alt]);
  if (isDarkTwin(element, source) || (!alt && isDecoration(element, source))) return true;
  return emit(out, [{ type: 'image', url, alt }]);
};

/** Where a script draws the picture, its only address is in the copy for readers without scripts. */
export const imageWithoutScripts: Construct = (element, out, reader) => {
  const isImage = ({ tag }: Element) => tag === 'img';
  const { parent } = element;
  const hasPlaceholder = parent!.holds & Holds.image || parent!.tag === 'body';
  const copy = hasPlaceholder ? undefined : find(element, isImage);
  return !!copy?.firstAttr('alt') && image(copy!, out, reader);
};

function linkToMedia(element: Element, reader: Reader): Inline[] {
  const source =
    element.firstAttr('src', 'data-src', 'data') ?? find(element, ({ tag }) => tag === 'source')?.attr('src');
  const url = source && reader.page.addresses.resolve(source)?.url;
  if (!url || !reader.includeLinks || ['0', '1'].includes(element.attr('width') ?? '')) return [];
  const name = collapse(element.firstAttr('title', 'aria-label') ?? '');
  return [{ type: 'link', url, children: [name || url] }];
}

/** A video or a frame has no Markdown form, so a link says that it is there. */
export const embed: Construct = (element, out, reader) => emit(out, paragraphOf(linkToMedia(element, reader)));

/** An object's text is for browsers that cannot show it, and stays beside the link. */
export const object: Construct = (element, out, reader) => {
  const pieces = reader.readChildren(element);
  const hasOwnSource = !!find(element, ({ tag }) => tag === 'img' || tag === 'embed');
  return emit(out, [...(hasOwnSource ? [] : paragraphOf(linkToMedia(element, reader))), ...pieces]);
};
