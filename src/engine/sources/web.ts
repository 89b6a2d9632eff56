import * as z from 'zod';
import { mayCarryHeaders } from '../load/http-loader.ts';
import { robotsError } from '../load/robots.ts';
import { followForwards } from '../read/follow-forwards.ts';
import { classifyWall, hiddenRedirectAsLogin, LoginNeeded } from '../read/login-wall.ts';
import { httpError, type PageReply } from '../read/reply.ts';
import { cleanUrl, pageKey, twinKey } from '../url/identity.ts';
import { asScope, inScope, scopeAfterRedirect } from '../url/scope.ts';
import { parseWebUrl } from '../url/web-url.ts';
import { webUrl } from './fields.ts';
import { readListings } from './listings/site-listings.ts';
import { type ListContext, type SeedList, sourceType } from './source.ts';

const schema = z.object({
  type: z.literal('web'),
  url: webUrl,
  /** The URL prefix to stay under. Left out, it is inferred from where `url` leads. */
  limit: webUrl.optional(),
});

type Settings = z.output<typeof schema>;

async function readStart(url: string, { reader, robots, validatorsFor }: ListContext): Promise<PageReply> {
  const checkAllowed = async (address: string) => {
    if (!(await robots.allows(address)))
      throw robotsError(`The site's robots.txt forbids crawling ${cleanUrl(address)}.`);
  };
  await checkAllowed(url);
  const reply = await followForwards(reader, url, { validators: await validatorsFor(url) }).catch(
    hiddenRedirectAsLogin(url),
  );
  const { sign } = classifyWall(reply, { role: 'start' });
  if (sign) throw new LoginNeeded(url, sign);
  if (!reply.page && reply.loaded.status !== 304) throw httpError(reply.loaded);
  await checkAllowed(reply.loaded.url);
  return reply;
}

async function list({ url, limit }: Settings, context: ListContext): Promise<SeedList> {
  let reply = await readStart(url, context);
  const { previous } = context;
  const arrived = reply.loaded.url;
  const stored = schema.safeParse(previous?.source).data;
  const isSameCrawl = stored && stored.limit === limit && pageKey(stored.url) === pageKey(url);
  const keptScope = isSameCrawl && inScope(arrived, previous!.scope) ? previous!.scope : undefined;
  if (!reply.page && !keptScope) reply = await readStart(url, { ...context, validatorsFor: async () => undefined });
  const scope = keptScope ?? scopeAfterRedirect(url, arrived, reply.page?.links ?? [], limit);
  const { seeds, gaps } = await readListings(scope, context);
  const start = { url: arrived, reply: { ...reply, asked: arrived } };
  return { startUrl: cleanUrl(arrived), scope, seeds: [start, ...seeds], gaps };
}

const identityOf = (address = '') => parseWebUrl(address) && twinKey(pageKey(address));

/** A section of a site: the start page, and what its links, sitemaps and llms.txt lead to under the scope. */
export const web = sourceType({
  schema,
  form: {
    name: 'Section',
    label: 'Start URL',
    placeholder: 'https://docs.example.com/guide/',
    hint: 'The section that the page belongs to is saved.',
  },
  fromText: (url, limit) => ({ type: 'web' as const, url, limit }),
  isSameCorpus({ url, limit }, stored, scope) {
    const asked = identityOf(limit ?? url);
    return !!asked && [stored.limit, scope, !limit || !stored.limit ? stored.url : ''].map(identityOf).includes(asked);
  },
  open: ({ type, url, limit }) => ({
    address: url,
    limit,
    sites: [url],
    policy: { followsLinks: true, obeysRobots: true, mergesDuplicates: true, trustsListedUrls: false },
    list: (context) => list({ type, url, limit }, context),
    covers: inScope,
    owns: (address) => mayCarryHeaders(url, address),
    addressesToShare(previousScope) {
      if (limit) return [asScope(limit), url];
      // With less than its whole scope, a refresh would take the rest for gone.
      return previousScope && inScope(url, previousScope) ? [previousScope, url] : [url];
    },
  }),
});
