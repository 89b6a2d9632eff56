import type { LivePage, PageWindow } from './live-page.ts';
import { windowsOf } from './settle.ts';
import { LOG, type LoggedRequest, READ_LOG, RELEASE } from './signals.ts';

/** Sends a signal to the shim in the page and in each of its readable frames. */
export function tellShims(page: LivePage, signal: string): void {
  for (const window of windowsOf(page.window)) window.dispatchEvent(new page.window.Event(signal));
}

/** What a window has asked for, without the first `from` requests. Undefined where it runs without the shim. */
export function requestLogOf(window: PageWindow, from = 0): LoggedRequest[] | undefined {
  let log: LoggedRequest[] | undefined;
  const receive = (event: Event) => (log = JSON.parse((event as CustomEvent<string>).detail) as LoggedRequest[]);
  window.addEventListener(LOG, receive);
  window.dispatchEvent(new CustomEvent(READ_LOG, { detail: `${from}` }));
  window.removeEventListener(LOG, receive);
  return log;
}

/** Lets a held request go. The shim lets only one that reads. */
export const release = (window: PageWindow, place: number): void =>
  void window.dispatchEvent(new CustomEvent(RELEASE, { detail: `${place}` }));
