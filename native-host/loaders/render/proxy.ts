// Chromium reads the proxy variables on Linux only, and never a password in them.
import { proxyFor } from '../proxy-settings.ts';
import { socksVersionOf } from '../socks.ts';

const proxies = () =>
  (['http', 'https'] as const).flatMap((scheme) => {
    const proxy = proxyFor(new URL(`${scheme}://any-host`));
    return proxy ? [{ scheme, proxy }] : [];
  });

/** Chromium knows neither socks5h nor socks4a. */
function addressOf(proxy: URL): string {
  const version = socksVersionOf(proxy);
  return version ? `socks${version}://${proxy.host}` : proxy.origin;
}

export function proxyArguments(): string[] {
  const rules = proxies().map(({ scheme, proxy }) => `${scheme}=${addressOf(proxy)}`);
  if (!rules.length) return [];
  const isName = (host: string) => /^[\w.-]*[a-z][\w.-]*(:\d+)?$/.test(host);
  const exempt = (process.env['no_proxy'] || process.env['NO_PROXY'] || '').toLowerCase().match(/[^\s,]+/g) ?? [];
  const bypass = exempt
    .map((entry) => entry.replace(/^\*?\./, ''))
    .flatMap((host) => (isName(host) ? [host, `*.${host}`] : [host]));
  return [`--proxy-server=${rules.join(';')}`, `--proxy-bypass-list=${bypass.join(';')}`];
}

export function proxyLogin(origin: string): { username: string; password: string } | undefined {
  const proxy = proxies().find(({ proxy }) => proxy.username && proxy.origin === origin)?.proxy;
  return proxy && { username: decodeURIComponent(proxy.username), password: decodeURIComponent(proxy.password) };
}
