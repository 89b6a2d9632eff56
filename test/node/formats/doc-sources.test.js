import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl, update } from '../../../dist/index.js';
import { jsonIn, pagesIn, scratchFolder, writeFiles } from '../../support/command.js';
import { serveGitHub } from '../../support/github.js';
import { reply, serveSite } from '../../support/site.js';

const pathsOf = ({ pages }) => pages.map(({ path }) => path);
const output = () => join(scratchFolder(), 'out');

const SOURCES = {
  'docs/index.md': '# Kiln\n\n[Ash](01-app/ash.md)',
  'docs/01-app/ash.md': '---\ntitle: Ash\ndescription: Grey.\n---\nSift it.',
  'docs/01-app/salt.mdx': '# Salt\n\nThrow it in.',
  'docs/pages/salt.mdx': '---\ntitle: Salt\nsource: app/salt\n---\n\n{/* Generated. */}\n',
  'docs/pages/soda.md': '---\ntitle: Soda\nref: elsewhere/soda.md\n---\n',
  'docs/cones.rst': 'Cones\n=====\n',
  'docs/vents.adoc': '= Vents\n',
  'docs/llms.txt':
    '# Kiln\n\n- [Salt](https://kiln.test/docs/app/salt.md): For a *pitted* glaze.\r\n- [Ash](app/ash)\n',
};

test.each([
  ['a folder', async () => ({ url: writeFiles(scratchFolder(), SOURCES), source: 'folder' })],
  [
    'a repository',
    async () => ({ url: `${(await serveGitHub(SOURCES)).origin}/acme/kiln`, source: 'github-tree', exclude: ['llms'] }),
  ],
])("in %s, the source's llms.txt gives the order and descriptions, and a stub is an alias", async (_name, source) => {
  const summary = await crawl({ ...(await source()), output: output(), delay: 0 });
  expect(pathsOf(summary).slice(0, 3)).toEqual(['docs/index.md', 'docs/01-app/salt.md', 'docs/01-app/ash.md']);
  expect(pathsOf(summary).slice(3).sort()).toEqual(['docs/cones.rst.md', 'docs/pages/soda.md', 'docs/vents.adoc.md']);
  const index = () => fs.readFileSync(join(summary.output, 'llms.txt'), 'utf8');
  expect(index()).toMatch(/salt.md\): \d+ tokens. For a pitted glaze.\n.*ash.md\): \d+ tokens. Grey.\n/);
  expect(jsonIn(summary.output).pages.flatMap(({ aliases }) => aliases)).toEqual([
    expect.stringMatching(/pages\/salt.mdx$/),
  ]);
  expect(pagesIn(summary.output)['docs/pages/soda.md']).toContain('Its text is that of `elsewhere/soda.md`.');
  const before = index();
  expect((await update({ output: summary.output, allowPrivate: true })).changes).toMatchObject({
    added: [],
    changed: [],
    removed: [],
  });
  expect(index()).toBe(before);
});

test('an include is expanded from inside the folder, and from nowhere else', async () => {
  const top = writeFiles(scratchFolder(), {
    'secret.md': 'Private.',
    'docs/.hidden.md': 'Private.',
    'docs/_part.md': 'Shared.',
    'docs/a.md': [
      '# A',
      ...['./_part.md', '../secret.md', './.hidden.md'].map((path) => `<!--@include: ${path}-->`),
    ].join('\n\n'),
  });
  const summary = await crawl({ url: join(top, 'docs'), source: 'folder', output: output() });
  expect(pagesIn(summary.output)['a.md']).toMatch(/Shared.\n\n\*Not included here.*\n\n\*Not included here.*\n$/);
});

test('of two files with one name and title, only an equal one is an alias', async () => {
  const html = (text) => `<title>Setup</title><main><h1>Setup</h1><p>${text}</p></main>`;
  const url = writeFiles(scratchFolder(), {
    'setup.html': html('Fire while a &gt; b.'),
    'setup.md': '# Setup\n\nFire while a < b.',
    'same.html': html('Open the <b>vent</b> first.'),
    'same.md': '# Setup\n\nOpen the vent first.',
  });
  const { pages } = await crawl({ url, source: 'folder', output: output() });
  expect(pages.map((page) => page.url.split('/').at(-1)).sort()).toEqual(['same.html', 'setup.html', 'setup.md']);
});

const operation = (tag, schema) => ({
  get: {
    tags: [tag],
    summary: 'Lists `<all>` **now** <id>',
    responses: {
      200: {
        description: 'OK',
        content: { 'application/json': { schema: { $ref: `#/components/schemas/${schema}` } } },
      },
    },
  },
});
const API = JSON.stringify({
  openapi: '3.0.0',
  info: { title: 'Kiln' },
  paths: {
    '/pots': operation('pots', 'Vessel'),
    '/ovens': operation('ovens', 'Heater'),
    '/vents': operation('ovens', 'Heater'),
  },
  components: { schemas: { Vessel: { properties: { size: {} } }, Heater: { properties: { fuel: {} } } } },
});
const apiReply = reply(API, 200, { 'content-type': 'application/json', etag: '"1"' });

test.each([
  '<elements-api apiDescriptionUrl="../api.json" router="hash"></elements-api>',
  `<elements-api apiDescriptionDocument='${API}'></elements-api>`,
  '<elements-api id="docs"></elements-api><script>docs.apiDescriptionUrl = "/api.json"</script>',
])('a page of Stoplight Elements leads to its description: %#', async (body) => {
  const site = await serveSite({
    '/docs/': reply(`<!doctype html><title>API</title>${body}`, 200, { 'content-type': 'text/html' }),
    '/api.json': apiReply,
  });
  const summary = await crawl({ url: `${site.origin}/docs/`, output: output(), render: 'never', delay: 0 });
  expect(pagesIn(summary.output)['pots/get-pots.md']).toContain('Lists `<all>` **now** \\<id>');
});

test('patterns and the page limit choose among operations, also in an update', async () => {
  const site = await serveSite({ '/api.json': apiReply });
  const options = { output: output(), delay: 0 };
  const names = (summary) =>
    pathsOf(summary)
      .slice(1)
      .map((path) => path.split('/').at(-1))
      .sort();
  const url = `${site.origin}/api.json`;
  expect(names(await crawl({ url, output: output(), include: ['/pots/'] }))).toEqual(['Vessel.md', 'get-pots.md']);
  expect(await crawl({ url, output: output(), maxPages: 3 })).toMatchObject({ pageCount: 3, complete: false });

  expect(names(await crawl({ url, ...options }))).toHaveLength(5);
  const narrowed = await update({ ...options, exclude: ['ovens|Heater'] });
  expect([names(narrowed), narrowed.complete, narrowed.skipped.length]).toEqual([
    ['Vessel.md', 'get-pots.md'],
    true,
    3,
  ]);
  expect(names(await update({ ...options, unexclude: ['ovens|Heater'] }))).toHaveLength(5);
  expect(names(await update({ ...options, maxPages: 2 }))).toHaveLength(5);
});
