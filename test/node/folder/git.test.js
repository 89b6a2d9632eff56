// A corpus folder in a repository, as several people and their tools treat it.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonIn, offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { gitIn } from '../../support/git.js';
import { doc, docsAt, layout, names, reply, serveSite } from '../../support/site.js';

const CHAPTERS = names(6);

function project(dir) {
  const docs = join(dir, 'docs');
  return { dir, docs, ...gitIn(dir), update: (...flags) => offprint(['update', docs, '-q', ...flags]) };
}

/** Two clones of a project that has crawled a site whose every reply differs. */
async function clones() {
  let serial = 0;
  const noisy = (request, response) =>
    reply(doc('p0', { head: `<!-- ${++serial} -->`, links: ['gone'] }), 200, { etag: `"${serial}"` })(
      request,
      response,
    );
  const site = await serveSite({
    '/docs/': doc('Home', { menu: CHAPTERS }),
    ...docsAt('/docs/', CHAPTERS, { menu: ['gone'] }),
    '/docs/p0': noisy,
  });
  const origin = project(scratchFolder());
  origin.git('init');
  await offprint([`${site.origin}/docs/`, '-o', origin.docs, '-q']);
  origin.commit();
  const [one, other] = [project(scratchFolder()), project(scratchFolder())];
  for (const clone of [one, other]) clone.git('clone', origin.dir, '.');
  return { site, origin, one, other };
}

test('promise 4: a refresh that changes no page leaves git clean, in a fresh clone and after a change', async () => {
  const { site, one } = await clones();
  expect([(await one.update()).status, one.status()]).toEqual([0, '']);
  site.routes['/docs/p1'] = doc('p1', { body: '<p>Celadon is green.</p>' });
  await one.update();
  expect(jsonIn(one.docs, '_changes.json').counts.changed).toBe(1);
  one.commit();
  await one.update();
  expect([one.status(), jsonIn(one.docs, '_changes.json').counts.changed]).toEqual(['', 0]);
});

test('a _changes.json that git tracks goes on describing the last change', async () => {
  const { site, origin } = await clones();
  fs.rmSync(join(origin.docs, '.gitignore'));
  origin.git('add', '--force', 'docs/_changes.json');
  origin.commit();
  await origin.update();
  expect(origin.status()).toBe('');
  site.routes['/docs/p1'] = doc('p1', { body: '<p>Celadon is green.</p>' });
  await origin.update();
  origin.commit();
  await origin.update();
  expect([origin.status(), jsonIn(origin.docs, '_changes.json').counts.changed]).toEqual(['', 1]);
});

test('a page that fails is reported and can be retried, and leaves nothing to commit', async () => {
  const { site, one } = await clones();
  site.routes['/docs/p1'] = reply('', 403);
  expect([(await one.update()).stderr, one.status()]).toEqual([expect.stringMatching(/failed \S+p1/), '']);
  site.routes['/docs/p1'] = doc('p1', { body: '<p>Celadon is green.</p>' });
  await one.update('--retry-failed');
  expect(pagesIn(one.docs)['p1.md']).toContain('Celadon');
});

test('a merge conflict is named, and its remedy brings back the pages of both sides', async () => {
  const { site, one, other } = await clones();
  Object.assign(site.routes, docsAt('/docs/', ['left', 'right']));
  for (const [clone, added] of [
    [one, 'left'],
    [other, 'right'],
  ]) {
    site.routes['/docs/'] = doc('Home', { menu: [...CHAPTERS, added] });
    await clone.update();
    clone.commit();
  }
  site.routes['/docs/'] = doc('Home', { menu: [...CHAPTERS, 'left', 'right'] });
  expect(one.git('pull', '--no-edit', other.dir).status).toBe(1);
  expect(await one.update()).toMatchObject({ status: 1, stderr: expect.stringMatching(/merge conflict.*--theirs/) });
  one.git('checkout', '--theirs', 'docs/_manifest.json');
  expect(await one.update()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('llms.txt had a merge conflict'),
  });
  expect(Object.keys(pagesIn(one.docs))).toEqual(['index', 'left', ...CHAPTERS, 'right'].map((name) => `${name}.md`));
  expect(one.git('grep', '-c', '<<<<<<<').stdout).toBe('');
});

test('in a fresh clone an outage exits with 1 and replaces nothing, until it is accepted', async () => {
  const { site, one } = await clones();
  const before = pagesIn(one.docs);
  const notice = '<p>Tämän sivun sisältöä ei juuri nyt voida näyttää, koska tietokanta ei vastaa kyselyihin.</p>';
  for (const name of CHAPTERS.slice(2)) site.routes[`/docs/${name}`] = layout(`<h1>${name}</h1>${notice.repeat(2)}`);
  expect(await one.update()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--accept-changes[^]*Held back: 7 pages/),
  });
  expect([pagesIn(one.docs), one.status()]).toEqual([before, '']);
  expect(JSON.parse((await offprint(['list', one.dir, '--json'])).stdout)).toMatchObject([{ heldBack: true }]);
  expect((await one.update('--accept-changes')).status).toBe(0);
  expect(pagesIn(one.docs)['p3.md']).toContain('tietokanta');
});

test("grep finds a page's text once, and a damaged cache is made again", async () => {
  const { site, origin } = await clones();
  const state = join(origin.docs, '.offprint');
  const files = (dir) =>
    fs
      .readdirSync(dir, { recursive: true })
      .map((path) => join(dir, path))
      .filter((path) => fs.statSync(path).isFile());
  for (const body of ['<p>Celadon is green.</p>', '<p>Celadon is pale.</p>']) {
    site.routes['/docs/p1'] = doc('p1', { body });
    await origin.update();
  }
  expect((await offprint(['search', 'celadon', '--dir', origin.docs])).stdout).toContain('p1.md');
  const holders = files(origin.docs).filter((path) => /celadon/i.test(fs.readFileSync(path, 'latin1')));
  expect(holders).toEqual([join(origin.docs, 'p1.md')]);

  const before = pagesIn(origin.docs);
  for (const path of files(state).filter((one) => one.endsWith('.gz'))) fs.truncateSync(path, 20);
  expect((await origin.update()).status).toBe(0);
  expect(pagesIn(origin.docs)).toEqual(before);
});
