import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { add, dependencies, diff, update } from '../../../dist/index.js';
import { jsonIn, pagesIn, writeFiles } from '../../support/command.js';
import { serveGitHub } from '../../support/github.js';
import { allow, below, declaring, npmPackage, project } from '../../support/package-project.js';
import { doc, moved, reply, serveSite, text } from '../../support/site.js';

const NAMES = ['fire', 'cool', 'glaze', 'knead', 'throwPot', 'trim', 'stack', 'unload'];
const typed = (fields, files, name = 'kiln') =>
  npmPackage({ version: '1.0.0', ...fields }, name, { ...declaring(NAMES), ...files });
const LOOPBACK = { allowPrivate: true, delay: 0, render: 'never' };
const added = (files, options) => add({ name: 'kiln', dir: project(files).cwd, ...LOOPBACK, ...options });
const pathsOf = ({ pages }) => pages.map(({ path }) => path).sort();
const FULL = `# Kiln\n\n${NAMES.join(', ')}`;

test('a README is a manual only if it names the exports, and then no homepage is asked', async () => {
  const site = await serveSite({ '/docs/': doc('Home') });
  const homepage = `${site.origin}/docs/`;
  expect((await added(typed({ homepage }, { 'README.md': FULL }))).dependency).toMatchObject({
    docs: 'manual',
    exact: true,
  });
  expect(site.requests).toEqual([]);
  const stub = await added(typed({ homepage }, { 'docs/releasing.md': '# How we release' }));
  expect([stub.dependency.exact, pathsOf(stub)]).toEqual([false, ['_api/kiln.md', 'index.md']]);
  const alone = await added(typed({}, { 'lib/skills/pots/SKILL.md': '# Pots', 'LICENSE.md': '# MIT' }));
  expect(pathsOf(alone)).toEqual(['README.md', '_api/kiln.md', 'lib/skills/pots/SKILL-page.md']);
  expect(alone.notices.join('\n')).toMatch(/^No manual of kiln 1.0.0 was found[^]*exactly kiln 1.0.0: 8 exports/);
});

test("a package in a subfolder gets the repository's docs if they are about it, for two calls of the API", async () => {
  const files = {
    'packages/oven/README.md': '# Oven',
    'docs/api.md': `# The oven\n\n${FULL}`,
    'docs/blog/news.md': '# News',
  };
  const github = await serveGitHub({}, { tags: { 'oven@1.0.0': files, 'bellows@1.0.0': files } });
  const repository = { url: `${github.origin}/acme/kiln`, directory: 'packages/oven' };
  // Under an alias, the tag has the published name and the import the alias.
  const summary = await added(typed({ name: 'oven', repository }));
  expect(pathsOf(summary)).toEqual(['_api/kiln.md', 'api.md']);
  expect(github.requests.map(({ url }) => /commits|trees|blobs/.exec(url)[0])).toEqual(['commits', 'trees', 'blobs']);
  expect(pathsOf(await added(typed({ name: 'bellows', repository })))).toEqual(['README.md', '_api/kiln.md']);
});

test("a well-known package's manual is looked for in its own repository, on the package's host", async () => {
  const { cwd } = project({
    'package.json': '{ "dependencies": { "hono": "1" } }',
    ...typed({ repository: 'https://git.test/honojs/hono' }, {}, 'hono'),
  });
  expect((await dependencies({ dir: cwd }))[0].docs[0]).toBe('https://git.test/honojs/website');
});

test('the llms.txt that a package names comes before its homepage', async () => {
  const site = await serveSite({
    '/llms.txt': text('# Kiln\n\n- [A](/a.md)\n- [B](/blog/b.md)'),
    '/a.md': text('# A'),
  });
  const summary = await added(typed({ llms: `${site.origin}/llms.txt`, homepage: `${site.origin}/` }));
  expect(pathsOf(summary)).toEqual(['_api/kiln.md', 'a.md']);
});

test('a version that robots.txt hides gives way to the next, and Read the Docs is known on any domain', async () => {
  const page = reply('<title>Kiln</title><main><h1>Kiln</h1><p>Fires clay.</p></main>', 200, {
    'content-type': 'text/html',
    'x-rtd-project': 'kiln',
  });
  const site = await serveSite({
    '/robots.txt': text('User-agent: *\nDisallow: /en/1.0.0/'),
    ...Object.fromEntries(['latest', '1.0.0', '1.0'].map((slug) => [`/en/${slug}/`, page])),
  });
  const { scope, output } = await added(typed({ homepage: `${site.origin}/en/latest/` }), { delay: undefined });
  expect([scope, jsonIn(output).settings]).toMatchObject([`${site.origin}/en/1.0/`, { concurrency: 2, delayMs: 600 }]);
});

