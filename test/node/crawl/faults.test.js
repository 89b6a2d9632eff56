import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { mirror } from '../../support/mirror.js';
import { answer, doc, docsAt, inTurn, layout, moved, names, reply, text } from '../../support/site.js';

const reset = (request) => request.socket.destroy();
const cut = (request, response) =>
  response.writeHead(200, { 'content-length': 5000 }).write('<p>half', () => reset(request));

test('promise 2: every URL in scope is a page, an alias, or has a reason and the page that linked to it', async () => {
  const faulty = {
    missing: [undefined, 'not-found'],
    broken: [reply('', 500), 'http'],
    private: [reply('', 403), 'forbidden'],
    reset: [reset, 'network'],
    loop: [moved('loop'), 'redirect-loop'],
    away: [moved('/shop'), 'redirected-away'],
    'to-missing': [moved('missing'), 'not-found'],
    empty: [layout(''), 'empty'],
    deep: [layout('<div>'.repeat(2000) + 'x'), 'unconvertible'],
    bomb: [reply(gzipSync(Buffer.alloc(40 * 2 ** 20, ' ')), 200, { 'content-encoding': 'gzip' }), 'too-large'],
    report: [text('%PDF-1.7', 'application/pdf'), 'not-a-page'],
    blob: [text(Buffer.alloc(500), 'application/octet-stream'), 'not-a-page'],
    'logo.png': [undefined, 'not-a-page'],
    'old/x': [doc('x'), 'excluded'],
    signout: [undefined, 'unsafe'],
  };
  const m = await mirror({
    '/docs/': doc('Home', { links: ['list'] }),
    '/docs/list': doc('List', { menu: Object.keys(faulty) }),
    ...Object.fromEntries(Object.entries(faulty).map(([name, [route]]) => [`/docs/${name}`, route])),
  });
  const { errors, skipped } = await m.run({ exclude: ['/old/'] });
  expect(m.reasons()).toEqual(
    Object.fromEntries(Object.entries(faulty).map(([name, [, reason]]) => [`/docs/${name}`, reason])),
  );
  expect(new Set([...errors, ...skipped].map((problem) => m.short(problem.linkedFrom)))).toEqual(
    new Set(['/docs/list']),
  );
  expect(m.paths()).toEqual(['index.md', 'list.md']);
});

test('a page that hangs is a time-out', async () => {
  const m = await mirror({ '/docs/': doc('Home', { links: ['hangs'] }), '/docs/hangs': () => {} });
  await m.run({ timeout: 3 });
  expect(m.reasons()).toEqual({ '/docs/hangs': 'timeout' });
});

test('tries again after a reset, a cut body and a 503', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['a', 'b', 'c'] }),
    '/docs/a': inTurn(reset, doc('a')),
    '/docs/b': inTurn(cut, doc('b')),
    '/docs/c': inTurn(reply('', 503), reply('', 502), doc('c')),
  });
  expect((await m.run()).pageCount).toBe(4);
});

test.each([
  ['gzip', gzipSync],
  ['X-Gzip', gzipSync],
  ['br', brotliCompressSync],
])('a body in %s that breaks off is never taken for the page', async (coding, pack) => {
  const packed = pack(layout(`<h1>Vents</h1><p>${names(2000).join(' ')}</p><p>The end.</p>`));
  const send = (bytes) => reply(bytes, 200, { 'content-type': 'text/html', 'content-encoding': coding });
  const half = send(packed.subarray(0, packed.length / 2));
  const m = await mirror({
    '/docs/': doc('Home', { links: ['once', 'always', 'nothing'] }),
    '/docs/once': inTurn(half, send(packed)),
    '/docs/always': half,
    '/docs/nothing': send(''),
  });
  const { errors } = await m.run();
  expect(m.pages()['once.md']).toContain('The end.');
  expect(m.reasons()).toEqual({ '/docs/always': 'network', '/docs/nothing': 'empty' });
  expect(JSON.stringify(errors)).toContain('its compressed reply breaks off');
});

test.each([
  ['429 with seconds', 429, () => ({ 'retry-after': '2' })],
  [
    '503 with a date by a clock that is wrong',
    503,
    () => ({ date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:00:02 GMT' }),
  ],
])('leaves the whole host alone after %s', async (_name, status, headers) => {
  const m = await mirror({ '/docs/': doc('Home', { links: names(4) }), ...docsAt('/docs/', names(4)) });
  m.site.routes['/docs/p0'] = inTurn(reply('', status, headers()), doc('p0'));
  expect((await m.run({ concurrency: 1 })).pageCount).toBe(5);
  const refused = m.site.requests.findIndex((request) => request.status === status);
  expect(m.site.requests[refused + 1].at - m.site.requests[refused].at).toBeGreaterThan(1900);
});

test('gets every page from a site whose rate limit answers a bare 503', async () => {
  const m = await mirror({ '/docs/': doc('Home', { links: names(24) }), ...docsAt('/docs/', names(24)) });
  let servedAt = 0;
  m.site.gate = () => {
    if (Date.now() - servedAt < 150) return reply('', 503);
    servedAt = Date.now();
  };
  expect(await m.run()).toMatchObject({ pageCount: 25, errors: [] });
});

test('stops, to resume later, when the site asks for a very long pause', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['a'] }),
    '/docs/a': inTurn(reply('', 429, { 'retry-after': '7200' }), doc('a')),
  });
  await expect(m.run()).rejects.toThrow(/120 minutes/);
  expect((await m.run()).pageCount).toBe(2);
});

