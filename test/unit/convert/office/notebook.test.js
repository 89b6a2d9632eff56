import { expect, test } from 'vitest';
import { codeCell, ipynb, markdownCell } from '../../../support/office.js';
import { bodyOf, convert } from './body.js';

const stream = (text) => ({ output_type: 'stream', name: 'stdout', text });
const shown = (data) => ({ output_type: 'display_data', data });
const outputOf = async (...outputs) => (await bodyOf(ipynb([codeCell('go()', ...outputs)]))).split('Output:\n\n')[1];

test("code has the kernel's language, or the one that its cell names", async () => {
  const cells = [
    markdownCell(['# Cones\n', 'See [this](b.ipynb).']),
    codeCell(['x <- 1\n', '```']),
    codeCell('%%bash\nls'),
    codeCell(''),
  ];
  expect(await convert(ipynb(cells, { kernelspec: { language: 'R' } }))).toMatchObject({
    title: 'Cones',
    markdown:
      '# Cones\nSee [this](https://kiln.test/b.ipynb).\n\n````r\nx <- 1\n```\n````\n\n```bash\n%%bash\nls\n```\n',
  });
});

test.each([
  ['```\nopen', '\n```'],
  ['<!-- open', '\n-->'],
])('what a cell leaves open ends with it: %s', async (source, ending) => {
  expect(await bodyOf(ipynb([markdownCell(source), markdownCell('Next')]))).toBe(`${source}${ending}\n\nNext`);
});

test('stored pictures give way to their descriptions', async () => {
  const source = '![Kiln](attachment:a.png) <img src="data:image/png;base64,AAAA"> `![a](attachment:b)`';
  expect(await bodyOf(ipynb([markdownCell(source)]))).toBe('[Picture: Kiln] [Picture] `![a](attachment:b)`');
});

test.each([
  [[stream('1%\r'), stream('\x1b[32m100%\x1b[0m\n')], '```text\n100%\n```'],
  [[{ output_type: 'error', ename: 'KeyError', evalue: 'cone' }], '```text\nKeyError: cone\n```'],
  [[shown({ 'image/png': 'AAAA', 'text/plain': '<Figure size 640x480>' })], '[Picture]'],
  [
    [shown({ 'text/html': '<table><tr><th>a<th>b<tr><td>1<td>2</table>', 'text/plain': 'a b' })],
    '| a | b |\n| --- | --- |\n| 1 | 2 |',
  ],
  [[stream('a\n'.repeat(100))], `\`\`\`text\n${'a\n'.repeat(40)}\`\`\`\n\n[Output cut: 120 more characters]`],
])('an output reads as it is shown (%#)', async (outputs, expected) => {
  expect(await outputOf(...outputs)).toBe(expected);
});

test('version 3 is read too', async () => {
  const cells = [
    { cell_type: 'heading', level: 2, source: 'Old' },
    { cell_type: 'code', language: 'python', input: '1', outputs: [{ output_type: 'pyout', text: ['1'] }] },
  ];
  expect(await bodyOf(Buffer.from(JSON.stringify({ nbformat: 3, worksheets: [{ cells }] })))).toBe(
    '## Old\n\n```python\n1\n```\n\nOutput:\n\n```text\n1\n```',
  );
});

test('other JSON, and a page that shows a notebook, are left to their own formats', async () => {
  expect((await convert(Buffer.from('{"nbformat": 4}'), 'a.json')).strategy).toBe('verbatim');
  expect((await convert(Buffer.from('<!doctype html><h1>Viewer</h1><p>Text'), 'a.ipynb', 'text/html')).title).toBe(
    'Viewer',
  );
});