test("at GitHub's limit the disk's part is written, the reset is named, and an update gets the rest", async () => {
  const github = await serveGitHub({}, { tags: { 'v1.0.0': { 'docs/a.md': FULL } } });
  const reset = String(Math.floor(Date.now() / 1000) + 600);
  github.gate = () => reply('', 403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset });
  const at = (version, files) => typed({ version, repository: `${github.origin}/acme/kiln` }, files);
  const { cwd, run, corpus } = project(at('1.0.0'));
  expect(await run('add', 'kiln', ...allow(github))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Missing: the manual of kiln 1.0.0.*until \d\d:\d\d UTC.*GITHUB_TOKEN/),
  });
  expect(Object.keys(pagesIn(corpus())).sort()).toEqual(['README.md', '_api/kiln.md']);
  const { gate } = github;
  github.gate = undefined;
  expect(await update({ output: corpus() })).toMatchObject({
    complete: true,
    dependency: { docs: 'manual', exact: true },
  });

  // After an upgrade, the old manual stays but is no longer called exact.
  github.gate = gate;
  writeFiles(cwd, at('2.0.0', declaring(['fire'])));
  const summary = await update({ output: corpus() });
  expect(summary).toMatchObject({ complete: false, version: '1.0.0', dependency: { version: '2.0.0', exact: false } });
  expect(pathsOf(summary)).toEqual(['_api/kiln.md', 'docs/a.md']);
  expect((await run('diff', 'kiln')).stdout).toMatch(
    /^kiln: its API has changed\n {2}Removed \(7\)\n {4}cool \(kiln\)/,
  );
});

test('a manual that fails in mid-crawl does not cost the reference', async () => {
  const site = await serveSite({ '/docs/': reply('', 200, { 'content-type': 'text/html' }) });
  const summary = await added(typed({ homepage: `${site.origin}/docs/` }));
  expect([summary.dependency.missing, pathsOf(summary)]).toEqual([true, ['README.md', '_api/kiln.md']]);
});

test('a chosen address follows the version, and is exact only where the site has that version', async () => {
  const site = await serveSite({
    '/1.0.0/': doc('Kiln', { body: '<p>One.</p>' }),
    '/2.0.0/': doc('Kiln', { body: '<p>Two.</p>' }),
    '/3.0.0/': moved('/latest/'),
    '/latest/': doc('Kiln', { body: '<p>Latest.</p>' }),
  });
  const { cwd, run, corpus } = project(typed({}));
  await run('add', 'kiln', '--offline');
  expect((await run('add', 'kiln', '--url', `${site.origin}/{version}/`)).status).toBe(0);
  writeFiles(cwd, typed({ version: '2.0.0' }));
  expect(await update({ output: corpus() })).toMatchObject({
    scope: `${site.origin}/2.0.0/`,
    dependency: { exact: true },
  });
  expect((await diff({ dir: corpus() })).sources[0].counts).toEqual({ added: 0, changed: 1, unchanged: 1, removed: 0 });
  writeFiles(cwd, typed({ version: '3.0.0' }));
  expect((await update({ output: corpus() })).dependency.exact).toBe(false);
  expect(await run('add', 'kiln', '--url', `${site.origin}/{release}/`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Only {version}'),
  });
});

test('a package with nothing but types has a reference, which an update leaves byte for byte, also once uninstalled', async () => {
  const { cwd, corpus } = project({
    'package.json': '{}',
    ...below('node_modules/kiln', { 'package.json': '{ "version": "1.0.0" }', ...declaring(NAMES) }),
  });
  expect(pathsOf(await add({ name: 'kiln', dir: cwd }))).toEqual(['_api/kiln.md']);
  const stored = () => [jsonIn(corpus()), pagesIn(corpus())];
  const first = stored();
  fs.rmSync(join(corpus(), '.offprint'), { recursive: true });
  await update({ output: corpus() });
  expect(stored()).toEqual(first);
  fs.rmSync(join(cwd, 'node_modules'), { recursive: true });
  expect((await update({ output: corpus() })).notices).toEqual([expect.stringContaining('offprint remove kiln')]);
  expect(stored()).toEqual(first);
});

