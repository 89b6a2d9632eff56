// Outages that do not announce themselves with a 5xx.
import { expect, test } from 'vitest';
import { mirror } from '../../support/mirror.js';
import { doc, docsAt, inTurn, layout, moved, names, reply, text } from '../../support/site.js';

const missing = reply(layout('<h1>Not found</h1>'), 404);

/** Three sections of four pages each, crawled once. */
async function crawled(more = {}) {
  const sections = ['a', 'b', 'c'];
  const copy = await mirror({
    '/docs/': doc('Home', { links: sections }),
    ...Object.fromEntries(sections.map((name) => [`/docs/${name}`, doc(name, { links: names(4, name) })])),
    ...docsAt(
      '/docs/',
      sections.flatMap((name) => names(4, name)),
    ),
    ...more,
  });
  await copy.run();
  return { ...copy, before: copy.pages() };
}

test('a cached front page before a site that answers 404 removes nothing', async () => {
  const { site, run, pages, before } = await crawled();
  site.gate = ({ url }) => (url === '/docs/' ? undefined : missing);
  expect((await run()).errors.map((error) => error.reason)).toEqual(Array(15).fill('held-back'));
  expect(pages()).toEqual(before);
});

test('a site that turns to 404 late in a refresh removes nothing', async () => {
  const { site, run, pages, before } = await crawled();
  let served = 0;
  site.gate = ({ url }) => ((/\d$/.test(url) ? ++served : served) > 9 ? missing : undefined);
  await expect(run()).rejects.toThrow(/stopped serving/);
  expect(pages()).toEqual(before);
  site.gate = undefined;
  expect((await run()).files).toEqual({ written: [], removed: [] });
});

test('a notice in another language that links to a status page removes nothing', async () => {
  const { site, run, pages, before } = await crawled();
  site.routes['/docs/'] = layout('<h1>Huoltokatko</h1><p>Palaamme pian. <a href="tila">Tilanne</a></p>');
  site.routes['/docs/tila'] = layout('<h1>Tilanne</h1><p>Työt jatkuvat iltaan asti.</p>');
  await expect(run()).rejects.toThrow(/outage/);
  expect(pages()).toEqual(before);
});

test.each([
  ['403', reply('', 403)],
  ['an error page', layout('<h1>Back soon</h1>')],
])('a named sitemap that answers with %s removes none of its pages', async (_, fault) => {
  const { site, run, pages, before } = await crawled({
    '/robots.txt': text('Sitemap: /map.xml'),
    '/map.xml': (request, response) => text(`http://${request.headers.host}/docs/orphan`)(request, response),
    '/docs/orphan': doc('Orphan'),
  });
  expect(before).toHaveProperty(['orphan.md']);
  site.routes['/map.xml'] = fault;
  expect((await run()).notices.join()).toMatch(/map\.xml could not be read/);
  expect(pages()).toEqual(before);
});

const numbered = (words, form = '') => {
  let request = 0;
  return (...exchange) => reply(layout(`<h1>Hetkinen</h1><p>${words} Tunnus ab${request++}</p>${form}`))(...exchange);
};

test.each([
  ['a short check', numbered('Tarkistamme selaimesi.')],
  ['a wordy form', numbered('Kirjaudu sisään. '.repeat(60), '<form><input name="email"><button>Jatka</button></form>')],
])('%s that shows a request number is a wall, and none of it is stored', async (_, wall) => {
  const { site, run, pages } = await mirror({
    '/docs/': doc('Home', { links: names(30) }),
    ...docsAt('/docs/', names(30)),
  });
  site.gate = () => (site.requests.length > 15 ? wall : undefined);
  await expect(run()).rejects.toMatchObject({ code: 'login' });
  site.gate = undefined;
  expect((await run()).pageCount).toBe(31);
  expect(Object.values(pages()).join()).not.toContain('Hetkinen');
});

test('a notice with a request number behind a cached front page replaces nothing', async () => {
  const { site, run, pages, before } = await crawled();
  const fault = numbered('Palaamme pian.');
  site.gate = ({ url }) => (/^\/docs\/[abc]/.test(url) ? fault : undefined);
  await run();
  expect(pages()).toEqual(before);
});

test('an alias that fails leaves the links to it as they are', async () => {
  const { site, run } = await crawled({ '/docs/a0': moved('b0', 301) });
  site.routes['/docs/a0'] = reply('', 501);
  expect((await run()).files.written).toEqual([]);
});

test('a body without a length that ends before its end tag is asked for again', async () => {
  const whole = doc('Cut', { body: '<p>The last words.</p>' });
  const start = `HTTP/1.1 200 OK\r\ncontent-type: text/html\r\nconnection: close\r\n\r\n${whole.slice(0, -60)}`;
  const { run, pages } = await mirror({
    '/docs/': doc('Home', { links: ['cut'] }),
    '/docs/cut': inTurn((_request, response) => response.socket.end(start), whole),
  });
  await run();
  expect(pages()['cut.md']).toContain('The last words.');
});
