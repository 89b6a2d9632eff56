import type { Clock } from '../base/clock.ts';
import type { Pacer } from './pacer.ts';

/** The pause before a page's next try, by the number of 503s that it has had. */
const PAUSES_MS = [0, 0, 250, 1000];

interface Tries {
  /** How long to leave the host alone before the next try. */
  quietMs(): number;
  note(status: number): void;
}

/**
 * A 503 without Retry-After may be a broken page, an outage, or a rate limit such as nginx's. Before its last two
 * retries of a page, the crawl pauses all requests to the host. If the page then loads, it was a limit, and the crawl slows.
 */
export function unstatedLimits(pacer: Pacer, clock: Clock): (url: string) => Tries {
  const hostsDown = new Set<string>();
  return (url) => {
    const { host } = new URL(url);
    const refusals: number[] = [];
    return {
      quietMs: () => (hostsDown.has(host) ? 0 : (PAUSES_MS[refusals.length] ?? 0)),
      note(status) {
        if (status === 503) {
          if (refusals.push(clock.now()) === PAUSES_MS.length) hostsDown.add(host);
          return;
        }
        hostsDown.delete(host);
        if (status < 400 && PAUSES_MS[refusals.length]) pacer.slowDown(url, refusals[0]!);
      },
    };
  };
}
