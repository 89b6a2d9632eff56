// What becomes of a page that a person or a formatter has changed.
import fs from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { crawl, update } from '../../../dist/index.js';
import { jsonIn, offprint, pagesIn, scratchFolder, writeFiles } from '../../support/command.js';
import { doc, serveSite } from '../../support/site.js';

const page = (name, more = '') =>
  `# On ${name}\n\n* Fire *slowly*.\n* See [c](c.md).\n\n\`\`\`js\nfire('${name}', t => {return t<900})\n\`\`\`\n${more}`;

async function mirror() {
  const source = writeFiles(scratchFolder(), { 'index.md': page('index'), 'a.md': page('a'), 'b.md': page('b') });
  const output = join(scratchFolder(), 'docs');
  await crawl({ url: source, source: 'folder', output });
  const edit = (path) => fs.appendFileSync(join(output, path), '\nMy note.\n');
  async function reformat() {
    for (const [path, text] of Object.entries(pagesIn(output)))
      writeFiles(output, { [path]: await format(text, { parser: 'markdown' }) });
  }
  const notices = async (options) => (await update({ output, ...options })).notices.join('\n');
  return { source, output, edit, reformat, notices };
}

test.each([
  ['here', () => {}],
  ['without the cache', (output) => fs.rmSync(join(output, '.offprint/blobs'), { recursive: true })],
  [
    'with an older manifest',
    (output) =>
      writeFiles(output, {
        '_manifest.json': JSON.stringify(jsonIn(output), (key, value) =>
          key === 'unformattedSha256' ? undefined : value,
        ),
      }),
  ],
])('of pages that Prettier has rewritten, only the edited one is set aside: %s', async (_name, prepare) => {
  const { source, output, edit, reformat, notices } = await mirror();
  const before = pagesIn(output);
  edit('b.md');
  await reformat();
  expect(pagesIn(output)['index.md']).not.toBe(before['index.md']);
  prepare(output);
  writeFiles(source, { 'a.md': page('a', '\nCool it.\n'), 'b.md': page('b', '\nCool it.\n') });
  expect(await notices()).toMatch(/^b\.md changed in its source.*\nReplaced 2 files that had only been reformatted/);
  expect(pagesIn(output)).toEqual({
    'a.md': expect.stringContaining('Cool it.'),
    'b.edited.md': expect.stringContaining('My note.'),
    'b.md': expect.stringContaining('Cool it.'),
    'index.md': before['index.md'],
  });
});

test('an emptied page is written again, and --discard-edits replaces an edited one', async () => {
  const { output, edit, notices } = await mirror();
  const before = pagesIn(output);
  writeFiles(output, { 'a.md': '\n' });
  edit('b.md');
  expect(await notices()).toMatch(/b\.md has your edits.*\nReplaced 1 file .* emptied: a\.md/);
  expect((await offprint(['update', output, '--discard-edits'])).stderr).toMatch(/Discarded 1 file .*: b\.md/);
  expect(pagesIn(output)).toEqual(before);
});

test.each([
  ['other frontmatter', { frontmatter: 'none' }, {}, /a\.md is written differently with the new options/],
  ['no links', { includeLinks: false }, {}, /a\.md is written differently with the new options/],
  ['a linked page that comes', {}, { '/c': doc('c') }, /a\.md is the same page, but its links/],
])('an edit is set aside with its reason: %s', async (_name, options, routes, reason) => {
  const site = await serveSite({ '/': doc('Home', { links: ['a'] }), '/a': doc('a', { links: ['c'] }) });
  const output = join(scratchFolder(), 'docs');
  await crawl({ url: site.origin, output, delay: 0 });
  fs.appendFileSync(join(output, 'a.md'), '\nMy note.\n');
  Object.assign(site.routes, routes);
  expect((await update({ output, ...options })).notices.join('\n')).toMatch(reason);
  expect(pagesIn(output)['a.edited.md']).toContain('My note.');
});
