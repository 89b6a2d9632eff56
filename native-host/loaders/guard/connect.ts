import { isIP, type LookupFunction, type Socket } from 'node:net';
import { Client } from 'undici';
import { bareHost, HTTP_OPTIONS, openSocket, portOf } from '../connection.ts';
import { proxyFor } from '../proxy-settings.ts';
import { socksSocket, socksVersionOf } from '../socks.ts';
import { type AddressGuard, GuardRefusal } from './address-guard.ts';

function directly(url: URL, destinations: string[], signal: AbortSignal): Promise<Socket> {
  const pinned = destinations.filter(isIP).map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, pinned);
  return openSocket({ host: bareHost(url), port: portOf(url), ...(pinned.length && { lookup }) }, signal);
}

const uncheckable = (url: URL, proxy: URL, why: string) =>
  new GuardRefusal(`The address of ${url.host} cannot be checked through the proxy ${proxy.host}: ${why}.`);

/** The proxy is given the checked address and not the name, which it might resolve to another. */
async function throughProxy(proxy: URL, url: URL, destinations: string[], signal: AbortSignal): Promise<Socket> {
  const host = destinations.find((address) => isIP(address) === 4) ?? destinations[0]!;
  if (socksVersionOf(proxy)) return socksSocket(proxy, { host, port: portOf(url) }, signal);
  const path = `${isIP(host) === 6 ? `[${host}]` : host}:${portOf(url)}`;
  const login = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`;
  const headers = {
    host: path,
    ...(proxy.username && { 'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}` }),
  };
  const client = new Client(proxy.origin, HTTP_OPTIONS);
  try {
    const { socket, statusCode } = await client.connect({ path, headers, signal });
    if (statusCode === 200) return socket as Socket;
    socket.on('error', () => undefined).destroy();
    throw uncheckable(url, proxy, `it answers HTTP ${statusCode} when asked for a tunnel to ${path}`);
  } finally {
    void client.destroy();
  }
}

/** A connection for `url` to an address that the guard has passed. */
export async function guardedSocket(guard: AddressGuard, url: URL, signal: AbortSignal): Promise<Socket> {
  const proxy = proxyFor(url);
  const destinations = await guard.destinations(url).catch((error: unknown) => {
    throw proxy && !(error instanceof GuardRefusal)
      ? uncheckable(url, proxy, 'this machine cannot look the name up')
      : error;
  });
  signal.throwIfAborted();
  return proxy ? throughProxy(proxy, url, destinations, signal) : directly(url, destinations, signal);
}
