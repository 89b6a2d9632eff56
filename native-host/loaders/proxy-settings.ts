import { getProxyForUrl } from 'proxy-from-env';
import { UsageError } from '../../src/engine/base/errors.ts';
import { socksVersionOf } from './socks.ts';

const unusableProxy = (why: string): UsageError =>
  new UsageError(`HTTP_PROXY, HTTPS_PROXY or ALL_PROXY is not a usable proxy address: ${why}`);

/** The proxy that the environment names for `url`. HTTP_PROXY serves https too where that has none of its own. */
export function proxyFor({ protocol, hostname, port }: URL): URL | undefined {
  const ask = (host: string) => {
    const place = { host, port: port || (protocol === 'https:' ? '443' : '80') };
    return getProxyForUrl({ ...place, protocol }) || getProxyForUrl({ ...place, protocol: 'http:' });
  };
  // As for curl, a name in NO_PROXY covers its subdomains, and a proxy written without a scheme speaks plain HTTP.
  const domains = hostname.split('.').map((_label, at, labels) => labels.slice(at).join('.'));
  if (![`.${hostname}`, ...domains].every(ask)) return undefined;
  const named = ask(hostname);
  const proxy = Object.values(process.env).includes(named) ? named : named.replace('https:', 'http:');
  if (!URL.canParse(proxy)) throw unusableProxy('Invalid URL');
  const url = new URL(proxy);
  if (/^https?:$/.test(url.protocol) || socksVersionOf(url)) return url;
  throw unusableProxy(`expected http, https, socks4 or socks5 in place of ${url.protocol.slice(0, -1)}`);
}
