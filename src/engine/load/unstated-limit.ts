import type { Clock } from '../base/clock.ts';
import type { Pacer } from './pacer.ts';

/** By the number of 503s that a page has had. */
const SILENCES_MS = [0, 0, 250, 1000];

interface Tries {
  /** How long to leave the host alone before the next try. */
  quietMs(): number;
  note(status: number): void;
}

/**
 * A 503 without Retry-After may be a broken page, an outage, or a rate limit such as nginx's. Only a limit yields to
 * silence, so a page's last tries follow one, and the crawl slows down only if the page then loads.
 */
export function unstatedLimits(pacer: Pacer, clock: Clock): (url: string) => Tries {
  const hostsDown = new Set<string>();
  return (url) => {
    const { host } = new URL(url);
    const refusals: number[] = [];
    return {
      quietMs: () => (hostsDown.has(host) ? 0 : (SILENCES_MS[refusals.length] ?? 0)),
      note(status) {
        if (status === 503) {
          if (refusals.push(clock.now()) === SILENCES_MS.length) hostsDown.add(host);
          return;
        }
        hostsDown.delete(host);
        if (status < 400 && SILENCES_MS[refusals.length]) pacer.slowDown(url, refusals[0]!);
      },
    };
  };
}
