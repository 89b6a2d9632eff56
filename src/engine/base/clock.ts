export interface Clock {
  now(): number;
  /** Rejects with the signal's reason as soon as it aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

interface Timers<Handle> {
  Date: { now(): number };
  setTimeout(callback: () => void, ms: number): Handle;
  clearTimeout(handle: NoInfer<Handle>): void;
}

/** Browsers take a delay as a 32-bit number, so one outside that range may mean anything. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The clock of a runtime: pass its `globalThis`. */
export function clockOf<Handle>(timers: Timers<Handle>): Clock {
  return {
    now: () => timers.Date.now(),
    sleep: (ms, signal) =>
      new Promise((resolve, reject) => {
        if (signal?.aborted) return reject(signal.reason);
        const abort = () => {
          timers.clearTimeout(timer);
          reject(signal?.reason);
        };
        const timer = timers.setTimeout(
          () => {
            signal?.removeEventListener('abort', abort);
            resolve();
          },
          Math.max(0, Math.min(ms, LONGEST_TIMER_MS)),
        );
        signal?.addEventListener('abort', abort, { once: true });
      }),
  };
}
