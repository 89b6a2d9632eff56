import { hasFetchCode } from '../../../engine/base/errors.ts';
import type { Loader } from '../../../engine/load/loader.ts';

const MAY_NEED_LOGIN = [401, 403, 404];

/**
 * Spares a tab for the request that precedes rendering. Only a site that turns the background away, as one with
 * partitioned cookies does, is asked from its own tab.
 */
export function backgroundFirst(inBackground: Loader, inTab: Loader): Loader {
  return {
    async load(request, signal) {
      const reply = await inBackground
        .load(request, signal)
        .catch((error) => (hasFetchCode(error, 'hidden-redirect') ? undefined : Promise.reject(error)));
      const isServed = reply && reply.url === request.url.split('#')[0] && !MAY_NEED_LOGIN.includes(reply.status);
      return isServed ? reply : inTab.load(request, signal);
    },
  };
}
