import type { Socket } from 'node:net';
import { messageOf } from '../../src/engine/base/errors.ts';
import { bareHost, openSocket } from './connection.ts';

const USUAL_PORT = 1080;

/** The protocol's version by the proxy's scheme. */
const VERSIONS: Record<string, 4 | 5> = { 'socks:': 5, 'socks5:': 5, 'socks5h:': 5, 'socks4:': 4, 'socks4a:': 4 };

/** Undefined for a proxy of another kind. */
export const socksVersionOf = (proxy: URL): 4 | 5 | undefined => VERSIONS[proxy.protocol];

/** A connection through a SOCKS proxy. As in browsers, it is the proxy that looks a name up. */
export async function socksSocket(
  proxy: URL,
  destination: { host: string; port: number },
  signal: AbortSignal,
): Promise<Socket> {
  const { SocksClient } = await import('socks');
  const place = { host: bareHost(proxy), port: Number(proxy.port || USUAL_PORT) };
  const login = { userId: decodeURIComponent(proxy.username), password: decodeURIComponent(proxy.password) };
  try {
    const { socket } = await SocksClient.createConnection({
      command: 'connect',
      proxy: { ...place, ...login, type: socksVersionOf(proxy)! },
      destination,
      existing_socket: await openSocket(place, signal),
    });
    return socket;
  } catch (error) {
    // The library's error holds the proxy's password, so it is not kept as the cause.
    throw new Error(`the SOCKS proxy ${proxy.host}: ${messageOf(error)}`);
  }
}
