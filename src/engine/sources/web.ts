import { FetchError } from '../base/errors.ts';
import { mayCarryHeaders } from '../load/http-loader.ts';
import { followForwards } from '../read/follow-forwards.ts';
import { isThin, LoginNeeded, wallSign, wasRedirected } from '../read/login-wall.ts';
import { httpError, type PageReply } from '../read/reply.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { inScope, scopeAfterRedirect } from '../url/scope.ts';
import { readListings } from './listings/site-listings.ts';
import type { WebSettings } from './schemas.ts';
import type { Beginning, Source, SourceContext } from './source.ts';

async function readStart(url: string, { reader, robots, validatorsFor }: SourceContext): Promise<PageReply> {
  const forbidden = (address: string) =>
    new FetchError('refused', `The site's robots.txt forbids crawling ${cleanUrl(address)}.`);
  if (!(await robots.allows(url))) throw forbidden(url);
  const reply = await followForwards(reader, url, { validators: await validatorsFor(url) }).catch((error: unknown) => {
    const isHidden = error instanceof FetchError && error.code === 'hidden-redirect';
    throw isHidden
      ? new LoginNeeded(url, 'a redirect to another site (if the manual has moved, crawl its new address)')
      : error;
  });
  const { loaded, page } = reply;
  // A short front page with a sign-in box still leads on to the manual; a wall does not.
  const leadsOn =
    !wasRedirected(reply) &&
    (page?.links.filter((link) => link.kind === 'content' && inScope(link.url, url)).length ?? 0) > 3;
  const leftForForm = wasRedirected(reply) && !inScope(loaded.url, url) && isThin(reply) && page?.signals.form;
  const sign = leadsOn ? undefined : (wallSign(reply) ?? (leftForForm ? 'a redirect to a form' : undefined));
  if (sign) throw new LoginNeeded(url, sign);
  if (!page && loaded.status !== 304) throw httpError(loaded);
  if (!(await robots.allows(loaded.url))) throw forbidden(loaded.url);
  return reply;
}

async function begin({ url, limit }: WebSettings, context: SourceContext): Promise<Beginning> {
  let reply = await readStart(url, context);
  const { previous } = context;
  const arrived = reply.loaded.url;
  const earlier = previous?.settings.source;
  const isSameCrawl = earlier?.type === 'web' && earlier.limit === limit && pageKey(earlier.url) === pageKey(url);
  const keptScope = isSameCrawl && previous && inScope(arrived, previous.scope) ? previous.scope : undefined;
  if (!reply.page && !keptScope) reply = await readStart(url, { ...context, validatorsFor: async () => undefined });
  const scope = keptScope ?? scopeAfterRedirect(url, arrived, reply.page?.links ?? [], limit);
  const listings = context.linksOnly ? { seeds: [], faults: [] } : await readListings(scope, context);
  const start = { url: arrived, reply: { ...reply, asked: arrived } };
  return { startUrl: cleanUrl(arrived), scope, seeds: [start, ...listings.seeds], faults: listings.faults };
}

/** A section of a site: the start page, and what its links, sitemaps and llms.txt lead to under the scope. */
export const webSource = (settings: WebSettings): Source => ({
  address: settings.url,
  sites: [settings.url],
  begin: (context) => begin(settings, context),
  covers: inScope,
  owns: (url) => mayCarryHeaders(settings.url, url),
});
