import { FetchError, hasFetchCode } from '../../../engine/base/errors.ts';
import { attempt } from '../../../engine/capture/loading.ts';
import type { Loaded, Loader, LoadRequest } from '../../../engine/load/loader.ts';
import { clock } from '../../clock.ts';
import { fromBase64 } from './base64.ts';
import { answers, runJob, tabClosed } from './jobs.ts';
import type { SiteTabs } from './site-tabs.ts';

/** Fetches from one tab of each origin, which sends every cookie that the user's own tabs would. */
export function tabFetchLoader(tabs: SiteTabs): Loader {
  const byOrigin = new Map<string, Promise<number>>();

  function forget(origin: string, opening: Promise<number>): void {
    if (byOrigin.get(origin) === opening) byOrigin.delete(origin);
  }

  async function tabFor(url: string, signal: AbortSignal): Promise<{ tabId: number; discard(): Promise<void> }> {
    signal.throwIfAborted();
    const { origin } = new URL(url);
    const shared = byOrigin.get(origin);
    const opening = shared ?? tabs.open(url, 'fetch');
    byOrigin.set(origin, opening);
    // A refusal will stand, and any other fault may pass.
    opening.catch((error: FetchError) => error.code === 'refused' || forget(origin, opening));
    try {
      const tabId = await attempt({ clock, timeoutMs: Infinity, signal }, () => opening);
      return { tabId, discard: () => (forget(origin, opening), tabs.close(tabId)) };
    } catch (error) {
      // It was another page's address that led off the site.
      if (shared && hasFetchCode(error, 'hidden-redirect')) return tabFor(url, signal);
      throw error;
    }
  }

  async function load({ mayFollow, ...request }: LoadRequest, signal: AbortSignal, isRetry = false): Promise<Loaded> {
    const { tabId, discard } = await tabFor(request.url, signal);
    const reply = await attempt({ clock, timeoutMs: request.timeoutMs, signal }, (limits) =>
      runJob(tabId, 'fetch', request, limits.signal),
    ).catch(async (error) => {
      if (error instanceof FetchError && error.code === 'timeout' && !(await answers(tabId))) await discard();
      throw error;
    });
    if (reply) {
      const { base64, ...rest } = reply;
      return { ...rest, bytes: fromBase64(base64) };
    }
    await discard();
    if (isRetry) throw tabClosed();
    return load(request, signal, true);
  }

  return { load: (request, signal) => load(request, signal) };
}
