import pLimit from 'p-limit';
import { FetchError } from '../../../engine/base/errors.ts';
import {
  attempt,
  type Attempt,
  loadedFrom,
  opensAsPage,
  RENDERED_AT_ONCE,
  SCRIPT_REDIRECTS,
  scriptRedirectLoop,
} from '../../../engine/capture/loading.ts';
import { KnownMenus, MENU_TIMEOUT_MS } from '../../../engine/capture/menus/known-menus.ts';
import type { Loaded, Loader, LoadRequest } from '../../../engine/load/loader.ts';
import { isUnderAny } from '../../../engine/url/shared-prefix.ts';
import { clock } from '../../clock.ts';
import { attach, runJob, unreachableError } from './jobs.ts';
import { registerShim } from './own-tabs.ts';
import type { SiteTabs } from './site-tabs.ts';

/** A tab that has nothing to do is closed after this, so that a few samples leave no tab open for a whole crawl. */
const IDLE_MS = 5000;

function isWorthRunning({ status, headers, contentType, bytes }: Loaded): boolean {
  const looksLikeHtml = /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));
  return status === 200 && opensAsPage(headers) && (contentType !== '' || looksLikeHtml);
}

async function visit(tabId: number, { url, confinedTo }: LoadRequest, { signal, timeForPage }: Attempt) {
  await runJob(tabId, 'leave', url, signal);
  for (let redirects = 0; redirects <= SCRIPT_REDIRECTS; redirects++) {
    const place = await attach(tabId, signal);
    if (!(place instanceof URL)) throw unreachableError(place, url);
    const rendered = await runJob(tabId, 'render', { timeoutMs: timeForPage(), confinedTo }, signal);
    if (rendered) return rendered;
  }
  throw scriptRedirectLoop();
}

async function openMenus(tabId: number, keys: string[], { confinedTo }: LoadRequest, limits: Attempt) {
  const found = await runJob(tabId, 'openMenus', { keys, timeoutMs: limits.timeForPage(), confinedTo }, limits.signal);
  if (!found) throw new FetchError('network', 'The page went away while its menu was being opened');
  return found;
}

/**
 * Runs pages in a few reused background tabs. Each address is fetched first, since a tab tells nothing of the
 * response, and would download a file or ask the user for a password.
 */
export function tabRenderLoader(tabs: SiteTabs, fetcher: Loader): Loader & { close(): Promise<void> } {
  const inTurn = pLimit(RENDERED_AT_ONCE);
  const idle = new Map<number, ReturnType<typeof setTimeout>>();
  const shims = new Map<string, ReturnType<typeof registerShim>>();
  const menus = new KnownMenus();

  async function take(url: string, signal: AbortSignal): Promise<number> {
    const { origin } = new URL(url);
    if (!shims.has(origin)) shims.set(origin, registerShim(url));
    await shims.get(origin);
    for (const [id, timer] of idle) {
      idle.delete(id);
      clearTimeout(timer);
      // The user may have closed it, or its page may have moved on.
      const place = await attempt({ clock, timeoutMs: IDLE_MS, signal }, (limits) => attach(id, limits.signal)).catch(
        () => undefined,
      );
      if (place instanceof URL && place.origin === origin) return id;
      await tabs.close(id);
    }
    return tabs.open(url, 'render', signal);
  }

  async function renderIn(tabId: number, request: LoadRequest, fetched: Loaded, signal: AbortSignal): Promise<Loaded> {
    const { timeoutMs } = request;
    const { snapshot, status } = await attempt({ clock, timeoutMs, signal }, (limits) => visit(tabId, request, limits));
    if (status >= 300) return { url: snapshot.url, status, headers: {}, contentType: '', bytes: new Uint8Array() };
    return menus.addTo(loadedFrom(snapshot, fetched, request), request.opensMenus ? snapshot.menuKeys : [], (keys) =>
      attempt({ clock, timeoutMs: MENU_TIMEOUT_MS, signal }, (limits) => openMenus(tabId, keys, request, limits)),
    );
  }

  async function load(request: LoadRequest, signal: AbortSignal): Promise<Loaded> {
    const fetched = await fetcher.load({ ...request, validators: undefined }, signal);
    const hasLeft = request.confinedTo && !isUnderAny(fetched.url, request.confinedTo);
    if (hasLeft || !isWorthRunning(fetched)) return fetched;
    const tabId = await take(request.url, signal);
    const loaded = await renderIn(tabId, request, fetched, signal).catch(async (error) => {
      await tabs.close(tabId);
      if (error instanceof FetchError && error.code === 'timeout') await tabs.closeStuck();
      throw error;
    });
    const timer = setTimeout(() => idle.delete(tabId) && void tabs.close(tabId), IDLE_MS);
    idle.set(tabId, timer);
    return loaded;
  }

  return {
    load: (request, signal) => inTurn(load, request, signal),
    async close() {
      await Promise.allSettled([...shims.values()].map(async (unregister) => (await unregister)()));
    },
  };
}
