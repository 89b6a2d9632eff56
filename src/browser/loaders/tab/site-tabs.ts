import { FetchError } from '../../../engine/base/errors.ts';
import { attempt } from '../../../engine/capture/loading.ts';
import { clock } from '../../clock.ts';
import { answers, attach, runJob, type Unreachable, unreachableError } from './jobs.ts';
import { closeOwnTab, openOwnTab, steerOwnTab } from './own-tabs.ts';

const DOOR_MS = 10_000;

type Use = 'fetch' | 'render';
type Unusable = Unreachable | 'forbids-fetch';

async function outcomeOfError(id: number, door: string, use: Use, signal: AbortSignal): Promise<Unusable | undefined> {
  const place = await attach(id, signal);
  if (!(place instanceof URL)) return place;
  if (place.origin !== new URL(door).origin) return 'elsewhere';
  await runJob(id, 'explain', null, signal);
  return use === 'fetch' && (await runJob(id, 'mayFetch', null, signal)) === false ? 'forbids-fetch' : undefined;
}

/** Opens background tabs on a site for one crawl, and closes whatever is left of them at its end. */
export function siteTabs(cookieStoreId: string | undefined, onTabs?: (open: number) => void) {
  const ids = new Set<number>();
  const doors = new Map<string, string>();
  const ended = new AbortController();

  async function close(id: number): Promise<void> {
    if (!ids.delete(id)) return;
    onTabs?.(ids.size);
    await closeOwnTab(id);
  }

  /** `spare` is a tab of this crawl that shows the browser's error page. */
  async function tabAt(door: string, spare: number | undefined): Promise<number> {
    if (spare !== undefined && (await steerOwnTab(spare, door))) return spare;
    const id = await openOwnTab(door, cookieStoreId);
    ids.add(id);
    onTabs?.(ids.size);
    return id;
  }

  /** Resolves to nothing if `door` leaves the tab on its origin. Only a tab that is of further use stays open. */
  async function enter(id: number, door: string, use: Use, signal: AbortSignal): Promise<Unusable | undefined> {
    try {
      const error = await attempt({ clock, timeoutMs: DOOR_MS, signal }, (limits) =>
        outcomeOfError(id, door, use, limits.signal),
      );
      if (error && error !== 'error-page') await close(id);
      return error;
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
      const either = AbortSignal.any([ended.signal, signal ?? ended.signal]);
      let spare: number | undefined;
      try {
        for (const door of new Set([doors.get(origin) ?? `${origin}/robots.txt`, url, `${origin}/`])) {
          either.throwIfAborted();
          const id = await tabAt(door, spare);
          const error = await enter(id, door, use, either);
          spare = error && ids.has(id) ? id : undefined;
          if (!error) {
            doors.set(origin, door);
            return id;
          }
          failures.add(error);
        }
      } finally {
        if (spare !== undefined) await close(spare);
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
