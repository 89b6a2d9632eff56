import { once } from 'node:events';
import { connect } from 'node:net';
import { type Caller, calling } from '../../src/protocol/calls.ts';
import { bridgeError } from '../../src/protocol/errors.ts';
import { BROWSER_METHODS, type BrowserInfo, GREETING_METHODS } from '../../src/protocol/methods.ts';
import { codeOf } from '../folder/disk.ts';
import { announcedHosts, type HostAddress, withdraw } from './addresses.ts';
import { streamPeer } from './stream.ts';

/** For what a browser answers by itself. One that is frozen must not hold up the others for long. */
export function answerInTime(seconds = 10): AbortSignal {
  const wait = new AbortController();
  const silence = bridgeError('disconnected', `The native host gave no answer within ${seconds} s.`);
  setTimeout(() => wait.abort(silence), seconds * 1000).unref();
  return wait.signal;
}

export interface Browser extends BrowserInfo {
  call: Caller<typeof BROWSER_METHODS>;
  close(): void;
}

async function open(address: HostAddress): Promise<Browser[]> {
  const socket = connect(address.socket);
  try {
    await once(socket, 'connect');
  } catch (error) {
    if (codeOf(error) !== 'ECONNREFUSED' && codeOf(error) !== 'ENOENT') throw error;
    withdraw(address);
    return [];
  }
  const peer = streamPeer(socket, socket, { ends: { own: 'this command', other: 'the browser’s native host' } });
  const close = () => peer.close(bridgeError('disconnected', 'The connection is closed.'));
  try {
    const greet = calling(GREETING_METHODS, peer.send);
    const info = await greet('hello', { token: address.token }, { signal: answerInTime() });
    return [{ ...info, call: calling(BROWSER_METHODS, peer.send), close }];
  } catch (error) {
    close();
    throw error;
  }
}

/** Runs `work` with every connected browser profile, and with the reasons why any other could not be used. */
export async function withBrowsers<T>(work: (browsers: Browser[], faults: Error[]) => Promise<T>): Promise<T> {
  const results = await Promise.allSettled(announcedHosts().map(open));
  const browsers = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  const faults = results.flatMap((result) => (result.status === 'rejected' ? [result.reason as Error] : []));
  try {
    return await work(browsers, faults);
  } finally {
    for (const browser of browsers) browser.close();
  }
}
