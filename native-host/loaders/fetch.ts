import { setMaxListeners } from 'node:events';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { messageOf } from '../../src/engine/base/errors.ts';
import { VERSION } from '../../src/engine/base/version.ts';
import { httpLoader } from '../../src/engine/load/http-loader.ts';
import type { Loader } from '../../src/engine/load/loader.ts';
import { clock } from '../clock.ts';
import { withCookies } from './cookies.ts';
import type { AddressGuard } from './guard/address-guard.ts';
import { guardedDispatcher } from './guard/connect.ts';
import { proxyFor, unusableProxy } from './proxy-settings.ts';
import { fetchStrictly } from './strict-decompression.ts';

export const DEFAULT_USER_AGENT = `Mozilla/5.0 (compatible; Offprint/${VERSION})`;

// The loader keeps the one deadline, so undici's own are off.
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 0 };

function dispatcherThrough(proxy: string): Dispatcher {
  try {
    return proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: false, ...NO_TIMEOUTS }) : new Agent(NO_TIMEOUTS);
  } catch (error) {
    throw unusableProxy(messageOf(error));
  }
}

/** Node's fetch loader. It honours HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY. */
export function fetchLoader({
  userAgent = DEFAULT_USER_AGENT,
  guard,
}: {
  userAgent?: string;
  guard?: AddressGuard;
}): Loader & { close(): Promise<void> } {
  const dispatchers = new Map<string, Dispatcher>();
  function dispatcherFor(url: URL): Dispatcher {
    if (guarded && !guard.admitsAsWritten(url)) return guarded;
    const proxy = proxyFor(url)?.href ?? '';
    if (!dispatchers.has(proxy)) dispatchers.set(proxy, dispatcherThrough(proxy));
    return dispatchers.get(proxy)!;
  }
  const closing = new AbortController();
  const guarded = guard && guardedDispatcher(guard, NO_TIMEOUTS, closing.signal);
  const loader = httpLoader({
    clock,
    redirects: 'visible',
    fetch: withCookies(
      (url, init) =>
        fetchStrictly(url, {
          ...init,
          headers: { 'user-agent': userAgent, ...init.headers },
          dispatcher: dispatcherFor(new URL(url)),
        }) as unknown as Promise<Response>,
    ),
  });
  async function close(): Promise<void> {
    closing.abort();
    await Promise.all([...dispatchers.values(), guarded].map((dispatcher) => dispatcher?.destroy()));
  }
  return {
    load(request, signal) {
      // Every slot of a crawl listens to its one signal, which Node would report as a leak.
      setMaxListeners(0, signal);
      return loader.load(request, signal);
    },
    close,
  };
}
