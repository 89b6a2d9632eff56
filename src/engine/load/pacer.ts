import pLimit, { type LimitFunction } from 'p-limit';
import type { Clock } from '../base/clock.ts';
import { getOrCreate } from '../base/maps.ts';

class Host {
  closedUntil = 0;
  lastStart = -Infinity;
  crawlDelayMs = 0;
  /** Grows each time the host says "too many requests", and fades as requests succeed. */
  cautionMs = 0;
  slowedAt = -Infinity;
}

const MOST_CAUTION_MS = 2000;
const HEAD_START_MS = 50;

/** Hands out request slots, and keeps to each host's pace. */
export class Pacer {
  private readonly hosts = new Map<string, Host>();
  private readonly busy = new Set<{ url: string }>();
  private readonly slots: LimitFunction;

  constructor(
    private readonly clock: Clock,
    private readonly settings: { concurrency: number; delayMs: number },
  ) {
    this.slots = pLimit(settings.concurrency);
  }

  get active(): string[] {
    return [...this.busy].map((slot) => slot.url);
  }

  get waitingUntil(): number | undefined {
    const until = Math.max(...[...this.hosts.values()].map((host) => host.closedUntil));
    return until > this.clock.now() ? until : undefined;
  }

  setCrawlDelay(url: string, ms: number): void {
    this.hostOf(url).crawlDelayMs = ms;
  }

  /** Ignores a refusal from before the last slowdown, which was caused by the older pace. */
  slowDown(url: string, refusedAt: number): void {
    const host = this.hostOf(url);
    if (refusedAt < host.slowedAt) return;
    host.slowedAt = this.clock.now();
    host.cautionMs = Math.min(MOST_CAUTION_MS, host.cautionMs * 2 + 50);
  }

  closeHost(url: string, ms: number): void {
    const host = this.hostOf(url);
    const now = this.clock.now();
    if (host.closedUntil <= now) this.slowDown(url, now);
    host.closedUntil = Math.max(host.closedUntil, now + ms);
  }

  /** The host gets no other request in the `quietMs` before this one. */
  run<T>(url: string, signal: AbortSignal, quietMs: number, request: () => Promise<T>): Promise<T> {
    const slot = { url };
    const inTurn = async () => {
      await this.awaitTurn(this.hostOf(url), signal, quietMs);
      this.busy.add(slot);
      return request().finally(() => this.busy.delete(slot));
    };
    // The caller gets its reply at once, and the slot rests after that.
    return new Promise((resolve, reject) => {
      void this.slots(async () => {
        await inTurn().then(resolve, reject);
        if (this.settings.delayMs) await this.clock.sleep(this.settings.delayMs, signal).catch(() => undefined);
      });
    });
  }

  private async awaitTurn(host: Host, signal: AbortSignal, quietMs: number): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      const gap = Math.max(host.crawlDelayMs, Math.floor(host.cautionMs));
      const wait = Math.max(host.closedUntil, host.lastStart + gap) - this.clock.now();
      if (wait <= 0) break;
      await this.clock.sleep(wait, signal);
    }
    host.lastStart = this.clock.now();
    host.cautionMs *= 0.95;
    if (!quietMs) return;
    host.lastStart += quietMs + HEAD_START_MS;
    await this.clock.sleep(quietMs, signal);
  }

  private hostOf(url: string): Host {
    return getOrCreate(this.hosts, new URL(url).host, () => new Host());
  }
}
