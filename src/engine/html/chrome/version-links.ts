import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { type Element, linksIn, textOf } from '../tree/element.ts';

const VERSION = /\d|^(?:latest|stable|current|dev(?:el)?|next|main|master|nightly)$/i;

/** `https:`, two slashes with nothing between them, and the host. */
const PARTS_OF_ORIGIN = 5;

/** An address with each part that may name a release blanked out. */
const withoutVersion = (url: string) =>
  url
    .split('#')[0]!
    .split(/([/?&=])/)
    .filter((part, at) => at < PARTS_OF_ORIGIN || !VERSION.test(part) || /\.[a-z]+$/.test(part))
    .join('')
    .replace(/\/{2,}/g, '/');

/**
 * Whether the links are named like releases and differ in nothing else. Above the title that makes a picker. Below it,
 * or in a sentence, they could be release notes, so they must also lead to this very page.
 */
export function leadsToOtherVersions(element: Element, page: PageIndex, isAbove: boolean, isAtEnd: boolean): boolean {
  if (!isAbove && !isAtEnd && element.offset - (page.titles[0]?.offset ?? 0) > LONGEST.line) return false;
  const links = linksIn(element).filter((link) => page.links.get(link)?.local === undefined);
  const isNamedAsRelease = (link: Element) =>
    textOf(link)
      .split(' ')
      .some((word) => VERSION.test(word));
  if (links.length < 2 || !links.every(isNamedAsRelease)) return false;
  const urls = links.map((link) => page.links.get(link)?.url ?? '');
  const [shape, other] = new Set(urls.map(withoutVersion));
  if (other !== undefined || new Set(urls).size < 2) return false;
  const isThisPage = !!page.url && shape === withoutVersion(page.url) && shape !== page.url.replace(/\/{2,}/g, '/');
  return (
    (isAbove && !textOf(element).endsWith('.')) ||
    (isThisPage && /\b(?:version|release)s?\b/i.test(`${element.className} ${textOf(element)}`))
  );
}
