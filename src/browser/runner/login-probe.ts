// Asks for the page at which a crawl met a wall, to see whether the login works again.
import { type FetchError, hasFetchCode } from '../../engine/base/errors.ts';
import { httpLoader } from '../../engine/load/http-loader.ts';
import type { Loaders } from '../../engine/load/loader.ts';
import { readOne } from '../../engine/read/read-one.ts';
import { clock } from '../clock.ts';
import { converter } from '../dom/in-document.ts';
import { fetchWithLogin } from '../loaders/fetch-with-login.ts';
import { openLoaders } from '../loaders/index.ts';
import type { CorpusSummary } from '../summary.ts';

async function textAt(url: string, { settings }: CorpusSummary, loaders: Loaders, mode = settings.loader) {
  const { timeoutMs, selector } = settings;
  const { signal } = new AbortController();
  return (await readOne(url, { loaders, converter, conversion: { selector }, mode, timeoutMs, signal })).page.markdown;
}

const isWall = (error: unknown) =>
  hasFetchCode(error, 'login', 'hidden-redirect') || [401, 403].includes((error as FetchError).status ?? 0);

/** The page's text as the crawl would read it. Undefined while it is walled, and empty after any other failure. */
export async function readAsCrawl(url: string, summary: CorpusSummary): Promise<string | undefined> {
  const { loaders, close } = openLoaders({ cookieStoreId: summary.cookieStoreId });
  return textAt(url, summary, loaders)
    .catch((error: unknown) => (isWall(error) ? undefined : ''))
    .finally(close);
}

/**
 * The same by one request, for while the user may be signing in. Following a redirect to the sign-in page, or running
 * the page's scripts, could begin a second sign-in, and so void the token in the user's form.
 */
export async function readQuietly(url: string, summary: CorpusSummary): Promise<string | undefined> {
  // The background cannot speak for a container.
  if (summary.cookieStoreId) return undefined;
  const fetch: typeof fetchWithLogin = (address, init) => fetchWithLogin(address, { ...init, redirect: 'manual' });
  const loaders = { fetch: httpLoader({ fetch, clock, redirects: 'hidden' }) };
  return textAt(url, summary, loaders, 'fetch').catch(() => undefined);
}
