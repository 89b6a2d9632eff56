import type { PageWindow } from '../live-page.ts';
import { intercept } from './intercept.ts';
import type { RequestLog } from './request-log.ts';

/** The browser itself then refuses a form, and a request that is made by adding an image or a frame. */
const POLICY = ['form-action', 'img-src', 'media-src', 'frame-src', 'object-src', 'worker-src']
  .map((directive) => `${directive} 'none'`)
  .join('; ');

/**
 * Returns a function that cuts the page off from its server, its workers and the site's other tabs, so that no click
 * can act in the user's name. That lasts as long as the document, since a click may start a timer.
 */
export function prepareSeal(window: PageWindow, log: RequestLog): () => void {
  const { document } = window;
  let isSealed = false;

  // A page may keep its own reference to any of these, so they are replaced before its scripts run.
  function mute<Owner>(owner: Owner | undefined, ...methods: (keyof Owner)[]): void {
    for (const method of methods) intercept(owner, method, (proceed) => (isSealed ? undefined : proceed()));
  }
  mute(window.Navigator.prototype, 'sendBeacon');
  mute(window.WebSocket.prototype, 'send');
  mute(window.BroadcastChannel.prototype, 'postMessage');
  mute(window.Worker.prototype, 'postMessage');
  mute(window.ServiceWorker?.prototype, 'postMessage');
  mute(window.History.prototype, 'back', 'forward', 'go');
  mute(window.HTMLFormElement.prototype, 'submit');
  mute(window, 'close');
  for (const method of ['pushState', 'replaceState'] as const) {
    intercept(window.History.prototype, method, (proceed, _, [, , url]) =>
      isSealed ? void (url && log.noteRoute(`${url}`)) : proceed(),
    );
  }
  // The click on a link that is not in the document passes no listener of ours.
  intercept(window.HTMLElement.prototype, 'click', (proceed, element) =>
    isSealed && !element.isConnected ? undefined : proceed(),
  );

  function refuse(event: Event): void {
    if (!isSealed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  window.addEventListener('submit', refuse, true);
  window.navigation?.addEventListener('navigate', (event) => {
    if (isSealed && event.destination.sameDocument) log.noteRoute(event.destination.url);
    refuse(event);
  });
  // A link that opens another tab is no navigation of this one.
  window.addEventListener(
    'click',
    (event) => isSealed && event.composedPath().some((one) => (one as Element).matches?.('a[target]')) && refuse(event),
    true,
  );

  return () => {
    isSealed = true;
    log.seal();
    const policy = { httpEquiv: 'Content-Security-Policy', content: POLICY };
    document.head?.append(Object.assign(document.createElement('meta'), policy));
  };
}
