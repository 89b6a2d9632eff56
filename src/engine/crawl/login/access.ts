// The two ways in which a crawl asks: with whatever login it has, and as a stranger.
import type { Clock } from '../../base/clock.ts';
import type { Loaders } from '../../load/loader.ts';
import type { Pacer } from '../../load/pacer.ts';
import { type Load, retryingLoad } from '../../load/retry.ts';
import { withKeysHidden } from '../../load/with-start-keys.ts';
import { secretsInHeaders, splitHeaders } from '../../privacy/headers.ts';
import { onHostsOf } from '../../sources/hosts.ts';
import { asListed, type Source } from '../../sources/source.ts';
import { parametersIn } from '../../url/identity.ts';
import { mayBeSession } from '../../url/secrets.ts';
import type { CrawlEvent } from '../events.ts';
import { hostsOfLogin } from './header-hosts.ts';

/** None of these is stored. */
interface Credentials {
  headers?: Record<string, string>;
  /** The hosts that the headers are for. The default is to find out. */
  headerHosts?: string[];
  token?: string;
}

export interface AccessOptions {
  loaders: Loaders;
  credentials?: Credentials;
  /** The loaders add whatever login a browser has. */
  usesBrowserLogin?: boolean;
}

export interface Login {
  /** Loads without it. */
  loadAsStranger: Load;
  /** The user has given it for this crawl. A browser may as well have none. */
  isCertain: boolean;
  mayReach(url: string): boolean;
  secrets: string[];
}

export function openAccess(
  { loaders, usesBrowserLogin, credentials = {} }: AccessOptions,
  source: Source,
  keys: string[],
  pacing: { pacer: Pacer; clock: Clock; signal: AbortSignal; timeoutMs: number },
) {
  const { headers, headerHosts, token } = credentials;
  const { waitAfter, readEndpoints } = asListed(source);
  const { login: loginHeaders, preferences } = splitHeaders(headers);
  const hasLoginHeaders = Object.keys(loginHeaders).length > 0;
  const isOwn = onHostsOf(source.ownSites ?? source.sites);
  let takesLogin = (_url: string) => false;
  const headersForAll = (url: string) => (isOwn(url) ? preferences : undefined);
  const load = retryingLoad({
    ...{ ...pacing, waitAfter, readEndpoints },
    loaders: withKeysHidden(loaders, keys, onHostsOf(source.sites)),
    headersFor: (url) => (takesLogin(url) ? headers : headersForAll(url)),
  });
  const loadAsStranger =
    loaders.stranger &&
    retryingLoad({ ...pacing, readEndpoints, loaders: { fetch: loaders.stranger }, headersFor: headersForAll });
  const isCertain = hasLoginHeaders || !!token || keys.length > 0 || parametersIn(source.address).some(mayBeSession);
  const secrets = [...secretsInHeaders(headers), ...(token ? [token] : [])];
  const mayReach = (url: string) => !!usesBrowserLogin || isOwn(url);
  const login: Login | undefined =
    loadAsStranger && (isCertain || usesBrowserLogin) ? { loadAsStranger, isCertain, mayReach, secrets } : undefined;

  /** Until this has run, no request carries the login's headers. */
  async function findHosts(emit: (event: CrawlEvent) => void): Promise<void> {
    if (!hasLoginHeaders) return;
    const { sites, notice } = await hostsOfLogin(source, headerHosts, loadAsStranger ?? load);
    takesLogin = onHostsOf(sites);
    if (notice) emit({ type: 'notice', message: notice });
  }
  return { load, login, hasLoginHeaders, findHosts };
}
