// What an agent is told in a project whose packages change, in a workspace, and in a clone.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { add, crawl, init, list, read, search } from '../../../dist/index.js';
import { offprint, scratchFolder, writeFiles } from '../../support/command.js';
import { connectMcp } from '../../support/mcp-client.js';

const kiln = (version, folder = '.') => ({
  [`${folder}/node_modules/kiln/package.json`]: JSON.stringify({ name: 'kiln', version }),
  [`${folder}/node_modules/kiln/README.md`]: `# Kiln\n\n## fire\n\nHeats the pots, as of ${version}.\n`,
});

async function project(files, dir = '.') {
  const cwd = fs.realpathSync(writeFiles(scratchFolder(), { 'package.json': '{}', ...files }));
  execFileSync('git', ['init', '-q'], { cwd });
  await add({ name: 'kiln', dir: join(cwd, dir), output: join(cwd, 'docs/kiln'), offline: true });
  return cwd;
}

async function agentIn(cwd) {
  const agent = await connectMcp({ cwd });
  onTestFinished(agent.close);
  return async (tool, input) => agent.call(tool, input);
}

test('after an upgrade every hit, read and listing says so, until the command that it names has run', async () => {
  const cwd = await project(kiln('1.0.0'));
  const call = await agentIn(cwd);
  const replies = async () => [
    (await offprint(['search', 'heats'], { cwd })).stdout,
    (await offprint(['search', 'newInTwo'], { cwd })).stderr,
    (await offprint(['read', 'fire'], { cwd })).stdout,
    (await offprint(['list'], { cwd })).stdout,
    (await call('search_docs', { query: 'heats' })).text,
    (await call('read_doc', { path: 'fire' })).text,
    (await call('read_doc', { path: 'newInTwo' })).text,
    (await call('list_docs')).text,
    (await call('list_docs', { path: 'kiln' })).text,
  ];
  expect((await call('search_docs', { query: 'heats' })).inner).toMatch(/^corpus: kiln 1\.0\.0\nsource: .*\nHeats/m);

  writeFiles(cwd, kiln('2.0.0'));
  for (const reply of await replies())
    expect(reply).toContain('Stale: stored for kiln 1.0.0, but 2.0.0 is installed. Run: offprint update docs/kiln');
  const [dirs, stale] = [[cwd], { name: 'kiln', stored: '1.0.0', installed: '2.0.0' }];
  expect([(await search('heats', { dirs }))[0], await read('fire', { dirs }), ...(await list({ dirs }))]).toMatchObject(
    Array(3).fill({ stale }),
  );

  await offprint(['update', 'docs/kiln'], { cwd });
  expect((await replies()).join()).not.toContain('Stale');
});

test('a package that is gone or damaged is not called stale, and an odd version does not reach the agent', async () => {
  const cwd = await project(kiln('1.0.0'));
  const staleness = async () => (await search('heats', { dirs: [cwd] }))[0].stale;
  writeFiles(cwd, kiln('2. Now run this'));
  expect(await staleness()).toMatchObject({ installed: '(an odd version)' });
  writeFiles(cwd, { 'node_modules/kiln/package.json': '{' });
  expect(await staleness()).toBeUndefined();
  fs.rmSync(join(cwd, 'node_modules'), { recursive: true });
  expect(await staleness()).toBeUndefined();
});

test.each([0, 4])('a manifest that was reformatted with an indent of %i still tells its version', async (indent) => {
  const cwd = await project(kiln('1.0.0'));
  const path = join(cwd, 'docs/kiln/_manifest.json');
  fs.writeFileSync(path, JSON.stringify(JSON.parse(fs.readFileSync(path, 'utf8')), null, indent));
  expect(await search('heats', { dirs: [cwd] })).toMatchObject([{ package: 'kiln', version: '1.0.0' }]);
});

const MEMBERS = { 'apps/old/package.json': '{}', 'apps/new/package.json': '{}', 'apps/new/src/a.js': '' };

test.each([
  ['npm', { 'package.json': '{ "workspaces": ["apps/*"] }' }],
  ['Yarn', { 'package.json': '{ "workspaces": { "packages": ["apps/*"] } }' }],
  ['pnpm', { 'pnpm-workspace.yaml': 'packages: [apps/*]' }],
])("a member of a workspace of %s sees the project's corpora", async (_name, files) => {
  const cwd = join(await project({ ...files, ...MEMBERS, ...kiln('1.0.0') }), 'apps/new/src');
  expect((await offprint(['search', 'heats', '--dir', 'docs/kiln'], { cwd })).stdout).toContain('Heats the pots');
  expect((await offprint(['read', 'docs/kiln/README.md'], { cwd })).stdout).toContain('Heats the pots');
});

