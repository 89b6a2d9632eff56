import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { update } from '../../../dist/index.js';
import { jsonIn } from '../../support/command.js';
import { mirror } from '../../support/mirror.js';
import { doc, docsAt, inTurn, layout, moved, names, reply, tagged, text } from '../../support/site.js';

const manual = () => ({
  '/docs/': doc('Home', { links: ['a', 'b', 'c', 'd'] }),
  '/docs/a': doc('a', { links: ['behind', 'b#sec-1'] }),
  ...docsAt('/docs/', ['b', 'c', 'd', 'behind']),
});

async function crawled(routes = manual(), options) {
  const m = await mirror(routes);
  await m.run(options);
  return { ...m, before: m.pages(), forgetState: () => fs.rmSync(join(m.output, '.offprint'), { recursive: true }) };
}

test.each([
  ['in place', false, 'lean'],
  ['in a fresh clone', true, 'lean'],
  ['in a fresh clone with full frontmatter', true, 'full'],
])('promise 4: an unchanged site rewrites no page file %s', async (_name, isClone, frontmatter) => {
  let serial = 0;
  const noisy = (request, response) =>
    reply(doc('c', { head: `<!-- ${++serial} -->` }), 200, { etag: `"${serial}"` })(request, response);
  const m = await crawled({ ...manual(), '/docs/c': noisy }, { frontmatter });
  const stamps = () => m.paths().map((path) => fs.statSync(join(m.output, path)).mtimeMs);
  const written = stamps();
  for (let round = 0; round < 2; round++) {
    if (isClone) m.forgetState();
    expect((await update({ output: m.output })).changes).toMatchObject({ added: [], changed: [], removed: [] });
  }
  expect(stamps()).toEqual(written);
});

test('a checkout with Windows line endings is neither rewritten nor taken for edited', async () => {
  const m = await crawled();
  for (const [path, page] of Object.entries(m.before))
    fs.writeFileSync(join(m.output, path), page.replaceAll('\n', '\r\n'));
  m.site.routes['/docs/c'] = doc('c again');
  expect(await m.run()).toMatchObject({ files: { written: ['c.md'] }, notices: [] });
});

test('asks conditionally, and still finds what lies behind an unchanged page', async () => {
  const lastModified = 'Tue, 01 Sep 2026 10:00:00 GMT';
  const m = await crawled({
    '/docs/': tagged(doc('Home', { links: ['a', 'dated'] }), '"home"'),
    '/docs/a': moved('a/'),
    '/docs/a/': tagged(doc('a', { links: ['b'] }), '"a"'),
    '/docs/a/b': tagged(doc('b'), '"b"'),
    '/docs/dated': (request, response) =>
      reply(doc('dated'), request.headers['if-modified-since'] === lastModified ? 304 : 200, {
        'last-modified': lastModified,
      })(request, response),
  });
  m.site.requests.length = 0;
  m.site.routes['/docs/a/b'] = tagged(doc('b again'), '"b2"');
  expect((await m.run()).files.written).toEqual(['a/b.md']);
  expect(m.site.requests.filter((request) => request.status === 200).map((request) => request.url)).toEqual([
    '/docs/a/b',
    // A small change is asked for twice, as it may differ in every reply.
    '/docs/a/b',
  ]);
  expect((await m.run({ includeLinks: false })).files.written).toEqual(['index.md', 'a.md']);
});

test('records what was added, changed and removed, and mends the links to a removed page', async () => {
  const m = await crawled();
  Object.assign(m.site.routes, {
    '/docs/': doc('Home', { links: ['a', 'b', 'c', 'new'] }),
    '/docs/new': doc('new'),
    '/docs/b': reply('', 410),
  });
  await m.run();
  const { added, changed, removed, counts } = jsonIn(m.output, '_changes.json');
  expect([added, changed, removed].map((urls) => urls.map(m.short))).toEqual([
    ['/docs/new'],
    ['/docs/'],
    ['/docs/b', '/docs/d'],
  ]);
  expect(counts).toEqual({ added: 1, changed: 1, unchanged: 3, removed: 2 });
  expect(m.pages()['a.md']).toContain(`(${m.site.origin}/docs/b#sec-1)`);
});

test.each([
  ['a 500', reply('', 500)],
  ['a 403', reply('', 403)],
  ['an empty page', layout('')],
  ['an apology with status 200', layout('<h1>Oh dear</h1><p>Something went wrong.</p>')],
  ['a sign-in form', layout('<h1>Members</h1><p>For members.</p><form><input type="password"></form>')],
  ['a redirect to a status page', moved('/status')],
])('promise 3: %s costs neither the page nor those behind it, also in a fresh clone', async (_name, fault) => {
  const m = await crawled();
  m.site.routes['/docs/a'] = fault;
  const { errors, skipped } = await m.run();
  expect([...errors, ...skipped]).toMatchObject([{ kept: true }]);
  expect(m.pages()).toEqual(m.before);
  m.forgetState();
  await m.run();
  expect(m.pages()).toEqual(m.before);
});

