import { expect, test } from 'vitest';
import { unstatedLimits } from '../../../src/engine/load/unstated-limit.ts';

function site() {
  const slowed = [];
  const triesFor = unstatedLimits({ slowDown: (url) => slowed.push(url) }, { now: () => 0 });
  /** The silence before each try of a page that gets these replies. */
  const silences = (...statuses) => {
    const tries = triesFor('https://site.test/page');
    return statuses.map((status) => {
      const quietMs = tries.quietMs();
      tries.note(status);
      return quietMs;
    });
  };
  return { slowed, silences };
}

test.each([
  ['one passing 503', [503, 200], 0],
  ['a page that stays broken', [503, 503, 503, 503], 0],
  ['other faults', [502, 500, 200], 0],
  ['a page that loads after a silence', [503, 503, 200], 1],
])('after %s (%j) the crawl slows %i times', (_name, statuses, slowings) => {
  const { slowed, silences } = site();
  silences(...statuses);
  expect(slowed).toHaveLength(slowings);
});

test('a host that silence did not help gets none until it answers again', () => {
  const { silences } = site();
  expect(silences(503, 503, 503, 503)).toEqual([0, 0, 250, 1000]);
  expect(silences(503, 503, 503, 503)).toEqual([0, 0, 0, 0]);
  silences(200);
  expect(silences(503, 503, 200)).toEqual([0, 0, 250]);
});
