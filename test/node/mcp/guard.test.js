import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readUrl } from '../../../native-host/operations/page.ts';
import { guardPassing, watchedServer } from '../../support/guarded-sites.js';
import { htmlPage } from '../../support/manual-site.js';
import { connectMcp, projectFolder } from '../../support/mcp-client.js';

const PAGE = htmlPage('Guide', '<p>Words for everyone to read.</p>');
const redirect = (location) => ({ status: 302, headers: { location } });
const twoServers = async () => [await watchedServer({ '/': PAGE }), await watchedServer({ '/': PAGE })];
const read = (url, guard) => readUrl(url, { guard, render: 'never' });

afterEach(() => vi.unstubAllEnvs());

describe('a load', () => {
  test('is refused after a redirect or a meta refresh, by address or by name', async () => {
    const [site, inner] = await twoServers();
    site.routes['/address'] = redirect(inner.origin);
    site.routes['/name'] = redirect(`http://inner.test:${inner.port}/`);
    site.routes['/refresh'] = `<meta http-equiv="refresh" content="0;url=${inner.origin}/">`;
    expect((await read(`http://docs.test:${site.port}/`, guardPassing(site))).page.title).toBe('Guide');
    for (const path of ['/address', '/name', '/refresh'])
      await expect(read(site.origin + path, guardPassing(site)), path).rejects.toThrow('is a private address');
    expect(inner.seen.connections).toBe(0);
  });

  test('checks the look-up that each connection uses, so a name cannot change its answer', async () => {
    const site = await watchedServer({ '/': { status: 302, headers: { location: '/next', connection: 'close' } } });
    const answers = [['127.0.0.1'], ['::1']];
    const guard = guardPassing(site, { resolve: async () => answers.shift() });
    await expect(read(`http://docs.test:${site.port}/`, guard)).rejects.toThrow('is a private address');
    expect(site.seen.requests).toEqual([`docs.test:${site.port}/`]);
  });

  test('over https asks the checked address for a certificate of the name', async () => {
    const names = [];
    const server = createTlsServer({
      SNICallback: (name, done) => done(new Error(`No certificate ${names.push(name)}`)),
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const { port } = server.address();
    await expect(read(`https://docs.test:${port}/`, guardPassing({ port }))).rejects.toThrow('Could not reach');
    expect(names).toEqual(['docs.test']);
  });
});

describe('with a proxy', () => {
  async function proxyTo(site) {
    const proxy = await watchedServer();
    const tunnels = [];
    proxy.server.on('connect', ({ url, headers }, client) => {
      tunnels.push([url, headers['proxy-authorization']]);
      if (url !== site?.host) return client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(client, connect(site.port, '127.0.0.1'), client, () => undefined);
    });
    vi.stubEnv('http_proxy', `http://me:secret@${proxy.host}`);
    vi.stubEnv('no_proxy', 'direct.test');
    return { ...proxy, tunnels };
  }

  test('the proxy gets the checked address, and never a refused one', async () => {
    const [site, inner] = await twoServers();
    const proxy = await proxyTo(site);
    expect((await read(`http://docs.test:${site.port}/`, guardPassing(site))).page.title).toBe('Guide');
    await read(`http://www.direct.test:${site.port}/`, guardPassing(site));
    for (const url of [inner.origin, `http://inner.test:${inner.port}/`])
      await expect(read(url, guardPassing(site))).rejects.toThrow('is a private address');
    expect(proxy.tunnels).toEqual([[site.host, `Basic ${btoa('me:secret')}`]]);
    expect(proxy.seen.requests).toEqual([]);
    expect(site.seen.requests).toEqual([`docs.test:${site.port}/`, `www.direct.test:${site.port}/`]);
  });

  test('a proxy that gives no tunnel is not asked by name instead', async () => {
    const site = await watchedServer({ '/': PAGE });
    const proxy = await proxyTo(undefined);
    await expect(read(`http://docs.test:${site.port}/`, guardPassing(site))).rejects.toThrow(
      /through the proxy.*HTTP 403/,
    );
    expect([proxy.seen.requests, site.seen.requests]).toEqual([[], []]);
  });
});

describe('the server', () => {
  async function agentWith(...args) {
    const cwd = projectFolder();
    const agent = await connectMcp({ cwd, args });
    onTestFinished(agent.close);
    return { cwd, ...agent };
  }

  test('reaches loopback only with a flag, and no other scheme at all', async () => {
    const site = await watchedServer({ '/': PAGE });
    const { cwd, finish } = await agentWith();
    for (const tool of ['url_to_markdown', 'crawl_docs']) {
      for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
        const reply = await finish(tool, { url: `http://${host}:${site.port}/` });
        expect(reply).toMatchObject({ isError: true, text: expect.stringMatching(/--allow-host[^]*loopback address/) });
      }
      for (const url of [`file://${cwd}/page.html`, 'data:text/html,<p>Hello', `ftp://${site.host}/`, 'page.html'])
        expect(await finish(tool, { url })).toMatchObject({
          isError: true,
          text: expect.stringContaining('not a valid URL'),
        });
    }
    expect(site.seen.connections).toBe(0);
    expect(fs.readdirSync(cwd)).toEqual([]);
    const allowed = await agentWith('--allow-private');
    expect((await allowed.finish('url_to_markdown', { url: site.origin })).inner).toContain('Words for everyone');
  });

  test("guards a crawl's robots.txt, sitemaps, images and redirects, and says so", async () => {
    const [site, inner] = await twoServers();
    const body = `<p>See <a href="/docs/moved">more</a>.</p><img alt="A" src="${inner.origin}/a.png"><img alt="B" src="/b.png">`;
    site.routes['/docs/'] = htmlPage('Guide', body);
    for (const path of ['/docs/moved', '/b.png', '/sitemap.xml', '/llms.txt'])
      site.routes[path] = redirect(inner.origin + path);
    const { finish } = await agentWith('--allow-host', site.host);
    const robots = [redirect(`${inner.origin}/robots.txt`), { body: `Sitemap: ${inner.origin}/map.xml` }];
    for (const [i, route] of robots.entries()) {
      site.routes['/robots.txt'] = route;
      const reply = await finish('crawl_docs', { url: `${site.origin}/docs/`, output: `docs-${i}`, images: true });
      expect(reply.inner).toContain(`Requests to ${inner.host} were blocked`);
    }
    expect(site.seen.requests).toContain(`${site.host}/b.png`);
    expect(inner.seen.connections).toBe(0);
  });
});
