// Whether one reply is the page that was asked for. What only many replies can show is left to `review/`.
import { findLinks } from '../markdown/scan/links.ts';
import { type Entry, pageOf } from '../model/entry.ts';
import { failed, noPage, skipped } from '../model/problem.ts';
import { classifyWall, hasLoginAddress, LoginNeeded } from '../read/login-wall.ts';
import { hasContent, isFeed, type PageReply, wasRedirected, whyEmpty } from '../read/reply.ts';
import { covers, followsLinks, readsWebPages } from '../sources/source.ts';
import { looseKey, pageKey } from '../url/identity.ts';
import { decodeLeniently, parseWebUrl } from '../url/web-url.ts';
import type { Crawl } from './context.ts';
import { looksLikeOutage, namesError, saysNotFound } from './review/error-page.ts';
import { withPartMissing } from './review/failed-requests.ts';
import { THRESHOLDS } from './review/thresholds.ts';

/** A server's own list of a folder is titled after its path. */
const isFolderListing = ({ page, loaded }: PageReply): boolean =>
  `${page!.title.replace(/\/$/, '')}/`.endsWith(` ${decodeLeniently(new URL(loaded.url).pathname)}`);

/** By the status, the address and the signs of a wall. */
export function problemInReply({ startKey, admission, passwordFields }: Crawl, entry: Entry, reply: PageReply) {
  const { status, url } = reply.loaded;
  const { sign } = classifyWall(reply, { hasUsualPasswordField: passwordFields.get(new URL(entry.url).origin) });
  const isInPlace = reply.page && !wasRedirected(reply);
  if (sign && entry.key !== startKey && !(isInPlace && admission.isDeclared(entry.url))) {
    if (status === 403) return failed(entry, 'forbidden', 'HTTP 403');
    if (isInPlace && hasLoginAddress(entry.url)) return skipped(entry, 'not-a-page', 'A sign-in page');
    return failed(entry, 'login', `Needs a sign-in: the site answered with ${sign}`);
  }
  if (status === 404 || status === 410) return failed(entry, 'not-found', `HTTP ${status}`);
  const isUnusable = status >= 400 || (status >= 300 && status !== 304 && url === reply.asked);
  return isUnusable ? failed(entry, 'http', `HTTP ${status}`) : undefined;
}

/** By the content, compared with the page's stored version and with what the site shows at a wrong address. */
export async function problemInContent(crawl: Crawl, entry: Entry, reply: PageReply, textHash: string) {
  const { source, run, frontier, admission, probes } = crawl;
  const { links, title, markdown, signals } = reply.page!;
  const [previous, { isGuess }] = [crawl.previous.get(entry.key), frontier.get(entry.key)!];
  const isCovered = ({ url }: { url: string }) => covers(source, url, run.scope);
  if (reply.lostRequest) return withPartMissing(entry, reply.lostRequest);
  // Where no script can be run, a little is all that there is.
  if (!hasContent(reply) && (readsWebPages(source) || !markdown)) {
    return !reply.renderError && links.some((link) => link.kind === 'frame' && isCovered(link))
      ? skipped(entry, 'not-a-page', 'Only holds frames, which are read as pages of their own')
      : failed(entry, 'empty', whyEmpty(reply));
  }
  if (entry.depth > 1 && !admission.isDeclared(entry.url) && isFeed(reply.loaded)) return noPage(entry, 'it is a feed');
  if (isGuess && !previous && isFolderListing(reply)) return noPage(entry, 'it lists the files of a folder');
  if (previous && !run.acceptsChanges && looksLikeOutage(reply, previous))
    return failed(entry, 'error-page', `Shows an error page: "${title}"`);

  const hasUsualPasswordField = crawl.passwordFields.get(new URL(entry.url).origin);
  const { form, replacesPage } = classifyWall(reply, { previous, hasUsualPasswordField });
  const isOnlyPage = () =>
    links.filter(isCovered).length <= THRESHOLDS.linksOfWall && probes.isCatchAll(reply, run.scope);
  if (entry.key === crawl.startKey && (replacesPage || (form === 'bare' && (await isOnlyPage()))))
    throw new LoginNeeded(entry.url, 'a form in place of the page');
  if (replacesPage)
    return failed(entry, 'login', 'Needs a sign-in: the site answered with a form in place of the page');

  async function isSoft404(): Promise<boolean> {
    const isTrusted = isGuess
      ? previous?.title === title
      : entry.depth === 1 || signals.words >= THRESHOLDS.wordsOfSoft404;
    if (!followsLinks(source) || isTrusted) return false;
    // Many hosts serve the front page in place of any that they lack. A guessed front page must link to other pages.
    const isAt = (url: string) => !!url && looseKey(pageKey(url)) === looseKey(entry.key);
    const isFront = isGuess
      ? isAt(run.scope) &&
        findLinks(markdown).some((link) => parseWebUrl(link.url) && isCovered(link) && !isAt(link.url))
      : isAt(run.startUrl) || isAt(run.scope);
    const start = run.startUrl ? pageOf(frontier.get(pageKey(run.startUrl))) : undefined;
    return textHash !== start?.textHash && (!isFront || namesError(reply)) && probes.isCatchAll(reply, run.scope);
  }
  const isMissing = saysNotFound(reply) || (await isSoft404());
  return isMissing ? failed(entry, 'soft-404', 'The site shows its "not found" page, with status 200') : undefined;
}
