import fs from 'node:fs';
import { basename, join } from 'node:path';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { pageDiff } from '../../../src/engine/corpus/diff.ts';
import { filesIn, offprint, scratchFolder } from '../../support/command.js';
import { counts, projectWith } from '../../support/config-project.js';
import { doc, reply, serveSite } from '../../support/site.js';

// Each test runs the command many times.
vi.setConfig({ testTimeout: 300_000 });

const FIRST = {
  '/docs/': doc('Home', { menu: ['a', 'b'] }),
  '/docs/a': doc('A', { body: '<p>Fire at dawn.</p>' }),
  '/docs/b': doc('B'),
};
const SECOND = {
  '/docs/': doc('Home', { menu: ['a', 'c'] }),
  '/docs/a': doc('A', { body: '<p>Fire at dusk.</p>' }),
  '/docs/c': doc('C'),
};

const diffOf = async (...args) => JSON.parse((await offprint(['diff', ...args, '--json'])).stdout).sources;

function expectSecondEdition([{ counts: found, pages }]) {
  expect(found).toEqual(counts(1, 1, 1, 1));
  expect(pages.map(({ change, title }) => `${change} ${title}`)).toEqual(['added C', 'changed A', 'removed B']);
  expect(pages[0].diff).toMatch(/^@@ -0,0 \+\d+,\d+ @@\n\+# C\n/);
  expect(pages[1].diff.match(/^[-+].*/gm)).toEqual(['-Fire at dawn.', '+Fire at dusk.']);
  expect(pages[2].diff).toContain('\n-# B\n');
}

test('a corpus in a fresh clone is checked for drift, refreshed and diffed', async () => {
  const site = await serveSite({ ...FIRST });
  const dir = join(scratchFolder(), 'docs');
  await offprint([`${site.origin}/docs/`, '-o', dir, '--delay', '0']);
  const forgetState = () => fs.rmSync(join(dir, '.offprint'), { recursive: true });
  forgetState();
  const check = () => offprint(['update', dir, '--check']);
  expect((await check()).status).toBe(0);
  site.routes['/docs/b'] = reply('', 501);
  expect((await check()).status).toBe(1);

  const before = filesIn(dir);
  Object.assign(site.routes, SECOND);
  expect(await check()).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(`changed ${site.origin}/docs/a\n`),
  });
  expect([filesIn(dir), fs.existsSync(join(dir, '.offprint'))]).toEqual([before, false]);

  await offprint(['update', dir]);
  expectSecondEdition(await diffOf(dir));
  const [, start, firstLine] = /\+(\d+),\d+ @@\n (.*)/.exec((await diffOf(dir))[0].pages[1].diff);
  expect(filesIn(dir)['a.md'].split('\n').indexOf(firstLine) + 1).toBe(Number(start));
  expect((await offprint(['diff'], { cwd: dir })).stdout).toMatch(
    /1 added, 1 changed, 1 removed[^]*--- a\/a.md\n\+\+\+ b\/a.md\n@@/,
  );
  forgetState();
  const [{ pages }] = await diffOf(dir);
  expect(pages.map(({ change, diff }) => [change, !!diff])).toEqual([
    ['added', true],
    ['changed', false],
    ['removed', false],
  ]);
});

test('snapshots are compared with the one before, or with any other', async () => {
  const site = await serveSite({ ...FIRST });
  const project = projectWith({ name: 's', type: 'web', rootUrl: `${site.origin}/docs/` });
  await project.run();
  Object.assign(site.routes, SECOND);
  await project.run();
  project.forgetState();
  expectSecondEdition(await diffOf(project.out));
  expectSecondEdition(await diffOf(project.latest('s')));
  await project.run();
  const [first, second] = project.snapshots();
  expect((await diffOf(project.out))[0].pages).toEqual([]);
  expectSecondEdition(await diffOf(second));
  expectSecondEdition(await diffOf(basename(first), project.latest(), '--source', 's'));
  expect(await offprint(['diff', project.dir])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('neither a corpus nor snapshots'),
  });
});

test('a diff turns the one text into the other', () => {
  const text = fc
    .array(fc.constantFrom('', 'a', 'b', '- item', '+ item', '@@ x'))
    .map((lines) => lines.map((line) => `${line}\n`).join(''));
  const applies = (before, after) =>
    expect(applyPatch(before, pageDiff({ text: before, linesAbove: 0 }, { text: after, linesAbove: 0 }))).toBe(after);
  fc.assert(
    fc.property(text, text, (before, after) => void applies(before, after)),
    { seed: 6 },
  );
  const [before, after] = ['old', 'new'].map((word) =>
    Array.from({ length: 1500 }, (_, n) => `${word} ${n}\n`).join(''),
  );
  applies(before, after);
});
