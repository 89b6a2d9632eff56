// Runs in the page's own JavaScript world before any of its scripts, and only in tabs that Offprint opened.
import { tryOr } from '../../base/try-or.ts';
import type { PageWindow } from '../live-page.ts';
import { ACTIVITY, type Activity, KEEP_STATE, LEAVING, OWN_TAB_KEY, PULSE, SCROLLED, SEAL } from '../signals.ts';
import { replaceObservers } from './observers.ts';
import { logRequests } from './request-log.ts';
import { watchRequests } from './requests.ts';
import { prepareSeal } from './seal.ts';
import { shieldStoredState } from './stored-state.ts';
import { driveTimers } from './timers.ts';

const INSTALLED = Symbol.for(PULSE);

/** Makes a hidden page behave as a visible one, keeps it from bothering the user, and reports what it waits for. */
export function installShim(window: PageWindow): void {
  if (INSTALLED in window) return;
  Object.defineProperty(window, INSTALLED, { value: true });

  Object.defineProperties(window.document, {
    visibilityState: { get: () => 'visible', configurable: true },
    hidden: { get: () => false, configurable: true },
  });
  // Every question is answered with no.
  const nothing = () => null;
  Object.assign(window, { alert: nothing, prompt: nothing, print: nothing, open: nothing, confirm: () => false });

  const timers = driveTimers(window);
  const requestAge = watchRequests(window);
  // After `watchRequests`, so that a request which is held does not count as unfinished.
  const log = logRequests(window);
  const { CustomEvent, JSON } = window;
  window.addEventListener(KEEP_STATE, shieldStoredState(window));
  window.addEventListener(SCROLLED, replaceObservers(window));
  window.addEventListener(PULSE, () => {
    timers.runDue();
    const activity: Activity = { requestAgeMs: requestAge(), timerMs: timers.shortestDelay() };
    window.dispatchEvent(new CustomEvent(ACTIVITY, { detail: JSON.stringify(activity) }));
  });

  // Being first, these listeners can keep the page's own from holding on to the tab.
  let isLeaving = false;
  window.addEventListener(LEAVING, () => (isLeaving = true));
  window.navigation?.addEventListener('navigate', (event) => isLeaving && event.stopImmediatePropagation());
  window.addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true);
  window.addEventListener(SEAL, prepareSeal(window, log), { once: true });
}

/** For a script that the browser runs in every tab of a site, the user's own too. */
export function installShimInOwnTab(window: PageWindow): void {
  // A sandboxed frame has no storage.
  if (tryOr(() => window.sessionStorage.getItem(OWN_TAB_KEY), null)) installShim(window);
}
