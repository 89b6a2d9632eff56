import { cleanUrl, segmentsOf, withoutIndexFile } from './identity.ts';

const MANUAL = /^(docs?|documentation|manuals?|guides?|handbook|reference|api|help|wiki|kb|learn|book)$/i;
/** Names of releases and of common languages. */
export const EDITION =
  /^(v?\d+(\.(\d+|x))*|latest|stable|current|next|dev|nightly|master|main|en|de|fr|es|it|ja|ko|pt|ru|zh|[a-z]{2}[-_][a-z]{2})$/i;
const FILE = /\.(html?|xhtml|shtml|php|aspx?|jsp|cfm|cgi|mdx?|txt)$/i;

const DOWNLOAD = /\.(json|ya?ml|xml|css|pdf|zip|gz|png|jpe?g|svg)([?#]|$)/i;

const folderSegments = (address: string): string[] => {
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

function isTopOfManual(scope: string): boolean {
  const segments = folderSegments(scope);
  const last = segments.at(-1) ?? '';
  return EDITION.test(last) || (MANUAL.test(last) && !segments.slice(0, -1).some((segment) => MANUAL.test(segment)));
}

/** The section that a page belongs to: the narrowest prefix under which its own links find other pages. */
export function proposeScope(address: string, links: { url: string }[]): string {
  const self = folderSegments(address).join('/');
  const others = [...new Set(links.map((link) => cleanUrl(link.url)))].filter(
    (url) => folderSegments(url).join('/') !== self && !DOWNLOAD.test(url),
  );
  const choices = scopeChoices(address);
  const { pathname } = new URL(address);
  const namesFolder = withoutIndexFile(pathname).endsWith('/') || FILE.test(pathname);
  const leadsOn = (scope: string) => others.some((url) => segmentsBelow(url, scope)?.length);
  return choices.find((scope) => isTopOfManual(scope) || leadsOn(scope)) ?? choices[namesFolder ? 0 : 1] ?? choices[0]!;
}

/** The scope of a crawl that asked for `asked` and arrived at `arrived`. */
export function scopeAfterRedirect(asked: string, arrived: string, links: { url: string }[], limit?: string): string {
  const moved = (scope: string) => new URL(arrived).origin + scope.slice(new URL(scope).origin.length);
  if (limit) {
    const scope = asScope(limit);
    if (!inScope(asked, scope)) return scope;
    if (inScope(arrived, moved(scope))) return moved(scope);
    return proposeScope(arrived, links);
  }
  // A section's address often forwards to its first page, and the user meant the section.
  const section = moved(asScope(asked));
  const below = folderSegments(section).length ? segmentsBelow(arrived, section) : undefined;
  if (!below?.length || new URL(section).hash) return proposeScope(arrived, links);
  const choices = scopeChoices(arrived).reverse().slice(folderSegments(section).length);
  const firstTopic = choices.findIndex((scope, i) => i > 0 && !isTopOfManual(scope));
  return choices.at(firstTopic < 0 ? -1 : firstTopic - 1) ?? section;
}
