import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl, diff, update } from '../../../dist/index.js';
import { filesIn, jsonIn, offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { serveGitHub } from '../../support/github.js';
import { doc, reply, serveSite } from '../../support/site.js';

const NAMES = ['fire', 'Array', 'array', 'cool'];

/** Its pages have an image and a link that lie in their own version, outside the section. */
function version(name, edit = '') {
  const body = (page) =>
    `<p><img src="/${name}/img/a.png" alt="A"> <a href="/${name}/faq">FAQ</a> ${page === 'fire' ? edit : ''}</p>`;
  return Object.fromEntries([
    [`/${name}/guide/`, doc('Home', { links: NAMES })],
    ...NAMES.map((page, at) => [`/${name}/guide/${page}`, doc(`${page} ${at}`, { body: body(page) })]),
  ]);
}

async function versions(options) {
  const site = await serveSite({ ...version('v1'), ...version('v2', 'Go slowly.'), '/other/': doc('Other') });
  const output = join(scratchFolder(), 'kiln');
  await crawl({ url: `${site.origin}/v1/guide/fire`, output, delay: 0, render: 'never', ...options?.(site) });
  return { site, output, move: (path, more) => update({ output, url: site.origin + path, ...more }) };
}

test.each([
  ['the same page', '/v2/guide/fire'],
  ['the section', '/v2/guide/'],
  ['another page, under a limit', '/v2/guide/cool', (site) => ({ limit: `${site.origin}/v1/guide/` })],
])('a move to %s of the next version gives one changed page, and keeps every name', async (_name, path, options) => {
  const { site, output, move } = await versions(options);
  const paths = Object.keys(pagesIn(output));
  const { changes, version: found } = await move(path);
  expect([changes.added, changes.changed, changes.removed, found]).toEqual([
    [],
    [`${site.origin}/v2/guide/fire`],
    [],
    '2',
  ]);
  expect(Object.keys(pagesIn(output))).toEqual(paths);
  const [{ counts, pages }] = (await diff({ dir: output })).sources;
  expect(counts).toEqual({ added: 0, changed: 1, unchanged: 4, removed: 0 });
  expect(pages[0].diff.match(/^[+-].*/gm)).toEqual([
    expect.stringMatching(/^-.*v2\/faq\)$/),
    expect.stringMatching(/^\+.*Go slowly.$/),
  ]);
  expect((await update({ output })).changes.unchanged).toHaveLength(5);
});

test('--check tells what a move would change, and diff compares two corpora', async () => {
  const { site, output } = await versions();
  const [before, url] = [filesIn(output), `${site.origin}/v2/guide/`];
  const { status, stderr } = await offprint(['update', output, '--url', url, '--check']);
  expect([status, stderr.match(/^(added|changed|removed) .*/gm), filesIn(output)]).toEqual([
    3,
    [`changed ${url}fire`],
    before,
  ]);
  expect((await offprint([url, '-o', output])).stderr).toContain('offprint update DIR --url URL');
  await crawl({ url, output: `${output}-2`, delay: 0 });
  expect((await offprint(['diff', output, `${output}-2`, '--stat'])).stdout).toContain(
    '0 added, 1 changed, 0 removed, 4 unchanged',
  );
});

test('a wrong address, or a page that fails there, moves nothing without the word', async () => {
  const { site, output, move } = await versions();
  const before = filesIn(output);
  await expect(move('/v9/guide/')).rejects.toThrow(/404/);
  await expect(move('/other/')).rejects.toThrow(/4 of the 5 pages have no counterpart/);
  site.routes['/v2/guide/cool'] = reply('', 501);
  await expect(move('/v2/guide/')).rejects.toThrow(/1 page failed at the new address/);
  expect(filesIn(output)).toEqual(before);
  expect((await move('/v2/guide/', { acceptChanges: true })).changes.removed).toHaveLength(1);
});

test('a move to its own address is a refresh', async () => {
  const { output, move } = await versions();
  const before = jsonIn(output);
  await move('/v1/guide/');
  expect(jsonIn(output)).toEqual(before);
});

test("a repository's corpus moves to another tag", async () => {
  const files = { 'a.md': '# A\n\n![A](a.png)', 'b.md': '# B' };
  const github = await serveGitHub({}, { tags: { 'v1.0': files, 'v1.1': { ...files, 'b.md': '# B\n\nMore.' } } });
  const [output, at] = [join(scratchFolder(), 'kiln'), (tag) => `${github.origin}/acme/kiln/tree/${tag}`];
  await crawl({ url: at('v1.0'), source: 'github-tree', output, delay: 0 });
  expect(await update({ output, url: at('v1.1') })).toMatchObject({
    title: 'kiln',
    version: '1.1',
    changes: { added: [], changed: [expect.stringMatching(/b.md$/)] },
  });
});

test("a page that only the user has edited is no change of the release, and the corpus takes the new address's name", async () => {
  const { site, output, move } = await versions();
  fs.appendFileSync(join(output, 'cool.md'), '\nMy note.\n');
  expect((await move('/v2/guide/')).changes.changed).toEqual([`${site.origin}/v2/guide/fire`]);
  expect(Object.values(filesIn(output)).join()).toContain('My note.');
  expect((await diff({ dir: output })).sources[0].name).toContain('v2');
});
