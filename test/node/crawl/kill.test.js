import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesIn, jsonIn, offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { doc, moved, names, serveSite } from '../../support/site.js';

const KILLER = new URL('../../support/kill-at-write.js', import.meta.url).href;

const edition = (label, count) => ({
  '/docs/': doc('Home', { links: ['p0', 'former', 'missing', 'copy'] }),
  '/docs/former': moved('p3'),
  '/docs/copy': doc('Leaf'),
  '/docs/leaf': doc('Leaf'),
  ...Object.fromEntries(
    names(count).map((name, i) => [
      `/docs/${name}`,
      doc(i % 2 ? name : `${name} ${label}`, { links: ['leaf', ...names(count).slice(i * 2 + 1, i * 2 + 3)] }),
    ]),
  ),
});

/** What must not depend on when or in how many runs the corpus was made. */
function contentOf(dir) {
  const { pages, errors, skipped, complete } = jsonIn(dir);
  const files = Object.entries(filesIn(dir)).map(([path, text]) => [
    path,
    path.startsWith('_') ? '' : text.replace(/^fetched: .*/m, ''),
  ]);
  return { files, pages: pages.map(({ fetchedAt, fileSha256, ...page }) => page), errors, skipped, complete };
}

test.each([
  ['a first crawl', false],
  ['a refresh', true],
])('promise 1: killed at any point, %s resumes to the same corpus', { timeout: 240_000 }, async (_name, isRefresh) => {
  const site = await serveSite(edition('first', 12));
  const scratch = scratchFolder();
  const crawl = (dir, killAt) =>
    offprint([`${site.origin}/docs/`, '-o', join(scratch, dir), '--delay', '0'], {
      env: killAt && { KILL_AT_WRITE: killAt, NODE_OPTIONS: `--import=${KILLER}` },
    });
  fs.mkdirSync(join(scratch, 'start'));
  if (isRefresh) {
    await crawl('start');
    for (const name of names(12).slice(9)) delete site.routes[`/docs/${name}`];
    Object.assign(site.routes, edition('second', 9));
  }
  const fromStart = (dir) => (fs.cpSync(join(scratch, 'start'), join(scratch, dir), { recursive: true }), dir);
  await crawl(fromStart('whole'));
  const whole = contentOf(join(scratch, 'whole'));
  const wholePages = [pagesIn(join(scratch, 'start')), pagesIn(join(scratch, 'whole'))]
    .flatMap(Object.values)
    .map((page) => page.replace(/^fetched: .*/m, ''));

  let kills = 0;
  const points = fc.uniqueArray(fc.noBias(fc.integer({ min: 1, max: isRefresh ? 80 : 140 })), {
    minLength: 12,
    maxLength: 12,
  });
  for (const point of fc.sample(points, { seed: 41, numRuns: 1 })[0]) {
    const dir = fromStart(`killed-${point}`);
    if ((await crawl(dir, point)).status === null) kills++;
    for (const page of Object.values(pagesIn(join(scratch, dir))))
      expect(wholePages).toContain(page.replace(/^fetched: .*/m, ''));
    expect(await crawl(dir), `after write ${point}`).toMatchObject({ status: 0 });
    expect(contentOf(join(scratch, dir)), `after write ${point}`).toEqual(whole);
  }
  expect(kills).toBeGreaterThan(8);
});
