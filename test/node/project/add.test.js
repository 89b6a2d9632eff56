// Every address in these packages' metadata is on loopback. undici, which is real, ships its docs.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { add, dependencies } from '../../../dist/index.js';
import { repositoryLead } from '../../../native-host/dependencies/leads.ts';
import { jsonIn, offprint, pagesIn, writeFiles } from '../../support/command.js';
import { serveGitHub } from '../../support/github.js';
import { connectMcp } from '../../support/mcp-client.js';
import { allow, npmPackage, project } from '../../support/package-project.js';
import { doc, moved, reply, serveSite, text } from '../../support/site.js';

test('the docs that a real package ships are added, searched, and followed through an upgrade', async () => {
  const { cwd, run, corpus } = project({ 'package.json': '{ "dependencies": { "undici": "*" } }' });
  const root = join(cwd, 'node_modules/undici');
  fs.cpSync('node_modules/undici', root, { recursive: true });
  const installed = jsonIn(root, 'package.json');
  expect((await run('add', 'undici', '--offline')).stderr).toContain(
    `Exact: these are the docs of undici ${installed.version}.`,
  );
  expect((await run('search', 'ProxyAgent', '-n', '1')).stdout).toMatch(/^docs\/vendor\/undici\/.*ProxyAgent.md/);
  await run('init');

  writeFiles(root, { 'package.json': JSON.stringify({ ...installed, version: '99.0.0' }) });
  fs.appendFileSync(join(root, 'README.md'), '\nNew in this release.\n');
  expect((await run('update', '--offline')).stderr).toContain(`undici has gone from ${installed.version} to 99.0.0.`);
  expect((await run('diff', 'undici')).stdout).toMatch(/0 added, 1 changed, 0 removed[^]*\+New in this release/);
  expect(fs.readFileSync(join(cwd, 'AGENTS.md'), 'utf8')).toContain('"undici" 99.0.0');
  expect(JSON.stringify(jsonIn(corpus('undici')))).not.toContain(cwd);
});

test("a repository's docs are taken at the version's tag, and update moves to the next", async () => {
  const files = { 'pkg/docs/a.md': '# A', 'pkg/b.md': '# B', 'pkg/test/x.md': '# X', 'other/c.md': '# C' };
  const tags = {
    'v1.0.0': { 'pkg/wrong.md': '# Wrong' },
    '@acme/kiln@1.0.0': files,
    '@acme/kiln@1.1.0': { ...files, 'pkg/b.md': '# B\n\nMore.' },
  };
  const github = await serveGitHub({ 'pkg/latest.md': '# Latest' }, { tags });
  const at = (version) =>
    npmPackage({ version, repository: { url: `git+${github.origin}/acme/kiln.git`, directory: 'pkg' } }, '@acme/kiln');
  const { cwd, run, corpus } = project(at('1.0.0'));
  await run('add', '@acme/kiln', ...allow(github));
  expect(Object.keys(pagesIn(corpus('@acme/kiln')))).toEqual(['b.md', 'docs/a.md']);

  writeFiles(cwd, at('1.1.0'));
  expect((await run('update', '--check')).status).toBe(3);
  expect((await run('update')).stderr).toContain('0 added, 1 changed, 0 removed');
  expect((await run('diff', 'kiln')).stdout).toContain('+More.');

  // An outage must not make the README the best that there is.
  writeFiles(cwd, at('1.2.0'));
  github.gate = () => reply('', 403, { 'x-github-request-id': '1' });
  expect((await run('update')).status).toBe(1);
  expect(jsonIn(corpus('@acme/kiln')).version).toBe('1.1.0');
});

test('the latest docs are never passed off as the installed version', async () => {
  const site = await serveSite({ '/docs/': doc('Home', { title: 'Home | Kiln 5.0' }) });
  const { cwd, run, corpus } = project(npmPackage({ version: '1.0.0', homepage: `${site.origin}/docs/#readme` }));
  expect((await run('add', 'kiln', ...allow(site))).stderr).toContain(
    'Not exact: no docs of kiln 1.0.0 itself were found.',
  );
  expect(jsonIn(corpus())).toMatchObject({
    version: '5.0',
    settings: { dependency: { version: '1.0.0', exact: false } },
  });
  expect((await run('list')).stdout).toContain('1.0.0 (the manual may be for another version, 5.0)');
  await run('init');
  expect(fs.readFileSync(join(cwd, 'AGENTS.md'), 'utf8')).toContain(
    '"kiln" 1.0.0 (the manual may be for another version)',
  );
});

test("a package's address goes through the guard, also in a clone, and --offline asks nobody", async () => {
  const site = await serveSite({ '/docs/': doc('Home') });
  const { run, corpus } = project(npmPackage({ version: '1.0.0', homepage: `${site.origin}/docs/` }));
  expect(await run('add', 'kiln')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/loopback[^]*--allow-host/),
  });
  await run('add', 'kiln', '--offline');
  expect([(await run('update')).status, Object.keys(pagesIn(corpus())), site.requests]).toEqual([0, ['README.md'], []]);

  await run('add', 'kiln', ...allow(site));
  expect([(await run('update')).status, Object.keys(pagesIn(corpus()))]).toEqual([0, ['index.md']]);
  fs.rmSync(join(corpus(), '.offprint'), { recursive: true });
  site.requests.length = 0;
  expect([(await run('update')).status, site.requests]).toEqual([1, []]);
});

