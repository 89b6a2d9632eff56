import { expect, test } from 'vitest';
import { jsonPieces } from '../../../src/engine/corpus/json-pieces.ts';

const recordOf = (count) => ({
  settings: { pages: ['https://kilns.test/[a]'] },
  pages: Array.from({ length: count }, (_, n) => ({ title: `"pages": [${n}] \n`, aliases: n % 2 ? ['a'] : [] })),
  errors: [],
});

test.each([0, 1, 500, 501, 1700])('the pieces for %i pages join to what JSON.stringify gives', (count) => {
  for (const indent of [undefined, 2])
    expect([...jsonPieces(recordOf(count), indent)].join('')).toBe(JSON.stringify(recordOf(count), null, indent));
});

test('no piece holds most of a large corpus', () => {
  const lengths = Array.from(jsonPieces(recordOf(5000)), (piece) => piece.length);
  expect(Math.max(...lengths)).toBeLessThan(JSON.stringify(recordOf(5000)).length / 5);
});
