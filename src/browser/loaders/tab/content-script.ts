// The content script of a tab that Offprint opened.
import browser, { type Runtime } from 'webextension-polyfill';
import { type Clock, clockOf } from '../../../engine/base/clock.ts';
import { packError } from '../../../engine/base/errors.ts';
import { openMenus, renderPage } from '../../../engine/capture/index.ts';
import { LEAVING, OWN_TAB_KEY } from '../../../engine/capture/signals.ts';
import { httpLoader } from '../../../engine/load/http-loader.ts';
import { clock } from '../../clock.ts';
import { fetchWithLogin } from '../fetch-with-login.ts';
import { toBase64 } from './base64.ts';
import { type Answer, type Job, PORT_NAME, TICK } from './protocol.ts';
import { shadowRootOf } from './shadow-roots.ts';

const loader = httpLoader({ fetch: fetchWithLogin, clock, redirects: 'hidden' });

/** A clock whose timers fire on the background's ticks. */
function tickingClock(port: Runtime.Port): Clock {
  const timers = new Set<{ due: number; callback(): void }>();
  port.onMessage.addListener(() => {
    for (const timer of [...timers]) if (timer.due <= Date.now() && timers.delete(timer)) timer.callback();
  });
  return clockOf({
    Date,
    setTimeout(callback, ms) {
      const timer = { due: Date.now() + ms, callback };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => void timers.delete(timer),
  });
}

/** The mark lasts as long as the tab. By it the shim knows where to act, and stray tabs are found after a crash. */
function markTab(): void {
  try {
    sessionStorage.setItem(OWN_TAB_KEY, '1');
  } catch {
    // The user has blocked this site's storage. Pages then run without the shim.
  }
}

/** Tells the user what the tab is. A page that is still to be read must keep its own title. */
function explain(): null {
  document.title = 'Offprint is reading this site. This tab closes by itself.';
  return null;
}

function leave(url: string): void {
  markTab();
  window.dispatchEvent(new Event(LEAVING));
  // Another route of the same document would keep the old route's content until the new one arrives.
  if (url.split('#')[0] !== location.href.split('#')[0]) return location.replace(url);
  history.replaceState(null, '', url);
  location.reload();
}

async function run(job: Job, port: Runtime.Port, signal: AbortSignal): Promise<unknown> {
  switch (job.name) {
    case 'fetch': {
      const { bytes, ...reply } = await loader.load(job.input, signal);
      return { ...reply, base64: toBase64(bytes) };
    }
    case 'mayFetch':
      return fetch(location.href, { cache: 'force-cache', redirect: 'manual', signal }).then(
        () => true,
        () => false,
      );
    case 'explain':
      return explain();
    case 'leave':
      return new Promise(() => leave(job.input));
    case 'render': {
      const snapshot = await renderPage(window, { shadowRootOf, clock: tickingClock(port), ...job.input });
      const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      explain();
      return { snapshot, status: navigation?.responseStatus || 200 };
    }
    case 'openMenus':
      return openMenus(window, job.input.keys, { shadowRootOf, clock: tickingClock(port), ...job.input });
  }
}

function serve(port: Runtime.Port): void {
  if (port.name !== PORT_NAME) return;
  const closed = new AbortController();
  port.onDisconnect.addListener(() => closed.abort());
  // Firefox leaves the port of a document that is gone open for seconds.
  addEventListener('pagehide', () => port.disconnect(), { capture: true, signal: closed.signal });
  port.onMessage.addListener(async (message) => {
    if (message === TICK) return;
    const answer: Answer = await run(message as Job, port, closed.signal).then(
      (output) => ({ output }),
      (error) => ({ error: packError(error) }),
    );
    if (!closed.signal.aborted) port.postMessage(answer);
  });
}

/** May be injected more than once into a document. */
export function serveBackground(): void {
  const world = globalThis as { [PORT_NAME]?: true };
  if (world[PORT_NAME]) return;
  world[PORT_NAME] = true;
  markTab();
  browser.runtime.onConnect.addListener(serve);
}