test('stops when the site goes down in mid-crawl, and resumes with every page', async () => {
  const m = await mirror({ '/docs/': doc('Home', { menu: names(150) }), ...docsAt('/docs/', names(150)) });
  m.site.gate = () => (m.site.asked(/\/p\d/).length > 10 ? reply('', 502) : undefined);
  await expect(m.run()).rejects.toThrow(/has stopped serving/);
  m.site.gate = undefined;
  expect(await m.run()).toMatchObject({ pageCount: 151, errors: [] });
});

test('knows a soft 404 in any language, and keeps short pages and pages about 404', async () => {
  const m = await mirror({
    '/docs/': doc('Home', { links: ['nothing', 'errors/404', 'short'] }),
    '/docs/errors/404': layout('<h1>404 Not Found</h1><p>The page you requested could not be found by the API.</p>'),
    '/docs/short': layout('<h1>Licence</h1><p>MIT.</p>'),
    '*': (request, response) =>
      reply(layout(`<h1>Hakuna ukurasa</h1><p>${request.url} haipo. ${Date.now()}</p>`))(request, response),
  });
  await m.run();
  expect(m.paths()).toEqual(['errors/404.md', 'index.md', 'short.md']);
  expect(m.reasons()).toEqual({ '/docs/nothing': 'soft-404' });
});

test('keeps the home page of a site that shows it at every unknown address', async () => {
  const home = doc('Home', { links: ['/docs/a', '/docs/typo'] });
  const m = await mirror({ '/docs/a': doc('a'), '*': home });
  await m.run();
  expect(m.paths()).toEqual(['a.md', 'index.md']);
});

const numberIn = (url) => Number(/\d+/.exec(url)?.[0] ?? 1);
let serial = 0;

test.each([
  [
    'a query that changes only a number',
    'cal?d=1',
    (url) =>
      doc('Calendar', { body: `<p>Day ${numberIn(url)}</p>`, menu: [0, 1].map((n) => `?d=${numberIn(url) * 2 + n}`) }),
  ],
  [
    'a numbered path',
    'cal/1',
    (url) =>
      doc('Calendar', { body: `<p>Day ${numberIn(url)}</p>`, menu: [0, 1].map((n) => `${numberIn(url) * 2 + n}`) }),
  ],
  ['a path that grows', 'cal/', () => doc('Calendar', { links: ['up/', 'down/'] })],
  ['a token in every link', 'cal?t=0', () => doc('Calendar', { links: [`cal?t=x${serial++}`, `cal?t=x${serial++}`] })],
])('gets out of %s', async (_name, entrance, page) => {
  const m = await mirror({
    '/docs/': doc('Home', { links: [entrance, 'real'] }),
    '/docs/real': doc('real'),
    '*': (request, response) =>
      answer(request.url.startsWith('/docs/cal') ? page(request.url) : reply('', 404), request, response),
  });
  expect((await m.run({ maxPages: 400 })).complete).toBe(true);
  expect(m.site.requests.length).toBeLessThan(200);
  expect(Object.values(m.reasons())).toContain('trap');
});

test('follows a long series of queries that each have content', async () => {
  const word = (n) => [...String(n)].map((digit) => 'abcdefghij'[digit]).join('');
  const m = await mirror({
    '/docs/': doc('Home', { links: ['view?id=1'] }),
    '/docs/view': (request, response) => {
      const id = numberIn(request.url);
      reply(
        doc(`Topic ${word(id)}`, {
          menu: [id * 2, id * 2 + 1].filter((next) => next <= 150).map((next) => `?id=${next}`),
        }),
      )(request, response);
    },
  });
  expect((await m.run()).pageCount).toBe(151);
});

test('stores images once each, with local links, and warns of those that it cannot store', async () => {
  const body = ['a.png', 'same.png', 'gone.png', 'page.png']
    .map((name) => `<p><img alt="Chart ${name}" src="/img/${name}"></p>`)
    .join('');
  const png = text('not really a picture', 'image/png');
  const m = await mirror({
    '/docs/': doc('Home', { body, links: ['x/y'] }),
    '/docs/x/y': doc('y', { body }),
    '/img/a.png': png,
    '/img/same.png': png,
    '/img/page.png': doc('Sign in'),
  });
  const { pages, files } = await m.run({ images: true });
  const [image, ...others] = files.written.filter((path) => path.startsWith('_images/'));
  expect(others).toEqual([]);
  expect(m.pages()['x/y.md']).toContain(`![Chart same.png](../${image})`);
  expect(m.pages()['x/y.md']).toContain(`(${m.site.origin}/img/gone.png)`);
  expect(pages[0].warnings).toEqual([
    expect.stringMatching(/gone\.png \(HTTP 404\)/),
    expect.stringMatching(/page\.png \(its type is text\/html\)/),
  ]);
  expect(m.site.asked(/a\.png/)).toHaveLength(1);
  expect((await m.run()).files.removed).toEqual([image]);
});
