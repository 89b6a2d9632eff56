import * as z from 'zod';
import { FetchError, returnIfAboutPage } from '../../base/errors.ts';
import { isHtmlType } from '../../base/media-type.ts';
import { documentOf, isWholeManual } from '../../formats/index.ts';
import { followForwards } from '../../read/follow-forwards.ts';
import { classifyWall, hiddenRedirectAsLogin, LoginNeeded } from '../../read/login-wall.ts';
import { httpError, type PageReply } from '../../read/reply.ts';
import { cleanUrl, pageKey, looseKey, withoutIndexFile } from '../../url/identity.ts';
import { proposeScope, proposeScopeAsking, scopeAfterRedirect } from '../../url/propose-scope.ts';
import { asScope, inScope } from '../../url/scope.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import { webUrl } from '../fields.ts';
import { LINKED_FILES } from './guessed-attachments.ts';
import { readListings } from './site-listings.ts';
import { type LinkedContext, type Item, type Listing, sourceType } from '../source.ts';

const schema = z.object({
  type: z.literal('web'),
  url: webUrl,
  /** The URL prefix to stay under. Left out, it is inferred from where `url` leads. */
  limit: webUrl.optional(),
  /** The user named no type, so the start page may show that it belongs to another. A corpus never stores this. */
  mayBeOther: z.literal(true).optional(),
});

type Settings = z.output<typeof schema>;

const OTHER_ENTRANCES = 5;

async function readStart(url: string, context: LinkedContext, known?: PageReply): Promise<PageReply> {
  const { reader, robots, validatorsFor } = context;
  await robots.demand(url);
  const read = async () => followForwards(reader, url, { validators: await validatorsFor(url) });
  const reply = known ?? (await read().catch(hiddenRedirectAsLogin(url)));
  const { sign } = classifyWall(reply, { role: 'start' });
  if (sign) throw new LoginNeeded(url, sign);
  if (!reply.page && reply.loaded.status !== 304) throw httpError(reply.loaded);
  await robots.demand(reply.loaded.url);
  return reply;
}

/** The section of the corpus that this crawl refreshes. Only another limit, or a start outside it, changes that. */
function storedScope({ url, limit }: Settings, { previous }: LinkedContext): string | undefined {
  const stored = schema.safeParse(previous?.source).data;
  if (!previous || !stored) return undefined;
  const isSameStart = stored.limit === limit && pageKey(stored.url) === pageKey(url);
  return isSameStart || (limit ? asScope(limit) === previous.scope : inScope(url, previous.scope))
    ? previous.scope
    : undefined;
}

/** Another way into a section whose start page has gone: its index, or one of its first stored pages. */
async function otherEntrance(scope: string, context: LinkedContext): Promise<PageReply | undefined> {
  const stored = context.previous!.pages.slice(0, OTHER_ENTRANCES).map((page) => page.sourceUrl);
  for (const url of new Set([scope, ...stored])) {
    const reply = await readStart(url, context).catch((error: unknown) =>
      error instanceof LoginNeeded ? error : returnIfAboutPage(error),
    );
    if (!(reply instanceof Error) && inScope(reply.loaded.url, scope)) return reply;
  }
  return undefined;
}

async function enter(settings: Settings, context: LinkedContext, known?: PageReply) {
  const { url, limit } = settings;
  const scope = storedScope(settings, context);
  const first = await readStart(url, context, known).catch((error: unknown) => {
    if (scope && error instanceof FetchError && (error.status === 404 || error.status === 410)) return error;
    throw error;
  });
  if (scope) {
    // A start page outside the limit was never more than a way in.
    const leadsIn =
      !(first instanceof Error) && (inScope(first.loaded.url, scope) || (limit && !inScope(url, asScope(limit))));
    const reply = leadsIn ? first : await otherEntrance(scope, context);
    if (reply) return { reply, scope };
  }
  if (first instanceof Error) throw first;
  // The scope follows from the page's links, which a 304 does not bring.
  const reply = first.page ? first : await readStart(url, { ...context, validatorsFor: async () => undefined });
  const [arrived, links] = [reply.loaded.url, reply.page?.links ?? []];
  if (!limit && isManualInOneFile(reply, context)) return { reply, scope: new URL('.', arrived).href };
  const proposed = scopeAfterRedirect(url, arrived, links, limit);
  if (limit || proposed !== proposeScope(arrived, links)) return { reply, scope: proposed };
  const linksAt = async (other: string) =>
    (await context.reader.probe(other, { mayFollow: () => false }, context.robots.allows(other)))?.page?.links ?? [];
  return { reply, scope: await proposeScopeAsking(arrived, links, linksAt) };
}

/** Whether the start is a file that is a whole manual, whatever lies beside it. A corpus that has more keeps it. */
function isManualInOneFile({ page, loaded }: PageReply, { previous }: LinkedContext): boolean {
  const key = pageKey(loaded.url);
  const start = page ?? previous?.pages.find((one) => one.key === key);
  const hasMore = previous?.pages.some((one) => (one.partOf ?? one.key) !== key);
  // A viewer that shows such a file is one page of a site.
  const isViewer = isHtmlType(page ? loaded.contentType : (previous?.pages[0]?.contentType ?? ''));
  return !hasMore && !!start && isWholeManual(start) && (!isViewer || !!documentOf(start));
}

async function start(settings: Settings, context: LinkedContext, known?: PageReply): Promise<Listing> {
  const { reply, scope } = await enter(settings, context, known);
  const arrived = reply.loaded.url;
  const startUrl = cleanUrl(arrived);
  const listing = { startUrl, scope, start: { ...reply, asked: arrived } };
  const first: Item = { url: arrived, isGuess: context.previous && true };
  if (!settings.limit && isManualInOneFile(reply, context)) return { ...listing, items: [first], isWhole: true };
  const isIndex = /\/index\.\w+$/.test(startUrl) && withoutIndexFile(startUrl) === scope;
  const index: Item[] =
    isIndex || context.depthLimit === 1 ? [] : [{ url: scope, linkedFrom: startUrl, isGuess: true }];
  const found = await readListings(scope, context);
  return { ...listing, ...found, items: [first, ...index, ...found.items] };
}

const identityOf = (address = '') => parseWebUrl(address) && looseKey(pageKey(address));

/** A section of a site: its index and the start page, and what their links, sitemaps and llms.txt lead to under the scope. */
export const web = sourceType({
  schema,
  form: {
    name: 'Section',
    placeholder: 'https://docs.example.com/guide/',
    hint: 'The section that the page belongs to is saved.',
  },
  fromText: (url, limit) => ({ type: 'web' as const, url, limit }),
  isSameCorpus({ url, limit }, stored, scope) {
    const asked = identityOf(limit ?? url);
    return !!asked && [stored.limit, scope, !limit || !stored.limit ? stored.url : ''].map(identityOf).includes(asked);
  },
  open: ({ type, url, limit }) => ({
    kind: 'linked',
    address: url,
    limit,
    sites: [url],
    isSection: true,
    start: (context, known) => start({ type, url, limit }, context, known),
    covers: inScope,
    attachments: LINKED_FILES,
    addressesToShare(previousScope) {
      if (limit) return [asScope(limit), url];
      // With less than its whole scope, a refresh would take the rest for gone.
      return previousScope && inScope(url, previousScope) ? [previousScope, url] : [url];
    },
  }),
});
