import { setMaxListeners } from 'node:events';
import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { messageOf } from '../../src/engine/base/errors.ts';
import { VERSION } from '../../src/engine/base/version.ts';
import { httpLoader } from '../../src/engine/load/http-loader.ts';
import type { Loader } from '../../src/engine/load/loader.ts';
import { clock } from '../clock.ts';
import type { AddressGuard } from './guard/address-guard.ts';
import { guardedDispatcher } from './guard/connect.ts';
import { proxySetting, unusableProxy } from './proxy-settings.ts';
import { fetchStrictly } from './strict-decompression.ts';

export const DEFAULT_USER_AGENT = `Mozilla/5.0 (compatible; Offprint/${VERSION})`;

// The loader keeps the one deadline, so undici's own are off.
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 0 };

function dispatcherFromEnvironment(): Dispatcher {
  try {
    return new EnvHttpProxyAgent({
      httpProxy: proxySetting('http_proxy'),
      httpsProxy: proxySetting('https_proxy'),
      proxyTunnel: false,
      ...NO_TIMEOUTS,
    });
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
  const dispatcher = dispatcherFromEnvironment();
  const closing = new AbortController();
  const guarded = guard && guardedDispatcher(guard, NO_TIMEOUTS, closing.signal);
  const loader = httpLoader({
    clock,
    redirects: 'visible',
    fetch: (url, init) =>
      fetchStrictly(url, {
        ...init,
        headers: { 'user-agent': userAgent, ...init.headers },
        dispatcher: guarded && !guard.admitsAsWritten(new URL(url)) ? guarded : dispatcher,
      }) as unknown as Promise<Response>,
  });
  async function close(): Promise<void> {
    closing.abort();
    await Promise.all([dispatcher.destroy(), guarded?.destroy()]);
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
