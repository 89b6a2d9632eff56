import { once } from 'node:events';
import { connect, type Socket, type TcpNetConnectOpts } from 'node:net';
import { Agent, buildConnector, type Dispatcher } from 'undici';

/** Node gives up on each of a host's addresses but the last after this long. Its own 250 ms is less than a distant handshake. */
export const SOCKET_OPTIONS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2500 };

export const HTTP_OPTIONS = {
  ...SOCKET_OPTIONS,
  // As in Chromium. A long security policy or a few cookies exceed Node's 16 KB.
  maxHeaderSize: 256 * 1024,
  // The loader keeps the one deadline, so undici's own are off.
  headersTimeout: 0,
  bodyTimeout: 0,
  connectTimeout: 0,
};

export const portOf = (url: URL): number => Number(url.port || (url.protocol === 'https:' ? 443 : 80));
export const bareHost = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

/** `signal` also ends the connection once it is made. */
export async function openSocket(target: TcpNetConnectOpts, signal: AbortSignal): Promise<Socket> {
  const socket = connect({ ...SOCKET_OPTIONS, ...target });
  const end = () => socket.destroy();
  signal.addEventListener('abort', end);
  socket.once('close', () => signal.removeEventListener('abort', end));
  await once(socket, 'connect', { signal }).catch((error: unknown) => {
    end();
    throw error;
  });
  return socket;
}

/** Speaks HTTP, and TLS where it is due, over the connections that `open` makes. */
export function dispatcherOver(open: (origin: URL) => Promise<Socket>): Dispatcher {
  const secure = buildConnector({ timeout: 0 });
  return new Agent({
    ...HTTP_OPTIONS,
    connect(target, done) {
      open(new URL(`${target.protocol}//${target.host}`)).then(
        (socket) =>
          target.protocol === 'https:' ? secure({ ...target, httpSocket: socket }, done) : done(null, socket),
        (error: Error) => done(error, null),
      );
    },
  });
}