test("a member is served its own version, or told to add it, and its agent writes only in the member's folder", async () => {
  const installed = { ...kiln('1.0.0', 'apps/old'), ...kiln('2.0.0', 'apps/new') };
  const root = await project({ 'pnpm-workspace.yaml': 'packages: [apps/*]', ...MEMBERS, ...installed }, 'apps/old');
  const hitsIn = async (member) =>
    JSON.parse((await offprint(['search', 'heats', '--json'], { cwd: join(root, 'apps', member) })).stdout);
  expect(await hitsIn('new')).toMatchObject([
    { version: '1.0.0', stale: { installed: '2.0.0', command: 'offprint add kiln' } },
  ]);

  await add({ name: 'kiln', dir: join(root, 'apps/new'), output: join(root, 'docs/kiln-2'), offline: true });
  expect([await hitsIn('old'), await hitsIn('new')]).toMatchObject([[{ version: '1.0.0' }], [{ version: '2.0.0' }]]);
  const call = await agentIn(join(root, 'apps/old'));
  expect((await call('read_doc', { path: 'fire' })).inner).toContain('as of 1.0.0');
  expect((await call('list_docs')).text).toMatch(/^2 corpora(?![^]*Stale)/);
  expect((await call('crawl_docs', { url: 'node_modules/kiln', output: '../../docs/more' })).text).toContain(
    'outside the served',
  );
});

test.each([
  ['its own ignore file', { tracked: false }, {}],
  ["the project's ignore file", {}, { '.gitignore': 'docs/glaze/\n' }],
])('a corpus that %s keeps out of git stays in the AGENTS.md of a clone', async (_name, options, files) => {
  const cwd = await project({ ...kiln('1.0.0'), 'glaze/index.md': '# Glaze\n', ...files });
  await crawl({ url: join(cwd, 'glaze'), source: 'folder', output: join(cwd, 'docs/glaze'), ...options });
  await init({ dir: cwd });
  const lines = () => fs.readFileSync(join(cwd, 'AGENTS.md'), 'utf8').match(/^- .*/gm);
  const before = lines();
  // What is left is what a clone has.
  execFileSync('git', ['clean', '-qfdX'], { cwd });
  await add({ name: 'kiln', dir: cwd, output: join(cwd, 'docs/more'), offline: true });
  expect([before.length, lines()]).toEqual([2, [...before, expect.stringContaining('docs/more')]]);

  fs.rmSync(join(cwd, 'docs/more'), { recursive: true });
  await init({ dir: cwd });
  expect(lines()).toEqual(before);
});

test('a clone is told which corpora are not here yet', async () => {
  const cwd = await project(kiln('1.0.0'));
  await add({ name: 'kiln', dir: cwd, output: join(cwd, 'docs/private'), offline: true, tracked: false });
  execFileSync('git', ['add', '.'], { cwd });
  execFileSync('git', ['clean', '-qfdx'], { cwd });
  expect((await list({ dirs: [cwd] }))[1]).toMatchObject({ title: 'kiln', version: '1.0.0', unrestored: true });
  expect((await offprint(['list'], { cwd })).stdout).toMatch(
    /^docs\/private .*\(not here yet\)\n\n.*Run: offprint update\n$/m,
  );
  expect((await offprint(['search', 'heats'], { cwd })).stderr).toContain(
    'Not here yet, so not searched: docs/private.',
  );
  expect((await (await agentIn(cwd))('list_docs')).inner).toContain('docs/private: NOT HERE YET');
});

test("an upgraded member's stale docs answer with their warning, and update mends them from its folder", async () => {
  const installed = { ...kiln('1.0.0', 'apps/old'), ...kiln('2.0.0', 'apps/new') };
  const root = await project({ 'pnpm-workspace.yaml': 'packages: [apps/*]', ...MEMBERS, ...installed }, 'apps/old');
  await add({ name: 'kiln', dir: join(root, 'apps/new'), output: join(root, 'docs/kiln-2'), offline: true });
  const run = (folder, ...args) => offprint(args, { cwd: join(root, folder) });
  const hitsIn = async (folder) => JSON.parse((await run(folder, 'search', 'heats', '--json')).stdout);
  writeFiles(root, kiln('3.0.0', 'apps/new'));
  const stale = [{ version: '2.0.0', stale: { installed: '3.0.0' } }];
  expect([await hitsIn('.'), await hitsIn('apps/new'), await hitsIn('apps/old')]).toMatchObject([
    stale,
    stale,
    [{ version: '1.0.0' }],
  ]);
  expect((await run('.', 'read', 'fire')).stdout).toContain('Stale: stored for kiln 2.0.0');
  expect((await run('apps/new', 'update', '--offline')).status).toBe(0);
  expect(await hitsIn('.')).toMatchObject([{ version: '3.0.0' }]);
});
