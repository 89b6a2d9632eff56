// Updating a whole project, and the account of that for a pull request.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffSummary, init, update, updateAll } from '../../../dist/index.js';
import { jsonIn, scratchFolder } from '../../support/command.js';
import { packageFiles, projectAt, teamProject } from '../../support/team-project.js';

const NOTHING = 'No documentation has changed.\n';

test('the summary tells of an upgrade once, and of no corpus that was committed before', async () => {
  const { dir, run, write, commit, status } = await teamProject(['kiln', 'clay']);
  await init({ dir });
  expect(await diffSummary({ dir })).toContain('### `clay` `1.0.0`\n\n- New: 3 pages in `docs/vendor/clay`');
  commit();
  write(packageFiles('kiln', '2.0.0', { firing: 'Fire fast.', venting: 'Open it.' }));
  fs.rmSync(join(dir, 'node_modules/kiln/docs/cooling.md'));
  await update({ output: join(dir, 'docs/vendor/kiln') });
  expect((await run('diff', '--summary')).stdout).toBe(
    [
      '## Documentation: 1 manual changed\n',
      '### `kiln` `1.0.0` → `2.0.0`\n',
      '- Pages in `docs/vendor/kiln`: 1 added, 1 changed, 1 removed',
      '  - added: `docs/venting.md`',
      '  - changed: `docs/firing.md`',
      '  - removed: `docs/cooling.md`\n',
    ].join('\n'),
  );
  commit();
  await updateAll({ dirs: [dir] });
  expect([status(), await diffSummary({ dir })]).toEqual(['', NOTHING]);
});

test("a dependency's part of the summary begins with what its API has lost", async () => {
  const { dir, write } = await teamProject(['kiln']);
  for (const [version, types] of [
    ['1.0.0', 'export function fire(): void; export function vent(): void;'],
    ['2.0.0', 'export function fire(cone: number): void; export function cool(): void;'],
  ]) {
    write({ ...packageFiles('kiln', version), 'node_modules/kiln/index.d.ts': types });
    await updateAll({ dirs: [dir] });
  }
  expect(await diffSummary({ dir })).toMatch(
    /`2\.0\.0`\n\n- API removed: `vent.*\n- API changed: `fire.*\n- API added: `cool.*\n- Pages/,
  );
});

test('a clone restores an untracked corpus with nothing to commit, and the summary does not name it', async () => {
  const origin = await teamProject(['kiln', 'clay']);
  await update({ output: join(origin.dir, 'docs/vendor/kiln'), tracked: false });
  await init({ dir: origin.dir });
  origin.commit();
  const clone = projectAt(scratchFolder());
  clone.git('clone', origin.dir, '.');
  clone.write({ ...packageFiles('kiln', '1.0.0'), ...packageFiles('clay', '1.0.0') });
  expect([clone.has('docs/vendor/kiln/llms.txt'), await diffSummary(clone)]).toEqual([false, NOTHING]);
  expect((await clone.run('update')).status).toBe(0);
  expect([clone.has('docs/vendor/kiln/llms.txt'), clone.status(), await diffSummary(clone)]).toEqual([
    true,
    '',
    NOTHING,
  ]);
});

test("someone else's _manifest.json fails no update and hides no corpus, while a damaged one of ours is named", async () => {
  const { dir, run, read, write } = await teamProject(['kiln']);
  const { formatVersion, ...inherited } = jsonIn(join(dir, 'docs/vendor/kiln'));
  write({
    '_manifest.json': '{"name":"app","formatVersion":7}',
    'docs/_manifest.json': '[1, 2]',
    'build/_manifest.json': 'not JSON',
    'copied/_manifest.json': JSON.stringify(inherited),
  });
  expect(await run('update')).toMatchObject({ status: 0, stderr: expect.stringContaining('Refreshed 1 corpus') });
  await init({ dir });
  expect(read('AGENTS.md')).not.toContain('`build`');
  write({ 'docs/vendor/kiln/_manifest.json': '' });
  expect(await run('update')).toMatchObject({ status: 1, stderr: expect.stringContaining('cannot be read') });
});

test('the summary tells of a removal until it is committed, and of none that was untracked', async () => {
  const { dir, run, git, commit } = await teamProject(['kiln', 'clay', 'glaze']);
  await update({ output: join(dir, 'docs/vendor/clay'), tracked: false });
  commit();
  await run('remove', 'kiln', 'clay');
  const summary =
    '## Documentation: 1 manual changed\n\n### `kiln` `1.0.0`\n\n- Removed: 3 pages in `docs/vendor/kiln`\n';
  expect(await diffSummary({ dir })).toBe(summary);
  git('add', '-A');
  expect(await diffSummary({ dir: join(dir, 'docs') })).toBe(summary);
  commit();
  expect(await diffSummary({ dir })).not.toContain('kiln');
});
