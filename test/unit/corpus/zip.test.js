import { expect, test } from 'vitest';
import { unzip } from '../../../scripts/controls.js';
import { zipFiles } from '../../../src/engine/corpus/files/zip.ts';

const contents = (parts) => Promise.all(parts.map(async (part) => unzip(await part.arrayBuffer())));

test('files that span several batches come back whole, in order, under one folder', async () => {
  const files = ['a.md', 'ü/日本.md', 'c.md'].map((path, index) => ({
    path,
    bytes: Buffer.alloc(3 * 2 ** 20, 65 + index),
  }));
  const [zip, ...others] = await contents(await zipFiles('docs', files));
  expect(others).toEqual([]);
  expect([...zip.keys()]).toEqual(['docs/a.md', 'docs/ü/日本.md', 'docs/c.md']);
  for (const { path, bytes } of files) expect(zip.get(`docs/${path}`).equals(bytes)).toBe(true);
});

test.each([
  [{ entries: 2, bytes: Infinity }, [2, 2, 1]],
  [{ entries: 5, bytes: Infinity }, [5]],
  [{ entries: 99, bytes: 12 }, [3, 2]],
])('the limits %o give parts of %o files', async (limits, sizes) => {
  const files = [1, 2, 3, 4, 5].map((n) => ({ path: `${n}.md`, bytes: Buffer.from('text') }));
  expect((await contents(await zipFiles('docs', files, limits))).map((zip) => zip.size)).toEqual(sizes);
});
