// Each sample was written by the release that introduced its format. Never remake one: add another for a new version.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, jsonIn, offprint, pagesIn } from '../../support/command.js';
import { serveSample, unpackSample } from '../../support/sample-site.js';

const UNCHANGED = { added: 0, changed: 0, unchanged: 3, removed: 0 };

test('a corpus folder of format 1 is searched, shows its last changes, and refreshes without a rewrite', async () => {
  const dir = unpackSample('corpus-folder-1');
  const before = pagesIn(dir);
  expect((await offprint(['search', 'cone', '--dir', dir])).stdout).toContain('firing.md');
  expect((await offprint(['diff', dir])).stdout).toMatch(/-Fire to cone 5\.\n\+Fire to cone 6\./);
  expect((await offprint(['update', dir], await serveSample(6))).status).toBe(0);
  expect([pagesIn(dir), jsonIn(dir, '_changes.json').counts]).toEqual([before, UNCHANGED]);
});

test('a crawl that was stopped in format 1 resumes', async () => {
  const dir = unpackSample('stopped-crawl-1');
  const { site, env } = await serveSample(6);
  await offprint(['update', dir], { env });
  expect([Object.keys(pagesIn(dir)), site.asked(/sitemap/)]).toEqual([['api/glaze.md', 'firing.md', 'index.md'], []]);
});

test('a snapshot folder of format 1 shows its last changes and is continued, its snapshots untouched', async () => {
  const dir = unpackSample('snapshot-folder-1');
  const snapshots = filesIn(join(dir, 'specs/snapshots'));
  expect((await offprint(['diff', join(dir, 'specs')])).stdout).toContain('+Fire to cone 6.');
  expect((await offprint(['update', join(dir, 'specs')])).stderr).toContain('run --config');
  const { stdout } = await offprint(['run', '--config', join(dir, 'config.json')], await serveSample(6));
  expect(JSON.parse(stdout).sources[0].changes).toEqual(UNCHANGED);
  expect(filesIn(join(dir, 'specs/snapshots'))).toMatchObject(snapshots);
});

test.each([
  ['corpus-folder-1', '.offprint/format', (dir) => ['update', dir]],
  ['snapshot-folder-1', 'specs/.offprint/format', (dir) => ['run', '--config', join(dir, 'config.json')]],
  ['snapshot-folder-1', 'specs/latest/kiln/_manifest.json', (dir) => ['run', '--config', join(dir, 'config.json')]],
])('%s with a newer %s is refused and left untouched', async (name, file, args) => {
  const dir = unpackSample(name);
  fs.writeFileSync(
    join(dir, file),
    fs.readFileSync(join(dir, file), 'utf8').replace(/^1$|(?<="formatVersion": )1/m, '99'),
  );
  const before = filesIn(dir);
  expect(await offprint(args(dir), await serveSample(7))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Update Offprint'),
  });
  expect(filesIn(dir)).toEqual(before);
});
