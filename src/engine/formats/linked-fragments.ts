import { getOrCreate } from '../base/maps.ts';
import { rewriteLinks } from '../markdown/scan/links.ts';
import { anchorOf } from '../url/identity.ts';

/** A link's address and its decoded fragment. The route of a single-page site is part of the address. */
export function splitLink(url: string): [address: string, fragment: string] {
  const hash = url.slice(url.search(/#|$/));
  return [/^#!?\//.test(hash) ? url : url.slice(0, url.length - hash.length), anchorOf(hash)];
}

export function linkedFragments(markdown: string): Record<string, string[]> {
  const found = new Map<string, Set<string>>();
  rewriteLinks(markdown, (url, kind) => {
    const [address, fragment] = splitLink(url);
    if (fragment && kind === 'link') getOrCreate(found, address, () => new Set()).add(fragment);
    return undefined;
  });
  return Object.fromEntries([...found].map(([address, fragments]) => [address, [...fragments]]));
}
