import type { NamedLink } from '../../browser/page/page-tasks.ts';
import { namesBinaryFile } from '../../engine/formats/index.ts';
import { pageKey, looseKey } from '../../engine/url/identity.ts';
import { PageNames, urlPartsOf } from '../../engine/url/address-patterns.ts';
import { inScope } from '../../engine/url/scope.ts';
import { isUnsafeLink } from '../../engine/url/unsafe-link.ts';
import { isPlainChild, markedPattern } from '../../engine/url/view-words.ts';

export const SHOWN_TITLES = 3;

/** What the known links tell of a section before it is crawled. */
export function previewSection(scope: string, here: string, links: NamedLink[]): { pages: number; titles: string[] } {
  const identity = (url: string) => looseKey(pageKey(url));
  const own = urlPartsOf(here, scope);
  const names = own && new PageNames().add(here, own);
  function isView(url: string): boolean {
    const place = urlPartsOf(url, scope)!;
    return !!markedPattern(place) || !!names?.parentOf(place)?.patterns.some((kind) => !isPlainChild(kind));
  }
  const titles = new Map([[identity(here), '']]);
  for (const { url, text } of links) {
    if (
      !inScope(url, scope) ||
      isView(url) ||
      namesBinaryFile(new URL(url).pathname) ||
      isUnsafeLink({ url, text }, { from: here, scope })
    )
      continue;
    // Of a page's links, "next" says less than the one in the table of contents.
    if (!titles.get(identity(url))?.includes(' ')) titles.set(identity(url), text);
  }
  const named = [...titles].filter(([key, title]) => title && key !== identity(here) && key !== identity(scope));
  return { pages: titles.size, titles: named.slice(0, SHOWN_TITLES).map(([, title]) => title) };
}
