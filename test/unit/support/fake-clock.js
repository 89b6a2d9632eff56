import { clockOf } from '../../../src/engine/base/clock.ts';

/** A clock that jumps to its next timer whenever the event loop comes round, so that a long wait takes no time. */
export function fakeClock() {
  let now = Date.parse('2026-03-01T12:00:00Z');
  const timers = new Set();
  let turn;
  function fireNext() {
    const [next] = [...timers].sort((a, b) => a.at - b.at);
    turn = next && setTimeout(fireNext);
    if (!timers.delete(next)) return;
    now = Math.max(now, next.at);
    next.callback();
  }
  const clock = clockOf({
    Date: { now: () => now },
    setTimeout(callback, ms) {
      const timer = { callback, at: now + ms };
      timers.add(timer);
      turn ??= setTimeout(fireNext);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
  });
  return { ...clock, skip: (ms) => (now += ms) };
}
