// Chrome cannot be made to deliver a grant late, so its refusal is played here.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { inTab } from '../../../src/browser/page/inject.ts';

const browser = vi.hoisted(() => ({ scripting: {}, tabs: {} }));
vi.mock('webextension-polyfill', () => ({ default: browser }));
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const NOT_YET = 'Cannot access contents of the page. Extension manifest must request permission to access the host.';

async function read(url, refusal, times) {
  let refusals = 0;
  browser.tabs.get = async () => ({ url });
  browser.scripting.executeScript = async () => {
    if (refusals === times) return [{ result: { value: { name: 'the page' } } }];
    refusals++;
    throw new Error(refusal);
  };
  const outcome = inTab({ id: 1, url }, async () => undefined)
    .readPage({})
    .then(
      ({ name }) => name,
      ({ code }) => code,
    );
  await vi.runAllTimersAsync();
  return [await outcome, refusals];
}

test('a tab that learns of its grant late is still read', async () => {
  expect(await read('https://site.test/', NOT_YET, 3)).toEqual(['the page', 3]);
});

test('a grant that never arrives ends as an unreadable page', async () => {
  expect((await read('https://site.test/', NOT_YET, Infinity))[0]).toBe('unreadable');
});

test.each([
  ['was not granted', undefined, NOT_YET],
  ['the browser protects', 'https://store.test/', 'The extensions gallery cannot be scripted.'],
])('a tab that %s is not tried again', async (_name, url, refusal) => {
  expect(await read(url, refusal, Infinity)).toEqual(['unreadable', 1]);
});
