// The port to the native host. While it is open, the browser keeps the background running.
import browser, { type Runtime } from 'webextension-polyfill';
import { messageOf } from '../../engine/base/errors.ts';
import { VERSION } from '../../engine/base/version.ts';
import { type Caller, calling } from '../../protocol/calls.ts';
import { bridgeError, hasCode } from '../../protocol/errors.ts';
import { HOST_NAME } from '../../protocol/identity.ts';
import { HOST_METHODS } from '../../protocol/methods.ts';
import { Peer, type Serve } from '../../protocol/peer.ts';
import { announceChange } from './changes.ts';
import { mayUseHost } from './permission.ts';

export type HostStatus =
  /** The user has not allowed native messaging. */
  | { kind: 'off' }
  /** Allowed, but Chrome gives a running extension the means only when it starts again. */
  | { kind: 'restart' }
  | { kind: 'connected'; version: string }
  | { kind: 'missing' | 'mismatch' | 'failed'; message: string };

const RETRY_ALARM = 'connect-host';
const RECONNECT_MS = 1000;
/** A host that ends sooner than this is left to the alarm, or one that always fails would be started without end. */
const QUICK_LOSSES = { most: 3, withinMs: 60_000 };
const NOT_INSTALLED = /not found|no such native application|forbidden/i;

let listeners: { serve: Serve; onConnect(): void };
let current: Promise<{ status: HostStatus; peer?: Peer }> | undefined;
let shown: HostStatus | undefined;
let losses: number[] = [];

function browserName(): string {
  const { userAgentData } = navigator as { userAgentData?: { brands: { brand: string }[] } };
  const brands = userAgentData?.brands.map(({ brand }) => brand) ?? [];
  return import.meta.env.FIREFOX ? 'Firefox' : (brands.find((brand) => !/Chromium|Brand/.test(brand)) ?? 'Chromium');
}

function show(status: HostStatus): void {
  if (JSON.stringify(status) !== JSON.stringify(shown)) announceChange();
  shown = status;
}

function peerOn(port: Runtime.Port, onClose: () => void): Peer {
  const peer = new Peer({
    ends: { own: 'the extension', other: 'the native host' },
    post: (frame) => port.postMessage(frame),
    serve: listeners.serve,
    onClose() {
      port.disconnect();
      onClose();
    },
  });
  port.onMessage.addListener((frame) => peer.receive(frame));
  port.onDisconnect.addListener(() => {
    const cause = (port.error ?? browser.runtime.lastError)?.message ?? 'It has ended.';
    peer.close(bridgeError('disconnected', `The native host cannot be reached. ${cause}`));
  });
  return peer;
}

function onLoss(): void {
  current = shown = undefined;
  losses = [...losses.filter((at) => Date.now() - at < QUICK_LOSSES.withinMs), Date.now()];
  if (losses.length <= QUICK_LOSSES.most) setTimeout(hostStatus, RECONNECT_MS);
}

async function open(): Promise<{ status: HostStatus; peer?: Peer }> {
  if (!(await mayUseHost())) {
    await browser.alarms.clear(RETRY_ALARM);
    return { status: { kind: 'off' } };
  }
  // The polyfill remembers what it found missing before the permission was given.
  const { runtime } = (globalThis as unknown as { chrome: typeof browser }).chrome;
  if (!runtime.connectNative) return { status: { kind: 'restart' } };
  await browser.alarms.create(RETRY_ALARM, { periodInMinutes: 1 });
  let isOpen = false;
  const peer = peerOn(runtime.connectNative(HOST_NAME), () => isOpen && onLoss());
  try {
    const greeting = { browser: browserName(), version: VERSION };
    const signal = AbortSignal.timeout(30_000);
    const { version } = await calling(HOST_METHODS, peer.send)('hello', greeting, { signal });
    isOpen = true;
    setTimeout(listeners.onConnect);
    return { status: { kind: 'connected', version }, peer };
  } catch (error) {
    peer.close(error as Error);
    const message = messageOf(error);
    const kind = hasCode(error, 'version') ? 'mismatch' : NOT_INSTALLED.test(message) ? 'missing' : 'failed';
    return { status: { kind, message } };
  }
}

async function connection() {
  const attempt = (current ??= open());
  const { status, peer } = await attempt.catch((error) => ({
    status: { kind: 'failed' as const, message: messageOf(error) },
    peer: undefined,
  }));
  if (!peer && current === attempt) current = undefined;
  show(status);
  return { status, peer };
}

/** Connects, unless that is done. */
export const hostStatus = async (): Promise<HostStatus> => (await connection()).status;

export const callHost: Caller<typeof HOST_METHODS> = calling(HOST_METHODS, async (...call) => {
  const { peer } = await connection();
  if (!peer) throw bridgeError('disconnected', 'The native host is not connected. See “Folders and agents”.');
  return peer.send(...call);
});

async function followPermission(): Promise<void> {
  const earlier = await current;
  if (!(await mayUseHost())) earlier?.peer?.close(bridgeError('disconnected', 'The user has disconnected the host.'));
  await hostStatus();
}

export function keepConnected(given: typeof listeners): void {
  listeners = given;
  browser.permissions.onAdded.addListener(followPermission);
  browser.permissions.onRemoved.addListener(followPermission);
  browser.alarms.onAlarm.addListener(({ name }) => name === RETRY_ALARM && hostStatus());
  void hostStatus();
}
