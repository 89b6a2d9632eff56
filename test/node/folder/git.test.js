// A corpus folder in a repository, as several people and their tools treat it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { offprint, pagesIn, scratchFolder } from '../../support/command.js';
import { doc, docsAt, layout, names, reply, serveSite } from '../../support/site.js';

const CHAPTERS = names(6);
const IDENTITY = ['user.name=Test', 'user.email=test@localhost', 'commit.gpgsign=false', 'pull.rebase=false'];

function project(dir) {
  const git = (...args) =>
    spawnSync('git', [...IDENTITY.flatMap((pair) => ['-c', pair]), ...args], { cwd: dir, encoding: 'utf8' });
  const commit = () => (git('add', '.'), git('commit', '--allow-empty', '-m', `Refresh in ${dir}`));
  const docs = join(dir, 'docs');
  return { dir, docs, git, commit, update: (...flags) => offprint(['update', docs, '-q', ...flags]) };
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

test('promise 4: two clones refresh and merge without a conflict, and a second refresh leaves git clean', async () => {
  const { one, other } = await clones();
  for (const clone of [one, other]) {
    expect((await clone.update()).status).toBe(0);
    expect(clone.git('status', '--short').stdout).toBe(' M docs/_changes.json\n');
    clone.commit();
  }
  expect(one.git('pull', '--no-edit', other.dir).status).toBe(0);
  await one.update();
  expect(one.git('status', '--short').stdout).toBe('');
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
  expect(pagesIn(one.docs)).toEqual(before);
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