const NOTICE = '<h1>Tutarudi</h1><p>Tunafanya kazi kwenye tovuti.</p>';

test.each([
  ['is down', () => (request) => request.socket.destroy()],
  ['answers 404 to everything', () => reply('', 404)],
  ['shows one notice everywhere', () => layout(NOTICE)],
  ['shows one notice everywhere, with its menu', () => layout(NOTICE, { menu: ['/docs/a', '/docs/b'] })],
  ['shows one notice on all but its front page', ({ url }) => (url === '/docs/' ? undefined : layout(NOTICE))],
  [
    'redirects to a notice outside',
    ({ url }) =>
      url === '/notice' ? layout(NOTICE, { menu: ['/shop'] }) : url === '/shop' ? doc('Shop') : moved('/notice'),
  ],
  ['redirects to a notice inside', ({ url }) => (url === '/docs/notice' ? layout(NOTICE) : moved('/docs/notice'))],
])('promise 3: nothing is lost when the site %s', async (_name, gate) => {
  const m = await crawled();
  m.site.gate = gate;
  const result = await m.run().catch((error) => ({ errors: [error] }));
  expect(result.errors).not.toEqual([]);
  expect(m.pages()).toEqual(m.before);
  m.site.gate = undefined;
  expect(await m.run()).toMatchObject({ errors: [], files: { written: [], removed: [] } });
});

test('keeps pages that only a failing sitemap lists', async () => {
  const m = await mirror({ '/docs/': doc('Home'), '/docs/orphan': doc('orphan') });
  m.site.routes['/sitemap.xml'] = inTurn(text(`${m.site.origin}/docs/orphan`), reply('', 500));
  await m.run();
  expect((await m.run()).notices.join()).toMatch(/sitemap\.xml could not be read/);
  expect(m.paths()).toEqual(['index.md', 'orphan.md']);
});

test('the same edit to several editions of a page is a change, not an outage', async () => {
  const editions = (body) =>
    Object.fromEntries(
      ['v1', 'v2', 'v3'].map((v) => [`/docs/${v}/`, doc('Intro', { body, links: ['#top', '../?from=' + v] })]),
    );
  const m = await crawled({ '/docs/': doc('Home', { menu: ['v1/', 'v2/', 'v3/'] }), ...editions('') });
  Object.assign(m.site.routes, editions('<p>Now with a new sentence.</p>'));
  expect((await m.run()).changes.changed).toHaveLength(3);
});

test.each([{ maxPages: 2 }, { depth: 1 }])('a crawl cut short by %o says so and removes nothing', async (limit) => {
  const m = await crawled();
  delete m.site.routes['/docs/a'];
  expect((await m.run(limit)).notices[0]).toMatch(/^Incomplete/);
  expect(m.manifest().complete).toBe(false);
  expect(m.pages()).toEqual(m.before);
});

test('the page limit is exact', async () => {
  const m = await mirror({ '/docs/': doc('Home', { menu: names(40) }), ...docsAt('/docs/', names(40)) });
  const { pageCount, skipped } = await m.run({ maxPages: 7 });
  expect([pageCount, skipped.length, m.site.asked(/\/p\d/).length]).toEqual([7, 34, 6]);
});

test('retries the failed pages alone', async () => {
  const m = await crawled({ ...manual(), '/docs/a': reply('', 403) });
  m.site.routes['/docs/a'] = manual()['/docs/a'];
  m.site.requests.length = 0;
  expect(await update({ output: m.output, retryFailed: true })).toMatchObject({
    pageCount: 6,
    errors: [],
    complete: true,
  });
  expect(m.site.asked(/^\/docs\/(?!offprint)/).map((request) => request.url)).toEqual(['/docs/a', '/docs/behind']);
});

test('a page keeps its file when a newcomer wants the same name', async () => {
  const m = await crawled({ '/docs/': doc('Home', { links: ['map'] }), '/docs/map': doc('function') });
  Object.assign(m.site.routes, { '/docs/': doc('Home', { links: ['Map', 'map'] }), '/docs/Map': doc('class') });
  await m.run();
  expect(m.pages()['map.md']).toBe(m.before['map.md']);
  expect(m.paths()).toHaveLength(3);
});