test("Poetry's groups and its environment outside the project are found", async () => {
  const { cwd, run } = project(
    {
      'pyproject.toml': '[tool.poetry.dependencies]\npython = "^3"\n[tool.poetry.group.docs.dependencies]\nKiln = "*"',
    },
    { POETRY_CACHE_DIR: 'cache', POETRY_CONFIG_DIR: 'none' },
  );
  const environment = (project) =>
    `cache/virtualenvs/app-${createHash('sha256').update(project).digest('base64url').slice(0, 8)}-py3.12`;
  const kiln = (version) => ({
    [`lib/python3.12/site-packages/kiln-${version}.dist-info/METADATA`]: `Version: ${version}`,
  });
  writeFiles(cwd, {
    ...below(environment('/another'), kiln('1.0')),
    ...below(environment(fs.realpathSync(cwd)), kiln('2.0')),
  });
  expect(JSON.parse((await run('add', '--json')).stdout)).toMatchObject([{ name: 'kiln', version: '2.0' }]);
});

test.each([
  ['npm', { 'package.json': '{ "workspaces": ["apps/*", "!apps/old"] }' }],
  ['Yarn', { 'package.json': '{ "workspaces": { "packages": ["./apps/web/", "apps/{api,cli}"] } }' }],
  ['pnpm', { 'package.json': '{}', 'pnpm-workspace.yaml': "\ufeffpackages:\r\n  - 'apps/**'\r\n  - '!**/old'\r\n" }],
])(
  "at the root of a workspace of %s, each version of the members' dependencies is stored once",
  async (_name, root) => {
    const member = (name, dependencies, installed = {}) =>
      below(`apps/${name}`, { 'package.json': JSON.stringify({ name, dependencies }), ...installed });
    const kiln = (version) => npmPackage({ version });
    const { cwd, run } = project({
      ...root,
      ...kiln('1.0.0'),
      ...npmPackage({ version: '1.0.0' }, '@types/kiln'),
      ...member('api', { kiln: '1', '@types/kiln': '1' }),
      ...member('cli', { kiln: '1', api: '*' }),
      ...member('web', { kiln: '2' }, kiln('2.0.0')),
      ...member('old', { kiln: '0' }, kiln('0.1.0')),
    });
    const stored = () =>
      fs
        .readdirSync(join(cwd, 'docs/vendor'))
        .map((name) => `${name} ${jsonIn(join(cwd, 'docs/vendor', name)).version}`);
    expect((await run('add', '--all', '--offline')).status).toBe(0);
    expect(stored()).toEqual(['kiln 1.0.0', 'kiln@web 2.0.0']);
    writeFiles(join(cwd, 'apps/web'), kiln('3.0.0'));
    await add({ name: 'kiln', dir: cwd, offline: true });
    expect(stored()).toEqual(['kiln 1.0.0', 'kiln@web 3.0.0']);
  },
);

test('types of another version are not called exact, and stay when an install leaves them out', async () => {
  const { cwd, run, corpus } = project({
    ...npmPackage({ version: '3.4.0' }),
    ...typed({ version: '10.0.0' }, {}, '@types/kiln'),
  });
  expect((await run('add', 'kiln', '--offline')).stderr).toContain('is not exact: it is from @types/kiln 10.0.0');
  expect((await run('list')).stdout).toContain('API reference of another version');
  fs.rmSync(join(cwd, 'node_modules/@types'), { recursive: true });
  await update({ output: corpus() });
  expect(pagesIn(corpus())['_api/kiln.md']).toContain('written for another version');
});

test("the user's settings outlast a change of source, and a wrong address is not stored", async () => {
  const site = await serveSite({ '/docs/': doc('Home') });
  const { cwd, corpus } = project(typed({ homepage: `${site.origin}/docs/` }));
  const options = { name: 'kiln', dir: cwd };
  await add({ ...options, offline: true, frontmatter: 'none', maxPages: 7, render: 'never', exclude: ['/_api/'] });
  await expect(add({ ...options, url: `${site.origin}/typo/` })).rejects.toThrow('404');
  const summary = await add({ ...options, allowPrivate: true });
  expect([pathsOf(summary), summary.dependency.reference]).toEqual([['index.md'], undefined]);
  expect(jsonIn(corpus()).settings).toMatchObject({ frontmatter: 'none', maxPages: 7, loader: 'fetch', delayMs: 100 });
});
