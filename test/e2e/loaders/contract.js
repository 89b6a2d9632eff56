// What the crawl relies on, whichever loader it holds.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { until } from '../../../scripts/controls.js';
import { manualPage, redirectTo, reply, serveLiveSite } from '../../support/live-site.js';

export const textOf = ({ bytes }) => new TextDecoder().decode(bytes);

export const loadWith = (loader, url, options, signal = new AbortController().signal) =>
  loader.load({ url, expect: 'page', maxBytes: 1 << 20, timeoutMs: 60_000, ...options }, signal);

const EVERY_BYTE = Uint8Array.from({ length: 70_000 }, (_, index) => index % 256);

function endless(_request, response) {
  response.writeHead(200, { 'content-type': 'text/html' });
  const timer = setInterval(() => response.write('<p>More of the same.</p>'.repeat(1000)), 20);
  response.on('close', () => clearInterval(timer));
}

/** `inBrowser`: redirects are followed unseen, and only 127.0.0.1 may be read. */
export function loaderContract(getLoader, { inBrowser, renders }) {
  let site;
  const load = (path, options, signal) => loadWith(getLoader(), site.origin + path, options, signal);
  const failure = (...args) =>
    load(...args).then(
      ({ status }) => `status ${status}`,
      (error) => error.code,
    );

  beforeAll(async () => {
    site = await serveLiveSite({
      '/robots.txt': reply('', { 'content-type': 'text/plain', 'content-security-policy': "default-src 'none'" }),
      '/page': reply(manualPage('<p>Grüße, 世界</p>'), { 'set-cookie': 'id=1', 'x-robots-tag': 'none', etag: '"v1"' }),
      '/cached': (request, response) =>
        reply(
          manualPage('<p>Fresh</p>'),
          {},
          request.headers['if-none-match'] === '"v1"' ? 304 : 200,
        )(request, response),
      '/moved': redirectTo('/page'),
      '/sso': (request, response) => redirectTo(`${site.otherOrigin}/sign-in`)(request, response),
      '/sign-in': manualPage('<p>Who are you?</p>'),
      '/loop': redirectTo('/loop'),
      '/busy': reply('Later', { 'retry-after': '7' }, 429),
      '/basic': reply('', { 'www-authenticate': 'Basic realm="Docs"' }, 401),
      '/notes.md': reply('# Notes\n', { 'content-type': 'text/markdown' }),
      '/logo.png': reply(EVERY_BYTE, { 'content-type': 'image/png' }),
      '/endless': endless,
      '/silent': () => undefined,
      '/cut': (request) => request.socket.destroy(),
    });
  });
  afterAll(() => site.close());

  test('gives the text, the final address and the headers, but no cookie', async () => {
    const loaded = await load('/moved');
    expect(loaded).toMatchObject({ url: `${site.origin}/page`, status: 200, headers: { 'x-robots-tag': 'none' } });
    expect(loaded.contentType).toBe('text/html; charset=utf-8');
    expect(loaded.headers).not.toHaveProperty('set-cookie');
    expect(textOf(loaded)).toContain('Grüße, 世界');
  });

  test('an error status is a reply without a body', async () => {
    expect(await load('/missing')).toMatchObject({ status: 404, bytes: new Uint8Array() });
    expect(await load('/busy')).toMatchObject({ status: 429, headers: { 'retry-after': '7' } });
  });

  test('a demand for a password is a 401, not a prompt', async () => {
    expect(await failure('/basic', { timeoutMs: 15_000 })).toBe('status 401');
  });

  test('validators count unless scripts make the content', async () => {
    expect((await load('/cached', { validators: { etag: '"v1"' } })).status).toBe(renders ? 200 : 304);
    expect((await load('/page')).headers.etag).toBe(renders ? undefined : '"v1"');
  });

  test('a file comes byte for byte, and a binary one only if it was expected', async () => {
    expect(textOf(await load('/notes.md'))).toBe('# Notes\n');
    expect(Buffer.compare((await load('/logo.png', { expect: 'anything' })).bytes, EVERY_BYTE)).toBe(0);
    expect(await failure('/logo.png')).toBe('unsupported');
  });

  test('each fault has its code', async () => {
    expect(await failure('/endless', { maxBytes: 100_000 })).toBe('too-large');
    expect(await failure('/silent', { timeoutMs: 500 })).toBe('timeout');
    expect(await failure('/cut')).toBe('network');
    expect(await failure('/loop')).toBe(inBrowser ? 'hidden-redirect' : 'redirect-loop');
  });

  test.skipIf(renders)('a body is POSTed as JSON, and no redirect takes it elsewhere', async () => {
    site.routes['/echo'] = (request, response) => request.pipe(response);
    site.routes['/onward'] = reply('', { location: '/echo' }, 307);
    const query = { body: '{"from":"Grüße"}', expect: 'anything' };
    expect(textOf(await load('/echo', query))).toBe(query.body);
    expect(await failure('/onward', query)).toBe('hidden-redirect');
    const posts = site.requestsFor('/echo').filter(({ method }) => method === 'POST');
    expect(posts).toMatchObject([{ headers: { 'content-type': 'application/json' } }]);
  });

  test('an abort ends the load with its reason', async () => {
    const stop = new AbortController();
    site.routes['/awaited'] = () => undefined;
    const loading = load('/awaited', {}, stop.signal);
    await until('the request', () => site.requestsFor('/awaited').length, 30_000);
    stop.abort(new Error('stopped'));
    await expect(loading).rejects.toThrow('stopped');
  });

  if (inBrowser) {
    test("a redirect to another host's sign-in is no network fault", async () => {
      expect(await failure('/sso')).toBe('hidden-redirect');
    });
    return;
  }

  test('headers stay with their origin', async () => {
    await load('/sso', { headers: { 'x-token': 'secret' } });
    expect(site.requestsFor('/sso').at(-1).headers['x-token']).toBe('secret');
    expect(site.requestsFor('/sign-in').at(-1).headers).not.toHaveProperty('x-token');
  });

  test('a redirect that is declined is the reply', async () => {
    const before = site.requestsFor('/sign-in').length;
    expect(await load('/sso', { mayFollow: () => false })).toMatchObject({
      status: 302,
      url: `${site.otherOrigin}/sign-in`,
    });
    expect(site.requestsFor('/sign-in')).toHaveLength(before);
  });
}
