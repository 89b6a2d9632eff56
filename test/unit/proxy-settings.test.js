import { afterEach, expect, test, vi } from 'vitest';
import { proxyFor } from '../../native-host/loaders/proxy-settings.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{}, 'https://a.test/', undefined],
  [{ https_proxy: 'http://s:1', http_proxy: 'http://p:1' }, 'https://a.test/', 'http://s:1/'],
  [{ https_proxy: 'http://s:1' }, 'http://a.test/', undefined],
  [{ http_proxy: 'http://p:1' }, 'https://a.test/', 'http://p:1/'],
  [{ all_proxy: 'https://p:1' }, 'http://a.test/', 'https://p:1/'],
  [{ https_proxy: 'p:3128' }, 'https://a.test/', 'http://p:3128/'],
  [{ all_proxy: 'p:1', no_proxy: 'b.test, a.test' }, 'https://docs.a.test/', undefined],
  [{ all_proxy: 'p:1', no_proxy: '.a.test' }, 'https://a.test/', undefined],
  [{ all_proxy: 'p:1', no_proxy: 'a.test' }, 'https://nota.test/', 'http://p:1/'],
  [{ http_proxy: 'p:1', no_proxy: 'a.test:443' }, 'https://a.test/', undefined],
  [{ http_proxy: 'p:1', no_proxy: 'a.test:443' }, 'http://a.test:8080/', 'http://p:1/'],
  [{ http_proxy: 'p:1', no_proxy: '127.0.0.1,[::1]' }, 'http://[::1]:8080/', undefined],
])('with %j, %s goes through %s', (variables, url, proxy) => {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']) {
    vi.stubEnv(name.toUpperCase(), undefined);
    vi.stubEnv(name, variables[name]);
  }
  expect(proxyFor(new URL(url))?.href).toBe(proxy);
});
