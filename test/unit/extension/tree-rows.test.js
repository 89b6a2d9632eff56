import { expect, test } from 'vitest';
import { buildTree, visibleRows } from '../../../src/ui/reader/tree-rows.ts';

const PAGES = ['index.md', 'z/b.md', 'a.md', 'z/deep/c.md', 'z.md'].map((outputPath) => ({ outputPath, title: '' }));
const outline = (isOpen) => visibleRows(buildTree(PAGES), isOpen).map(({ level, label }) => `${level} ${label}`);

test('a folder stands where its first page does, beside a page of the same name', () => {
  expect(outline(() => true)).toEqual(['1 index.md', '1 z', '2 b.md', '2 deep', '3 c.md', '1 a.md', '1 z.md']);
});

test('a closed folder hides all that is below it', () => {
  expect(outline((folder) => folder === 'z/deep/')).toEqual(['1 index.md', '1 z', '1 a.md', '1 z.md']);
});
