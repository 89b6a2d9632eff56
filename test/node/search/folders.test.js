import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { search } from '../../../native-host/operations/search.ts';
import { CLI, projectFolder } from '../../support/mcp-client.js';
import { storeCorpus } from '../../support/stored-corpus.js';

const page = (words) => `# Ferries\n\n${words}\n`;

/** Searching another folder drops the manifests in memory, as a new process would. */
async function coldSearch(query, dir, onWarning) {
  await search(query, { dirs: [storeCorpus(projectFolder(), { 'a.md': '' })] });
  return (await search(query, { dirs: [dir], onWarning })).map(({ path }) => relative(dir, path));
}

test('finds corpora and the latest run of a config, and no snapshot, hidden folder or link', async () => {
  const root = projectFolder();
  for (const dir of [
    'docs/a',
    'specs/latest/b',
    'specs/snapshots/2026/b',
    'snapshots/c',
    '.hidden/d',
    'node_modules/e',
  ])
    storeCorpus(join(root, dir), { 'p.md': page('A harbour.') });
  fs.writeFileSync(join(root, 'specs/latest/_run.json'), '{}');
  fs.symlinkSync(storeCorpus(projectFolder(), { 'p.md': page('A harbour.') }), join(root, 'link'));
  expect((await coldSearch('harbour', root)).sort()).toEqual([
    'docs/a/p.md',
    'snapshots/c/p.md',
    'specs/latest/b/p.md',
  ]);
  expect(fs.readdirSync(join(root, 'specs/latest/b')).sort()).toEqual(['_manifest.json', 'p.md']);
});

test('follows edits, additions and removals, in one process and in the next', async () => {
  const dir = storeCorpus(projectFolder(), { 'a.md': page('A harbour.'), 'b.md': page('A ticket.') });
  const warnings = [];
  expect(await coldSearch('harbour', dir)).toEqual(['a.md']);
  fs.writeFileSync(join(dir, 'a.md'), page('A captain.'));
  expect(await search('captain', { dirs: [dir] })).toMatchObject([
    { line: 1, heading: 'Ferries', excerpt: 'A captain.' },
  ]);
  storeCorpus(dir, { 'b.md': page('A ticket.'), 'c.md': page('The captain.') });
  fs.rmSync(join(dir, 'b.md'));
  expect(await coldSearch('captain ticket', dir, (warning) => warnings.push(warning))).toEqual(['c.md']);
  expect(warnings).toEqual([expect.stringMatching(/1 page .* cannot be read, such as b\.md/)]);
});

const indexIn = (dir) => join(dir, '.offprint/search/index-3.sqlite');

test("the index is ignored by git, takes the place of earlier releases', and is not written again", async () => {
  const dir = storeCorpus(projectFolder(), {
    'a.md': page('A harbour.'),
    '.offprint/search.json.gz': '',
    '.offprint/search/index-2.sqlite': '',
  });
  await coldSearch('harbour', dir);
  expect(fs.readFileSync(join(dir, '.offprint/.gitignore'), 'utf8')).toBe('*\n');
  expect(fs.existsSync(join(dir, '.offprint/search.json.gz'))).toBe(false);
  expect(fs.readdirSync(join(dir, '.offprint/search'))).toEqual(['index-3.sqlite']);
  const { mtimeMs } = fs.statSync(indexIn(dir));
  expect(await coldSearch('harbour', dir)).toEqual(['a.md']);
  expect(fs.statSync(indexIn(dir)).mtimeMs).toBe(mtimeMs);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, 9000)],
  ['no database', () => 'text'],
  ['overwritten towards its end', (bytes) => bytes.fill(7, 30_000)],
])('an index that is %s is made again', async (_name, damage) => {
  const dir = storeCorpus(projectFolder(), { 'a.md': page('A harbour.') });
  await coldSearch('harbour', dir);
  const whole = fs.readFileSync(indexIn(dir));
  fs.writeFileSync(indexIn(dir), damage(Buffer.from(whole)));
  expect(await coldSearch('harbour', dir)).toEqual(['a.md']);
  expect(fs.readFileSync(indexIn(dir)).equals(whole)).toBe(true);
});

