import { UsageError } from '../../src/engine/base/errors.ts';

/** The proxy that the environment names in `http_proxy` or `https_proxy`, with ALL_PROXY as the fallback. */
export function proxySetting(name: 'http_proxy' | 'https_proxy'): string | undefined {
  const { env } = process;
  const proxy = env[name] || env[name.toUpperCase()] || env['all_proxy'] || env['ALL_PROXY'];
  return proxy && (proxy.includes('://') ? proxy : `http://${proxy}`);
}

export const unusableProxy = (why: string): UsageError =>
  new UsageError(`HTTP_PROXY, HTTPS_PROXY or ALL_PROXY is not a usable proxy address: ${why}`);

/** The hosts in NO_PROXY, of which a name covers its subdomains too. */
export const exemptHosts = (): string[] =>
  (process.env['no_proxy'] ?? process.env['NO_PROXY'] ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ''))
    .filter(Boolean);

export function proxyForProtocol(protocol: string): URL | undefined {
  const proxy = (protocol === 'https:' && proxySetting('https_proxy')) || proxySetting('http_proxy');
  if (proxy && !URL.canParse(proxy)) throw unusableProxy('Invalid URL');
  return proxy ? new URL(proxy) : undefined;
}

/** The proxy for one address, chosen as undici's EnvHttpProxyAgent chooses it. */
export function proxyForHost(protocol: string, hostname: string, port: number): URL | undefined {
  const covers = (entry: string) =>
    entry === '*' || [hostname, `${hostname}:${port}`].some((host) => `.${host}`.endsWith(`.${entry}`));
  return exemptHosts().some(covers) ? undefined : proxyForProtocol(protocol);
}