const inventory = (version) => text(`# Sphinx inventory version 2\n# Project: Kiln\n# Version: ${version}\n`);
const edition = (slug, stated) => ({
  [`/en/${slug}/`]: doc(`Kiln ${slug}`),
  ...(stated && { [`/en/${slug}/objects.inv`]: inventory(stated) }),
});

test.each([
  ['its own tag', edition('v2.1.3', '2.1'), 'v2.1.3', true],
  ['its series', edition('2.1.x', '2.1.7'), '2.1.x', false],
  ['its series, which is at that version', edition('2.1', '2.1.3'), '2.1', true],
  ['a latest that is that version', edition('latest', '2.1.3'), 'latest', true],
  ['a folder that states another version', edition('2.1.3', '3.0'), 'latest', false],
  ['every version sent to the latest', { '*': moved('/en/latest/') }, 'latest', false],
  ['the same page for every version', { '*': doc('Kiln latest') }, 'latest', false],
])('a Python package whose site has %s', async (_name, routes, slug, exact) => {
  const site = await serveSite({ '/': moved('/en/latest/'), ...edition('latest'), ...routes });
  const { cwd } = project({
    'env/pyvenv.cfg': '',
    'env/lib/python3.12/site-packages/Py_Kiln-2.1.3.dist-info/METADATA': `Name: Py.Kiln\r\nVersion: 2.1.3\r\nProject-URL: Docs!, ${site.origin}/\r\n\r\nVersion: 9`,
  });
  const summary = await add({ name: 'py-kiln', dir: cwd, allowPrivate: true, delay: 0, render: 'never' });
  expect([summary.scope, summary.dependency.exact]).toEqual([`${site.origin}/en/${slug}/`, exact]);
});

const lock = (version) => `version = 4
[[package]]
name = "app"
version = "0.1.0"
dependencies = ["kiln-rs ${version}", "forked"]
${[version, '9.0.0'].map((one) => `[[package]]\nname = "kiln-rs"\nversion = "${one}"\nsource = "registry+sparse://crates.io"`).join('\n')}
[[package]]
name = "forked"
version = "1.0.0"
source = "git+https://git.test/forked"
`;

test("a crate's docs are those of the locked version that the project itself uses", async () => {
  const built = (version) => ({
    [`/kiln-rs/${version}/`]: moved(`/kiln-rs/${version}/kiln_rs/`),
    [`/kiln-rs/${version}/kiln_rs/`]: doc('Crate kiln_rs', { links: ['struct.Kiln.html'] }),
    [`/kiln-rs/${version}/kiln_rs/struct.Kiln.html`]: doc('Struct Kiln', { body: `<p>As of ${version}.</p>` }),
  });
  const site = await serveSite({
    ...built('1.0.0'),
    ...built('1.1.0'),
    '/kiln-rs/1.2.0/': moved('/crate/kiln-rs/1.2.0'),
    '/crate/kiln-rs/1.2.0': doc('Failed'),
  });
  const { cwd, run } = project({ 'Cargo.lock': lock('1.0.0') }, { OFFPRINT_DOCS_RS: site.origin });
  expect((await run('add', 'kiln_rs', 'forked')).stderr).toMatch(
    /docs of kiln-rs 1.0.0[^]*No docs were found for forked/,
  );
  writeFiles(cwd, { 'Cargo.lock': lock('1.1.0') });
  expect((await run('update')).stderr).toContain('0 added, 1 changed, 0 removed');
  writeFiles(cwd, { 'Cargo.lock': lock('1.2.0') });
  expect((await run('update')).stderr).toContain('No docs were found for kiln-rs 1.2.0');
});

test('with no name, the direct dependencies are listed', async () => {
  const { cwd, run } = project({
    'package.json': '\ufeff{ // ours\r\n"dependencies": { "kiln": "1", }, "devDependencies": { "absent": "1" } }',
    ...npmPackage({ version: '1.0.0', repository: 'https://git.test/acme/kiln' }),
    'pyproject.toml': '[project]\ndependencies = ["Py_Kiln[all]>=2; python_version > \'3\'"]',
    'requirements.txt': '# tools\n-r more.txt\nkiln==1\n',
  });
  expect(
    (await dependencies({ dir: cwd })).map(({ ecosystem, name, version, docs }) => [ecosystem, name, version, docs]),
  ).toEqual([
    ['npm', 'kiln', '1.0.0', ['https://git.test/acme/kiln at the tag of 1.0.0', 'the files that it ships (README.md)']],
    ['npm', 'absent', undefined, []],
    ['pypi', 'py-kiln', undefined, []],
    ['pypi', 'kiln', undefined, []],
  ]);
  for (const name of ['absent', '../..'])
    expect(await run('add', name)).toMatchObject({ status: 2, stderr: expect.stringContaining('is not installed') });
  writeFiles(cwd, { 'package.json': '{\n"dependencies": {' });
  expect((await run('add')).stderr).toMatch(/package.json is not valid JSON: .* at line 2/);
});

