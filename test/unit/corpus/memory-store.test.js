import { expect, test } from 'vitest';
import { exerciseStore, STORE_CONTRACT } from '../../support/store-contract.js';
import { memoryStore } from '../support/memory-store.js';

test('the store that unit tests use keeps the contract of the real ones', async () => {
  const store = memoryStore();
  expect(await exerciseStore(async () => store)).toEqual(STORE_CONTRACT);
});
