import { hasFetchCode } from '../../../engine/base/errors.ts';
import type { Loaded, Loader, LoadRequest } from '../../../engine/load/loader.ts';

const MAY_NEED_LOGIN = [401, 403, 404];

const serves = ({ url, status }: Loaded, request: LoadRequest): boolean =>
  url === request.url.split('#')[0] && !MAY_NEED_LOGIN.includes(status);

/**
 * Spares a tab for the request that precedes rendering. Only a site that turns the background away, as one with
 * partitioned cookies does, is asked from its own tab.
 */
export function backgroundFirst(inBackground: Loader, inTab: Loader): Loader {
  const needsTab = new Set<string>();
  return {
    async load(request, signal) {
      const { origin } = new URL(request.url);
      if (needsTab.has(origin)) return inTab.load(request, signal);
      const reply = await inBackground
        .load(request, signal)
        .catch((error) => (hasFetchCode(error, 'hidden-redirect') ? undefined : Promise.reject(error)));
      if (reply && serves(reply, request)) return reply;
      const fromTab = await inTab.load(request, signal);
      if (serves(fromTab, request)) needsTab.add(origin);
      return fromTab;
    },
  };
}
