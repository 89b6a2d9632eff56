// Pages as the API reference of a dependency has them.
import { expect, test } from 'vitest';
import { findSection } from '../../../src/engine/search/section.ts';
import { searchable } from '../../support/search-index.js';

const entry = (name, text = 'Does it.', level = '##') =>
  `${level} \`${name}\`\n\n\`\`\`ts\ndeclare ${name}\n\`\`\`\n\n${text}\n\n`;
const NAMES = ['Kiln', 'kiln', '$Kiln', 'Kiln.$', 'Kiln.$$', 'Kiln.$load', 'Kiln.$$load', 'Kiln.load'];
const MAIN = `# \`kiln\`: API\n\n${NAMES.map((name) => entry(name, undefined, name.includes('.') ? '###' : '##')).join('')}`;

const { hits, paths } = await searchable({
  '_api/kiln/a.md': MAIN,
  '_api/kiln/g.md': `# \`kiln\`: \`glaze\` to \`grog\`\n\n${entry('glaze', `Coats a pot. ${'It takes a while. '.repeat(20)}`)}`,
  '_api/kiln/mini/g.md': `# \`kiln/mini\`: API\n\n${entry('glaze', 'A glaze, glaze.')}`,
  'README.md': '# Usage\n\n```js\nk.glaze(pot)\n```\n\nSee `useStdout`.\n',
});

test.each(NAMES)('%s is told from the names that differ in case or by a dollar sign', (name) => {
  const [{ line, heading }] = hits(name);
  expect(heading.split(' > ').at(-1)).toBe(name);
  expect(findSection(MAIN, name, line).line).toBe(line);
});

test('an anchor is a slug, also where a heading is spelled like it', () => {
  expect(findSection(MAIN, '#kiln').text).toMatch(/^## `Kiln`/);
});

test("the package's own export comes before a submodule's, and before the examples that call it through an alias", () => {
  expect(hits('glaze')[0]).toMatchObject({ path: '_api/kiln/g.md', line: 3 });
  expect(paths('k.glaze').slice(0, 2)).toEqual(['_api/kiln/g.md', 'README.md']);
});

test('a heading with no text of its own does not come before the entry that it names', () => {
  expect(hits('glaze grog coats')[0].line).toBe(3);
});

test('a name is not completed from its stem', () => {
  expect([paths('useState'), paths('useStd')]).toEqual([[], ['README.md']]);
});
