import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { search } from '../../../native-host/operations/search.ts';
import { CLI, projectFolder } from '../../support/mcp-client.js';
import { storeCorpus } from '../../support/stored-corpus.js';

const page = (words) => `# Ferries\n\n${words}\n`;

/** Searching another folder drops the indexes in memory, as a new process would. */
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

test('follows edits, additions and removals, in memory and through the cache', async () => {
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

test('the cache is ignored by git, reused, made again when damaged, and left alone when newer', async () => {
  const dir = storeCorpus(projectFolder(), { 'a.md': page('A harbour.') });
  const cache = join(dir, '.offprint/search.json.gz');
  await coldSearch('harbour', dir);
  expect(fs.readFileSync(join(dir, '.offprint/.gitignore'), 'utf8')).toBe('*\n');
  const [whole, { ino }] = [fs.readFileSync(cache, 'hex'), fs.statSync(cache)];
  expect(await coldSearch('harbour', dir)).toEqual(['a.md']);
  expect(fs.statSync(cache).ino).toBe(ino);
  const newer = gzipSync('{"formatVersion":99,"pages":7}').toString('hex');
  for (const [text, after] of [
    [whole.slice(0, 98), whole],
    ['', whole],
    [newer, newer],
  ]) {
    fs.writeFileSync(cache, text, 'hex');
    expect(await coldSearch('harbour', dir)).toEqual(['a.md']);
    expect(fs.readFileSync(cache, 'hex')).toBe(after);
  }
});

test('no cache is written through a link', async () => {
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
    'docs/one/a.md:3  Ferries > --slow\n  https://docs.example.com/a\n  --slow Enters the \ufffd[2Jharbour slowly.\n',
  );
  expect(JSON.parse(run('the', 'harbour', 'docs/two', '--json').stdout)).toMatchObject([{ path: 'docs/two/a.md' }]);
});

test('a full match in a small corpus comes before a partial one in a big corpus', async () => {
  const root = projectFolder();
  const filler = Array.from({ length: 2000 }, (_, n) => `## Stop ${n}\n\nThe bus halts here.\n`).join('\n');
  storeCorpus(join(root, 'big'), { 'a.md': filler, 'b.md': page('A captain waves.') });
  storeCorpus(join(root, 'small'), { 'a.md': page('The captain moors.'), 'b.md': page('A ticket.') });
  expect(await coldSearch('captain moors', root)).toEqual(['small/a.md', 'big/b.md']);
});
