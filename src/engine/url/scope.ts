import { cleanUrl, segmentsOf, withoutIndexFile } from './identity.ts';

/** Names of releases and of common languages. */
export const VERSION_NAME =
  /^(v?\d+(\.(\d+|x))*|latest|stable|current|next|dev|nightly|master|main|en|de|fr|es|it|ja|ko|pt|ru|zh|[a-z]{2}[-_][a-z]{2})$/i;
export const FILE = /\.(html?|xhtml|shtml|php|aspx?|jsp|cfm|cgi|mdx?|txt)$/i;

export const folderSegments = (address: string): string[] => {
  const segments = segmentsOf(address);
  return segments.at(-1) === '' ? segments.slice(0, -1) : segments;
};

/** The segments of `address` below `scope`, or undefined when it is outside. A prefix ends at a path boundary. */
export function segmentsBelow(address: string, scope: string): string[] | undefined {
  if (new URL(address).host !== new URL(scope).host) return undefined;
  const [prefix, segments] = [folderSegments(scope), folderSegments(address)];
  return prefix.every((segment, i) => segment === segments[i]) ? segments.slice(prefix.length) : undefined;
}

export const inScope = (address: string, scope: string): boolean => segmentsBelow(address, scope) !== undefined;

/** A limit as the user typed it, as a prefix. */
export function asScope(limit: string): string {
  const url = new URL(cleanUrl(limit));
  url.search = '';
  url.pathname = withoutIndexFile(url.pathname);
  if (!url.hash && !FILE.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, '/');
  return url.href;
}

/** The prefixes that hold `address`, from the narrowest to the whole site. */
export function scopeChoices(address: string): string[] {
  const url = new URL(cleanUrl(address));
  const segments = withoutIndexFile(url.pathname).split('/').slice(1);
  if (segments.at(-1) === '' || FILE.test(segments.at(-1)!)) segments.pop();
  const prefix = (length: number) => [url.origin, ...segments.slice(0, length), ''].join('/');
  return Array.from({ length: segments.length + 1 }, (_, dropped) => prefix(segments.length - dropped));
}
