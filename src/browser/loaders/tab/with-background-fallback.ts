import { FetchError } from '../../../engine/base/errors.ts';
import type { Loaded, Loader } from '../../../engine/load/loader.ts';
import { clock } from '../../clock.ts';

const SUSPICIOUS_MS = 2000;
const PROMPTING_SCHEME = /\b(basic|digest|ntlm|negotiate)\b/i;

/**
 * Lets the background stand in where a tab cannot fetch. One case is a site that forbids it. The other is HTTP
 * authentication, which a tab answers with a prompt that nobody sees: so the first time that a site is slow, the
 * background asks too, where the same reply comes back as a plain 401.
 */
export function withBackgroundFallback(inTab: Loader, inBackground: Loader): Loader {
  const justSlow = new Set<string>();
  return {
    async load(request, signal) {
      const { origin } = new URL(request.url);
      const over = new AbortController();
      const either = AbortSignal.any([signal, over.signal]);
      const loading = inTab.load(request, either).catch((error) => {
        if (error instanceof FetchError && error.code === 'refused') return inBackground.load(request, either);
        throw error;
      });

      async function challenge(): Promise<Loaded> {
        await clock.sleep(SUSPICIOUS_MS, either);
        if (justSlow.has(origin)) return loading;
        const reply = await inBackground.load(request, either);
        if (reply.status === 401 && PROMPTING_SCHEME.test(reply.headers['www-authenticate'] ?? '')) return reply;
        justSlow.add(origin);
        return loading;
      }

      return Promise.race([loading, challenge().catch(() => loading)]).finally(() => over.abort());
    },
  };
}