test('a search that was killed while it indexed is made good, also by several processes at once', async () => {
  const text = (n) => page(`Berth ${n}. ${'The tide turns.\n\n'.repeat(300)}`);
  const dir = storeCorpus(
    projectFolder(),
    Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${n}.md`, text(n)])),
  );
  const start = () => spawn(process.execPath, [CLI, 'search', 'berth', '299', '-d', dir, '-n', '1']);
  const killed = start();
  await expect
    .poll(() => fs.statSync(`${indexIn(dir)}-journal`, { throwIfNoEntry: false })?.size > 0, {
      interval: 5,
      timeout: 20_000,
    })
    .toBe(true);
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  const outputs = await Promise.all(
    [start(), start(), start()].map(async ({ stdout }) => (await stdout.toArray()).join('')),
  );
  expect(outputs).toEqual(Array(3).fill(expect.stringContaining('299.md:1')));
  expect(fs.readdirSync(join(dir, '.offprint/search'))).toEqual(['index-3.sqlite']);
});

test('no index is written through a link', async () => {
  const [dir, outside] = [storeCorpus(projectFolder(), { 'a.md': page('A harbour.') }), projectFolder()];
  fs.symlinkSync(outside, join(dir, '.offprint'));
  expect(await coldSearch('harbour', dir)).toEqual(['a.md']);
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('a corpus that cannot be used is named, and the others are still searched', async () => {
  const [root, warnings] = [projectFolder(), []];
  storeCorpus(join(root, 'good'), { 'a.md': page('A harbour.') });
  storeCorpus(join(root, 'newer'), { 'a.md': page('A harbour.') }, { formatVersion: 99 });
  expect(await coldSearch('harbour', root, (warning) => warnings.push(warning))).toEqual(['good/a.md']);
  expect(warnings).toEqual([expect.stringContaining('has format 99')]);
  await expect(search('harbour', { dirs: [join(root, 'newer')] })).rejects.toThrow('Update Offprint');
});

test('the command prints hits as text or JSON, and explains wrong usage', () => {
  const cwd = projectFolder();
  const run = (...args) => spawnSync(process.execPath, [CLI, 'search', ...args], { cwd, encoding: 'utf8' });
  expect(run('harbour')).toMatchObject({ status: 2, stderr: expect.stringContaining('no corpus') });
  storeCorpus(join(cwd, 'docs/one'), { 'a.md': page('`--slow`\n\nEnters the \x1b[2Jharbour slowly.') });
  storeCorpus(join(cwd, 'docs/two'), { 'a.md': page('A harbour.') });
  expect(run('--', '--slow').stdout).toBe(
    'docs/one/a.md:3  Ferries > --slow\n  docs/one  https://docs.example.com/a\n  --slow Enters the \ufffd[2Jharbour slowly.\n',
  );
  expect(JSON.parse(run('the', 'harbour', 'docs/two', '--json').stdout)).toMatchObject([{ path: 'docs/two/a.md' }]);
  expect(run('port', '--also', 'harbour', '-d', 'two')).toMatchObject({
    stderr: 'No page has: port.\n',
    stdout: expect.stringContaining('docs/two/a.md'),
  });
});

test('a full match in a small corpus comes before a partial one in a big corpus', async () => {
  const root = projectFolder();
  const filler = Array.from({ length: 2000 }, (_, n) => `## Stop ${n}\n\nThe bus halts here.\n`).join('\n');
  storeCorpus(join(root, 'big'), { 'a.md': filler, 'b.md': page('A captain waves.') });
  storeCorpus(join(root, 'small'), { 'a.md': page('The captain moors.'), 'b.md': page('A ticket.') });
  expect(await coldSearch('captain moors', root)).toEqual(['small/a.md', 'big/b.md']);
});
