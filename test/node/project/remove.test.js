import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl, init, remove, update } from '../../../dist/index.js';
import { filesIn, jsonIn, scratchFolder } from '../../support/command.js';
import { projectAt, teamProject } from '../../support/team-project.js';

test('remove deletes a corpus by its package, folder or title, and AGENTS.md follows', async () => {
  const { dir, run, read, has } = await teamProject(['kiln', '@clay/kiln'], { 'manual/index.md': '# Glaze Book' });
  await crawl({ url: join(dir, 'manual'), source: 'folder', output: join(dir, 'docs/glaze') });
  await init({ dir });
  expect(await run('remove', 'kiln', 'klin')).toMatchObject({ status: 2, stderr: expect.stringContaining('"klin"') });
  expect((await run('remove', 'npm:kiln')).status).toBe(0);
  await expect(remove({ name: 'kiln', dir })).rejects.toThrow(/No corpus is called/);
  expect(read('AGENTS.md').match(/`docs\/.*?`/g)).toEqual(['`docs/glaze`', '`docs/vendor/@clay/kiln`']);

  await remove({ name: 'glaze book', dir: join(dir, 'manual') });
  await remove({ name: 'docs/vendor/@clay/kiln/', dir });
  expect([fs.readdirSync(join(dir, 'docs')), has('manual/index.md')]).toEqual([[], true]);
  expect(read('AGENTS.md')).toContain('No manual is stored');
});

test("the user's own files and edits stay, and a reformatted page goes", async () => {
  const { dir, read, write } = await teamProject(['kiln']);
  write({
    'docs/vendor/kiln/notes/mine.md': 'Mine',
    'docs/vendor/kiln/docs/firing.md': 'My edit',
    'docs/vendor/kiln/docs/cooling.md': read('docs/vendor/kiln/docs/cooling.md').replace('it cool', 'it\ncool'),
  });
  const { output, edited } = await remove({ name: 'kiln', dir });
  expect([edited, filesIn(output)]).toEqual([
    ['docs/firing.edited.md'],
    { 'docs/firing.edited.md': 'My edit', 'notes/mine.md': 'Mine' },
  ]);
  expect(fs.existsSync(join(output, '.offprint'))).toBe(false);
});

test('an untracked corpus goes from a clone that has not restored it, and its edits stay out of git', async () => {
  const origin = await teamProject(['kiln']);
  await update({ output: join(origin.dir, 'docs/vendor/kiln'), tracked: false });
  await init({ dir: origin.dir });
  origin.commit();
  const clone = projectAt(scratchFolder());
  clone.git('clone', origin.dir, '.');
  await remove({ name: 'kiln', dir: clone.dir });
  expect([clone.has('docs/vendor'), clone.read('AGENTS.md').includes('kiln')]).toEqual([false, false]);

  origin.write({ 'docs/vendor/kiln/docs/firing.md': 'Private' });
  expect((await remove({ name: 'kiln', dir: origin.dir })).kept).toEqual(['.gitignore', 'docs']);
  expect(origin.git('status', '--short', '--ignored', '-uall').stdout).toContain(
    '!! docs/vendor/kiln/docs/firing.edited.md',
  );
});

test('nothing is deleted where the name is ambiguous, a link is in the way, or a run holds the folder', async () => {
  const { dir, write } = await teamProject(['kiln'], { 'outside/page.md': '' });
  const output = join(dir, 'docs/vendor/kiln');
  fs.cpSync(output, join(dir, 'old/kiln'), { recursive: true });
  await expect(remove({ name: 'kiln', dir })).rejects.toThrow(/Several corpora/);

  const manifest = jsonIn(output);
  manifest.pages[2].outputPath = 'link/page.md';
  write({ 'docs/vendor/kiln/_manifest.json': JSON.stringify(manifest), 'old/kiln/.offprint/lock-browser-0-0-x': '' });
  const before = filesIn(output);
  fs.symlinkSync(join(dir, 'outside'), join(output, 'link'));
  await expect(remove({ name: output, dir })).rejects.toThrow(/symbolic link/);
  expect(filesIn(output)).toMatchObject(before);
  expect(fs.readdirSync(join(dir, 'outside'))).toEqual(['page.md']);
  await expect(remove({ name: 'old/kiln', dir })).rejects.toThrow(/already running/);
});
