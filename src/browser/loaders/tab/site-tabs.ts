import { FetchError } from '../../../engine/base/errors.ts';
import { attempt } from '../../../engine/capture/loading.ts';
import { clock } from '../../clock.ts';
import { answers, attach, runJob, type Unreachable, unreachableError } from './jobs.ts';
import { closeOwnTab, openOwnTab } from './own-tabs.ts';

const DOOR_MS = 10_000;

type Use = 'fetch' | 'render';
type Unusable = Unreachable | 'forbids-fetch';

async function outcomeOfError(id: number, door: string, use: Use, signal: AbortSignal): Promise<Unusable | undefined> {
  const place = await attach(id, signal);
  if (!(place instanceof URL)) return place;
  if (place.origin !== new URL(door).origin) return 'elsewhere';
  return use === 'fetch' && (await runJob(id, 'mayFetch', null, signal)) === false ? 'forbids-fetch' : undefined;
}

/** Opens background tabs on a site for one crawl, and closes whatever is left of them at its end. */
export function siteTabs(cookieStoreId: string | undefined) {
  const ids = new Set<number>();
  const doors = new Map<string, string>();
  const ended = new AbortController();

  async function close(id: number): Promise<void> {
    if (ids.delete(id)) await closeOwnTab(id);
  }

  /** Resolves to the tab's id if `door` leaves it on its origin. */
  async function enter(door: string, use: Use, signal: AbortSignal): Promise<number | Unusable> {
    signal.throwIfAborted();
    const id = await openOwnTab(door, cookieStoreId);
    ids.add(id);
    try {
      const fault = await attempt({ clock, timeoutMs: DOOR_MS, signal }, (limits) =>
        outcomeOfError(id, door, use, limits.signal),
      );
      if (fault) await close(id);
      return fault ?? id;
    } catch (error) {
      await close(id);
      if (error instanceof FetchError && error.code === 'timeout') return 'error-page';
      throw error;
    }
  }

  return {
    /** Opens a tab on some document of the origin of `url`; robots.txt first, since it has no scripts. */
    async open(url: string, use: Use, signal?: AbortSignal): Promise<number> {
      const { origin } = new URL(url);
      const failures = new Set<Unusable>();
      for (const door of new Set([doors.get(origin) ?? `${origin}/robots.txt`, url, `${origin}/`])) {
        const outcome = await enter(door, use, AbortSignal.any([ended.signal, signal ?? ended.signal]));
        if (typeof outcome === 'number') {
          doors.set(origin, door);
          return outcome;
        }
        failures.add(outcome);
      }
      if (failures.has('forbids-fetch'))
        throw new FetchError('refused', `The content security policy of ${origin} forbids requests from its tabs`);
      throw unreachableError(failures.has('elsewhere') ? 'elsewhere' : 'error-page', url);
    },
    close,
    /** Tabs of one site may share a process, which a page in an endless loop holds until they are all closed. */
    async closeStuck(): Promise<void> {
      await Promise.all([...ids].map(async (id) => (await answers(id)) || close(id)));
    },
    async closeAll(): Promise<void> {
      ended.abort();
      await Promise.all([...ids].map(close));
    },
  };
}

export type SiteTabs = ReturnType<typeof siteTabs>;
