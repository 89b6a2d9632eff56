import { cleanUrl, withoutFinalSlash } from '../url/identity.ts';
import { patternFilter } from '../url/patterns.ts';
import { asScope, inScope } from '../url/scope.ts';
import { beside, onHostsOf, sitesAmong } from './hosts.ts';
import { readListings } from './listings/site-listings.ts';
import type { SiteSettings } from './schemas.ts';
import type { Source } from './source.ts';

const NOT_DOCUMENTATION = /\.(css|m?js|xml)$/i;

/** Configs were written against links with https forced and the final slash gone. */
const normalised = (url: string): string[] => [url, url.replace(/^http:/, 'https:')].map(withoutFinalSlash);

/** A config's `web` source: its seeds, and whatever their links lead to on the allowed hosts. */
export function siteSource({ rootUrl, seedUrls, allowHosts, limit, sitemaps }: SiteSettings): Source {
  const seeds = seedUrls?.length ? seedUrls : [rootUrl];
  const allowed = allowHosts?.length ? allowHosts : [new URL(rootUrl).host];
  const scope = limit ? asScope(limit) : new URL('/', rootUrl).href;
  const sites = sitesAmong([rootUrl, ...seeds, ...beside(rootUrl, allowed)]);
  return {
    address: rootUrl,
    sites,
    keepsAddresses: true,
    async begin(context) {
      const listed = sitemaps && !context.linksOnly ? await readListings(scope, context) : { seeds: [], faults: [] };
      const all = [...seeds.map((url) => ({ url })), ...listed.seeds];
      return { startUrl: cleanUrl(seeds[0]!), scope, seeds: all, faults: listed.faults };
    },
    covers(url) {
      const { host, pathname } = new URL(url);
      return allowed.includes(host) && !NOT_DOCUMENTATION.test(pathname) && (!limit || inScope(url, scope));
    },
    filter(include, exclude) {
      const [isWanted, isAllowed] = [patternFilter(include, []), patternFilter([], exclude)];
      return (url) => [url, ...normalised(url)].some(isWanted) && normalised(url).every(isAllowed);
    },
    owns: onHostsOf(sites),
  };
}
