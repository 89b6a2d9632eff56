import { expect, test } from 'vitest';
import { WholeRendering } from '../../../src/engine/read/whole-rendering.ts';

const NAMES = ['clay', 'glaze', 'kiln', 'wheel', 'slip', 'cone'];

/** How often each page is loaded, when the request that `failingOn` gives for it always fails. */
async function loadsWith(failingOn) {
  const rendering = new WholeRendering();
  const loads = NAMES.map(() => 0);
  for (const [at, name] of NAMES.entries()) {
    const failed = [failingOn(name) ?? []]
      .flat()
      .map((path) => ({ url: `https://a.test${path}`, status: 500, kind: 'read' }));
    const ownRequests = { failed, broughtText: [`https://a.test/api/${name}/1`] };
    await rendering.load(async () => (loads[at]++, { url: `https://a.test/docs/${name}`, ownRequests }));
  }
  return loads;
}

test('a request that fails on every page costs one further load in all', async () => {
  expect(await loadsWith((name) => `/track?page=${name}&at=${Math.random()}`)).toEqual([2, 1, 1, 1, 1, 1]);
});

test("one with each page's title in its path costs a few", async () => {
  expect(await loadsWith((name) => `/seen/About-${name}`)).toEqual([2, 2, 2, 1, 1, 1]);
});

test('one whose like brings text is tried three times on each page', async () => {
  expect(await loadsWith((name) => (name.length === 4 ? `/api/${name}/2` : undefined))).toEqual([3, 1, 3, 1, 3, 3]);
});
