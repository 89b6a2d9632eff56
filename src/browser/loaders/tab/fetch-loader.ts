import { FetchError } from '../../../engine/base/errors.ts';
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

  async function load({ mayFollow, ...request }: LoadRequest, signal: AbortSignal, isRetry = false): Promise<Loaded> {
    signal.throwIfAborted();
    const { origin } = new URL(request.url);
    const opening = byOrigin.get(origin) ?? tabs.open(request.url, 'fetch');
    byOrigin.set(origin, opening);
    // A refusal will stand, and any other fault may pass.
    opening.catch((error: FetchError) => error.code === 'refused' || forget(origin, opening));
    const tabId = await attempt({ clock, timeoutMs: Infinity, signal }, () => opening);

    const discard = () => (forget(origin, opening), tabs.close(tabId));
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
