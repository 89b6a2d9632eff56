import { headOf } from '../../base/bytes.ts';
import { FetchError, messageOf } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { beginsAsHtml } from '../../base/media-type.ts';
import { decodeText } from '../../formats/decode.ts';
import type { Loaded } from '../../load/loader.ts';
import { isTransientStatus } from '../../load/retry.ts';
import { wordsIn } from '../../markdown/words.ts';
import { inScope } from '../../url/scope.ts';
import { isSafeAddress } from '../../url/unsafe-link.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import type { LinkedContext, Item } from '../source.ts';
import { parseLlmsTxt } from '../llms-links.ts';
import { parseSitemap } from './sitemap.ts';

const MOST_SITEMAPS = 200;
/** How many sitemaps in a row may list nothing of a section before the rest of the host's are left unread. */
const FRUITLESS_SITEMAPS = 10;

/** The pages under `scope` that the site's llms.txt and sitemaps name, at its root and at the scope. */
export async function readListings(scope: string, context: LinkedContext) {
  if (context.depthLimit) return { items: [] };
  const gaps: string[] = [];
  const notices: string[] = [];
  const { host, origin, pathname } = new URL(scope);
  const places = (name: string) => [...new Set([new URL(name, scope).href, `${origin}/${name}`])];
  const named = await context.robots.sitemaps(scope);
  const guessed = new Set(['llms.txt', 'sitemap.xml'].flatMap(places).filter((url) => !named.includes(url)));
  const mayFollow = (url: string) => new URL(url).host === host && isSafeAddress(url);
  const wanted = (links: { url: string; text: string }[], linkedFrom: string): Item[] =>
    links.filter(({ url }) => parseWebUrl(url) && inScope(url, scope)).map((link) => ({ ...link, linkedFrom }));

  async function open(url: string): Promise<Loaded | undefined> {
    try {
      if (!mayFollow(url) || !(await context.robots.allows(url))) return undefined;
      const loaded = await context.load(url, { expect: 'anything', maxBytes: LIMITS.sitemapBytes, mayFollow });
      const { status } = loaded;
      if (status === 200 && !beginsAsHtml(headOf(loaded.bytes))) return loaded;
      // Many sites answer any unknown address with a 403 or a page, so that counts only for a list that they name.
      const isWithheld = !guessed.has(url) && [200, 401, 403].includes(status);
      if (isWithheld || isTransientStatus(status))
        gaps.push(`${url} could not be read: ${status === 200 ? 'a web page came in its place' : `HTTP ${status}`}`);
      return undefined;
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      if (['network', 'timeout', 'too-large'].includes(error.code))
        gaps.push(`${url} could not be read: ${error.message}`);
      return undefined;
    }
  }

  async function fromLlmsTxt(url: string): Promise<Item[]> {
    const loaded = await open(url);
    return loaded ? wanted(parseLlmsTxt(decodeText(loaded), loaded.url), url) : [];
  }

  async function fromSitemap(url: string): Promise<{ items: Item[]; sitemaps: string[] }> {
    const loaded = await open(url);
    const sitemap = await (loaded &&
      parseSitemap(loaded.bytes).catch((error) => void gaps.push(`${url} could not be read: ${messageOf(error)}`)));
    if (sitemap?.truncated) gaps.push(`${url} lists more than ${LIMITS.sitemapUrls} URLs, and the rest were not read`);
    const links = (sitemap?.pages ?? []).map((page) => ({ url: page, text: '' }));
    return { items: wanted(links, url), sitemaps: sitemap?.sitemaps ?? [] };
  }

  /** Those whose address has most of the section's words go first, and the others only for as long as they help. */
  async function fromSitemaps(): Promise<Item[]> {
    const section = wordsIn(pathname);
    const relevance = (url: string) =>
      new Set(wordsIn(url.slice(origin.length)).filter((word) => section.includes(word))).size;
    const seen = new Set<string>();
    const items: Item[][] = [];
    let waiting: string[] = [];
    const add = (urls: string[]) => {
      const own = urls.flatMap((url) => parseWebUrl(url, origin) ?? []).filter((url) => url.host === host);
      const fresh = [...new Set(own.map((url) => url.href))].filter((url) => !seen.has(url));
      for (const url of fresh) seen.add(url);
      waiting = [...waiting, ...fresh].sort((a, b) => relevance(b) - relevance(a));
    };
    add([...places('sitemap.xml'), ...named]);
    for (let fruitless = 0; waiting.length && items.length < MOST_SITEMAPS && fruitless < FRUITLESS_SITEMAPS;) {
      const batch = waiting.splice(0, Math.min(FRUITLESS_SITEMAPS - fruitless, MOST_SITEMAPS - items.length));
      for (const { items: found, sitemaps } of await Promise.all(batch.map(fromSitemap))) {
        items.push(found);
        add(sitemaps);
        fruitless = found.length || sitemaps.length ? 0 : fruitless + 1;
      }
    }
    if (!waiting.length) return items.flat();
    if (items.length >= MOST_SITEMAPS)
      gaps.push(`${host} has more than ${MOST_SITEMAPS} sitemaps, and the rest were not read`);
    else
      notices.push(
        `${host} has more sitemaps than were read: ${FRUITLESS_SITEMAPS} in a row listed nothing of this section.`,
      );
    // An unread sitemap may be all that names a stored page, so each of those is asked for.
    const stored = (context.previous?.pages ?? []).map((page) => page.sourceUrl);
    return [...items.flat(), ...stored.map((url): Item => ({ url, linkedFrom: waiting[0], isGuess: true }))];
  }

  const lists = await Promise.all([...places('llms.txt').map(fromLlmsTxt), fromSitemaps()]);
  return { items: lists.flat(), notices, gaps: [...new Set(gaps)].sort() };
}