test.each([
  'acme/kiln',
  'github:acme/kiln#main',
  'git://github.com/acme/kiln.git',
  'git+ssh://git@github.com/acme/kiln.git',
  'git@github.com:acme/kiln.git',
])('the repository %s is understood', (written) =>
  expect(repositoryLead(written)).toMatchObject([{ url: 'https://github.com/acme/kiln' }]),
);

test("an agent adds a dependency, behind the server's own guard", async () => {
  const site = await serveSite({ '/docs/': doc('Home') });
  const { cwd, run, corpus } = project(npmPackage({ version: '1.0.0', homepage: `${site.origin}/docs/` }));
  const { finish, close } = await connectMcp({ cwd });
  onTestFinished(close);
  expect((await finish('crawl_docs', { dependency: 'kiln' })).isError).toBe(true);
  expect((await finish('crawl_docs', { dependency: 'kiln', offline: true })).inner).toContain(
    'No manual of kiln 1.0.0 is on disk, only its README',
  );
  expect([Object.keys(pagesIn(corpus())), site.requests]).toEqual([['README.md'], []]);

  await run('add', 'kiln', ...allow(site));
  site.requests.length = 0;
  expect([(await finish('crawl_docs', { output: 'kiln' })).isError, site.requests]).toEqual([true, []]);
});

const manual = (root, words, names = ['a', 'b', 'c']) => ({
  [root]: doc('Home', { links: names }),
  ...Object.fromEntries(names.map((name) => [root + name, doc(name, { body: `<p>${words}</p>` })])),
});

test('a site that refuses its front page does not give way to the README unasked', async () => {
  const site = await serveSite(manual('/docs/', 'Hot.'));
  const { run, corpus } = project(npmPackage({ version: '1.0.0', homepage: `${site.origin}/docs/` }));
  await run('add', 'kiln', ...allow(site));
  site.routes['/docs/'] = reply('No', 403);
  expect(await run('update')).toMatchObject({ status: 1, stderr: expect.stringContaining('--accept-changes') });
  expect(Object.keys(pagesIn(corpus()))).toHaveLength(4);
  await run('update', '--accept-changes');
  expect(Object.keys(pagesIn(corpus()))).toEqual(['README.md']);
});

test("an upgrade at the same address keeps no old page under the new version's name, and is drift", async () => {
  const site = await serveSite({ ...manual('/en/stable/', 'Old.'), '/en/stable/objects.inv': inventory('2.0.0') });
  const at = (version) => npmPackage({ version, homepage: `${site.origin}/en/stable/` });
  const { cwd, run, corpus } = project(at('2.0.0'));
  await run('add', 'kiln', ...allow(site));
  writeFiles(cwd, at('3.0.0'));
  site.routes['/en/stable/objects.inv'] = inventory('3.0.0');
  expect(await run('update', '--check')).toMatchObject({ status: 3, stderr: expect.stringContaining('upgraded kiln') });
  for (const name of ['a', 'b', 'c']) delete site.routes[`/en/stable/${name}`];
  await run('update');
  expect([jsonIn(corpus()).version, Object.keys(pagesIn(corpus()))]).toEqual(['3.0.0', ['index.md']]);
});

test("a version of the site that lacks the package's part is not its docs", async () => {
  const site = await serveSite({ ...manual('/latest/plugin/', 'Plugin.'), ...manual('/1.2.3/', 'Core.') });
  const { run, corpus } = project(npmPackage({ version: '1.2.3', homepage: `${site.origin}/latest/plugin/` }));
  await run('add', 'kiln', ...allow(site));
  expect(jsonIn(corpus())).toMatchObject({
    scope: `${site.origin}/latest/plugin/`,
    settings: { dependency: { exact: false } },
  });
});

test("of a project's Python environments the active one counts, or else .venv", async () => {
  const environment = (name, version) => ({
    [`${name}/pyvenv.cfg`]: '',
    [`${name}/lib/python3/site-packages/kiln-${version}.dist-info/METADATA`]: `Version: ${version}`,
  });
  const { cwd, run } = project({
    'requirements.txt': 'kiln',
    ...environment('.old', '1.0'),
    ...environment('.venv', '2.0'),
  });
  expect((await run('add')).stdout).toContain('2.0');
  expect((await offprint(['add'], { cwd, env: { VIRTUAL_ENV: join(cwd, '.old') } })).stdout).toContain('1.0');
});

test('a package and its namesake in a scope are each called by their own name', async () => {
  const { run } = project({ ...npmPackage({ version: '1.0.0' }), ...npmPackage({ version: '1.0.0' }, '@types/kiln') });
  await run('add', 'kiln', '@types/kiln', '--offline');
  for (const name of ['kiln', '@types/kiln'])
    expect((await run('search', 'readme', '-d', name)).stdout).toMatch(`docs/vendor/${name}/README.md`);
});
