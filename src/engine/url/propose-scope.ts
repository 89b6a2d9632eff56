import { cleanUrl, withoutIndexFile } from './identity.ts';
import { asScope, VERSION_NAME, FILE, folderSegments, inScope, scopeChoices, segmentsBelow } from './scope.ts';
import { isUnsafeLink, liesInReference } from './unsafe-link.ts';
import { isViewName } from './view-words.ts';

const MANUAL = /^(docs?|documentation|manuals?|guides?|handbook|reference|api|help|wiki|kb|learn|book)$/i;
const DOWNLOAD = /\.(json|ya?ml|xml|css|pdf|docx|pptx|xlsx|ipynb|zip|gz|png|jpe?g|svg)([?#]|$)/i;

interface Link {
  url: string;
  text?: string;
}

function isTopOfManual(scope: string): boolean {
  const segments = folderSegments(scope);
  const last = segments.at(-1) ?? '';
  return (
    VERSION_NAME.test(last) || (MANUAL.test(last) && !segments.slice(0, -1).some((segment) => MANUAL.test(segment)))
  );
}

/** Whether the scope ends in a page's id, as `/pages/4711/` does. Under a version's number, other numbers have the same pages. */
function isId(scope: string, address: string, links: string[]): boolean {
  const [segments, rest] = [folderSegments(scope), segmentsBelow(address, scope)!.join('/')];
  if (!/^\d+$/.test(segments.at(-1) ?? '')) return false;
  const ids = links.flatMap((url) => {
    const [first = '', ...others] = segmentsBelow(url, new URL('..', scope).href) ?? [];
    return /^\d+$/.test(first) && !inScope(url, scope) && others.length && others.join('/') !== rest ? first : [];
  });
  const inside = links.filter((url) => inScope(url, scope)).length;
  return new Set(ids).size > inside || (segments.at(-1)!.length > 4 && !inside);
}

const namesFolder = (address: string): boolean => {
  const { pathname } = new URL(address);
  return withoutIndexFile(pathname).endsWith('/') || FILE.test(pathname);
};

/** The section that a page belongs to: the narrowest prefix under which its own links find other pages. */
export function proposeScope(address: string, links: Link[]): string {
  const self = folderSegments(address).join('/');
  const urls = [...new Set(links.map((link) => cleanUrl(link.url)))];
  const others = urls.filter(
    (url) => folderSegments(url).join('/') !== self && !DOWNLOAD.test(url) && !isViewName(folderSegments(url).at(-1)),
  );
  const all = scopeChoices(address);
  // `clay` with a link to `clay/edit` is a page of a wiki and no folder, so the section is that wiki.
  const isWikiPage =
    !liesInReference(address) && urls.some((url) => /^_?edit$/.test(segmentsBelow(url, address)?.join('/') ?? ''));
  const choices = isWikiPage && all.length > 1 ? all.slice(1) : all;
  const leadsOn = (scope: string) => others.some((url) => segmentsBelow(url, scope)?.length);
  return (
    choices.find((scope) => isWikiPage && MANUAL.test(folderSegments(scope).at(-1) ?? '')) ??
    choices.find((scope) => (isTopOfManual(scope) || leadsOn(scope)) && !isId(scope, address, others)) ??
    all[namesFolder(address) && !isWikiPage ? 0 : 1] ??
    all[0]!
  );
}

const suffixesOf = (page: string, links: Link[]): string[] => [
  ...new Set(links.flatMap(({ url }) => segmentsBelow(url, page)?.join('/').replace(/\d+/g, '0') || [])),
];

/**
 * As `proposeScope`, for a wiki whose views may have any name. `clay` is a page and no folder if its neighbour `glaze`
 * has the same addresses below it, such as `glaze/log`, and `clay` links to none of those, as a manual's menu would.
 */
export async function proposeScopeAsking(
  address: string,
  links: Link[],
  linksAt: (url: string) => Promise<Link[]>,
): Promise<string> {
  const scope = proposeScope(address, links);
  const [own, above] = scopeChoices(address);
  const suffixes = suffixesOf(address, links);
  if (scope !== own || !above || namesFolder(address) || isTopOfManual(scope) || suffixes.length < 2) return scope;
  const outside = links.filter(({ url }) => !inScope(url, own));
  const beside = outside.filter(({ url }) => segmentsBelow(url, above)?.length);
  const neighbour = beside.find(
    ({ url, text = '' }) =>
      !/[?.]/.test(url.slice(above.length)) && !isViewName(folderSegments(url).at(-1)) && !isUnsafeLink({ url, text }),
  );
  if (!neighbour || beside.some(({ url }) => suffixes.includes(segmentsBelow(url, above)!.slice(1).join('/'))))
    return scope;
  const theirs = suffixesOf(neighbour.url, await linksAt(neighbour.url));
  return suffixes.every((suffix) => theirs.includes(suffix)) ? proposeScope(address, outside) : scope;
}

/** The scope of a crawl that asked for `asked` and arrived at `arrived`. */
export function scopeAfterRedirect(asked: string, arrived: string, links: Link[], limit?: string): string {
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
