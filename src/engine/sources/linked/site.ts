import * as z from 'zod';
import { cleanUrl, pageKey, withoutFinalSlash } from '../../url/identity.ts';
import { patternFilter } from '../../url/patterns.ts';
import { asScope, inScope } from '../../url/scope.ts';
import { snapshotPath } from '../../url/snapshot-path.ts';
import { commonKeys, filterKeys, optionalKey, pageKeys } from '../config-keys.ts';
import { flag, hosts, kinds, webUrl, webUrls, whole } from '../fields.ts';
import { beside, sitesAmong } from '../hosts.ts';
import { readListings } from './site-listings.ts';
import { type Source, sourceType } from '../source.ts';

const schema = z.object({
  type: z.literal('site'),
  rootUrl: webUrl,
  seedUrls: webUrls.optional(),
  allowHosts: hosts.optional(),
  limit: webUrl.optional(),
  sitemaps: flag.optional(),
});

const keys = z
  .object({
    type: z.literal('web'),
    ...commonKeys,
    ...pageKeys,
    ...filterKeys,
    rootUrl: optionalKey(webUrl, 'The default seed and the default host. Its path does not limit the crawl.'),
    seedUrls: optionalKey(webUrls, 'Where the crawl starts. No filter applies to these.'),
    limit: optionalKey(webUrl, 'The URL prefix to stay under.'),
    maxDepth: optionalKey(whole, 'The seeds are depth 1, and 0 is unlimited, which is the default.'),
    ignoreRobots: optionalKey(flag, 'False obeys robots.txt. The default is true.'),
    kinds: optionalKey(kinds, 'Kinds of URL, such as */history, each with "take" or "drop".'),
    sitemaps: optionalKey(flag, "Also takes the URLs in the site's sitemaps and llms.txt."),
  })
  .refine(({ rootUrl, seedUrls }) => rootUrl || seedUrls?.length, { path: ['rootUrl'], error: 'expected a URL' });

/** Configs were written against links with https forced and the final slash gone. */
const normalised = (url: string): string[] => [url, url.replace(/^http:/, 'https:')].map(withoutFinalSlash);

function open({ rootUrl, seedUrls, allowHosts, limit, sitemaps }: z.output<typeof schema>): Source {
  const seeds = seedUrls?.length ? seedUrls : [rootUrl];
  const allowed = allowHosts?.length ? allowHosts : [new URL(rootUrl).host];
  const scope = limit ? asScope(limit) : new URL('/', rootUrl).href;
  const sites = sitesAmong([rootUrl, ...seeds, ...beside(rootUrl, allowed)]);
  const listed = new Map(seeds.map((url) => [pageKey(url), url]));
  return {
    kind: 'linked',
    address: rootUrl,
    sites,
    limit,
    async start(context) {
      const found = sitemaps ? await readListings(scope, context) : { items: [] };
      const items = [...seeds.map((url) => ({ url })), ...found.items];
      return { ...found, startUrl: cleanUrl(seeds[0]!), scope, items };
    },
    covers: (url) => allowed.includes(new URL(url).host) && (!limit || inScope(url, scope)),
    downloadEndings: /\.(css|m?js|xml)$/i,
    filter(include, exclude) {
      const [isWanted, isAllowed] = [patternFilter(include, []), patternFilter([], exclude)];
      return (url) => [url, ...normalised(url)].some(isWanted) && normalised(url).every(isAllowed);
    },
    // Sitemaps would tell of every address in the scope.
    addressesToShare: () => (limit || sitemaps ? [scope, ...seeds] : seeds),
    snapshotPath: ({ key, sourceUrl }) => snapshotPath(listed.get(key) ?? sourceUrl, listed.has(key)),
  };
}

/** Seeds, and whatever their links lead to on the allowed hosts. A config calls it `web`. */
export const site = sourceType({
  schema,
  form: {
    name: 'Whole site',
    placeholder: 'https://docs.example.com/',
    hint: 'Every page on this host that links lead to is saved.',
  },
  fromText: (rootUrl, limit) => ({ type: 'site' as const, rootUrl, limit, sitemaps: true }),
  config: {
    keys,
    toSettings(given) {
      const {
        rootUrl,
        seedUrls = [],
        allowHosts = rootUrl ? undefined : seedUrls.map((url) => new URL(url).host),
      } = given;
      const source = { ...given, type: 'site' as const, rootUrl: rootUrl ?? seedUrls[0]!, allowHosts };
      return { source, maxPages: 250, maxDepth: 0, ignoreRobots: true };
    },
  },
  open,
});
