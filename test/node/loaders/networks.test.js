import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { proxyArguments } from '../../../native-host/loaders/render/proxy.ts';
import { readUrl } from '../../../native-host/operations/page.ts';
import { offprint } from '../../support/command.js';
import { guardPassing } from '../../support/guarded-sites.js';
import { doc, reply, serveSite } from '../../support/site.js';
import { serveSocks } from '../../support/socks-proxy.js';

const titleAt = async (url, options) => (await readUrl(url, { render: 'never', ...options })).page.title;

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'])
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, undefined);
});
afterEach(() => vi.unstubAllEnvs().restoreAllMocks());

/** Each way to a site, as a function that sets it up and gives the address and the options to read with. */
const ROUTES = {
  directly: (site) => [site.origin],
  'behind the guard': (site) => [`http://docs.test:${site.port}/`, { guard: guardPassing(site) }],
  'through an HTTP proxy': (site) => vi.stubEnv('http_proxy', site.origin) && ['http://docs.test/'],
  'through a SOCKS proxy': async (site) =>
    vi.stubEnv('all_proxy', `socks5://${(await serveSocks(site)).host}`) && ['http://docs.test/'],
};

describe.each(Object.entries(ROUTES))('%s', (_name, route) => {
  test('a reply may have as many bytes of headers as a browser takes', async () => {
    const site = await serveSite({ '*': reply(doc('Home'), 200, { 'content-security-policy': 'a'.repeat(200_000) }) });
    expect(await titleAt(...(await route(site)))).toBe('Home');
  });

  test('no language is asked for, unless the user names one', async () => {
    const site = await serveSite({ '*': doc('Home') });
    const [url, options] = await route(site);
    await titleAt(url, options);
    await titleAt(url, { ...options, headers: { 'Accept-Language': 'de' } });
    expect(site.requests.map(({ headers }) => headers['accept-language'])).toEqual([undefined, 'de']);
  });
});

describe('a host whose first address answers slowly and whose second is of no use', () => {
  const ADDRESSES = ['127.0.0.1', '::1'];

  async function slowSite() {
    const site = await serveSite({ '*': doc('Home') });
    const useless = createServer((socket) => socket.destroy()).on('error', () => 'the machine has no IPv6');
    useless.listen(site.port, '::1');
    onTestFinished(() => void useless.close());
    const found = ADDRESSES.map((address, at) => ({ address, family: at ? 6 : 4 }));
    vi.spyOn(dns, 'lookup').mockImplementation((_name, _options, done) => process.nextTick(done, null, found));
    // Loopback has no distance, so the handshake is put off inside Node.
    const tcp = process.binding('tcp_wrap').TCP.prototype;
    const { connect } = tcp;
    vi.spyOn(tcp, 'connect').mockImplementation(function (...args) {
      setTimeout(() => connect.apply(this, args), 400);
      return 0;
    });
    return `http://docs.test:${site.port}/`;
  }

  test('is reached', async () => expect(await titleAt(await slowSite())).toBe('Home'));

  test('is reached behind the guard', async () => {
    const guard = guardPassing({}, { resolve: async () => ADDRESSES, objection: () => undefined });
    expect(await titleAt(await slowSite(), { guard })).toBe('Home');
  });

  test('serves as a proxy', async () => {
    vi.stubEnv('http_proxy', await slowSite());
    expect(await titleAt('http://other.test/')).toBe('Home');
  });
});

describe('a SOCKS proxy', () => {
  async function setUp(scheme) {
    const site = await serveSite({ '*': doc('Home') });
    const proxy = await serveSocks(site);
    vi.stubEnv('ALL_PROXY', `${scheme}://me:p%40ss@${proxy.host}`);
    return { site, proxy };
  }

  test.each(['socks5', 'socks5h', 'socks'])('written as %s gets the name and the login', async (scheme) => {
    const { proxy } = await setUp(scheme);
    expect(await offprint(['page', 'http://docs.test/', '--no-render'])).toMatchObject({ status: 0, stderr: '' });
    expect(proxy).toMatchObject({ asked: ['docs.test'], logins: ['me:p@ss'] });
    expect(proxyArguments()[0]).toBe(`--proxy-server=http=socks5://${proxy.host};https=socks5://${proxy.host}`);
  });

  test('is not used for a host in NO_PROXY', async () => {
    const { site, proxy } = await setUp('socks5h');
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    expect([await titleAt(site.origin), proxy.asked]).toEqual(['Home', []]);
  });

  test('gets the checked address from the guard, and never a refused one', async () => {
    const { site, proxy } = await setUp('socks5h');
    const url = `http://docs.test:${site.port}/`;
    await expect(titleAt(url, { guard: guardPassing({}) })).rejects.toThrow('is a private address');
    expect([await titleAt(url, { guard: guardPassing(site) }), proxy.asked]).toEqual(['Home', ['127.0.0.1']]);
  });

  test('that hangs up is named in the error, without its password', async () => {
    const server = createServer((socket) => socket.destroy());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const env = { ALL_PROXY: `socks5://me:secret@127.0.0.1:${server.address().port}`, OFFPRINT_DEBUG: '1' };
    const { status, stderr } = await offprint(['page', 'http://docs.test/'], { env });
    expect([status, stderr.includes('secret')]).toEqual([1, false]);
    expect(stderr).toContain('Could not reach docs.test (the SOCKS proxy 127.0.0.1:');
  });
});

test('a proxy of an unknown kind is a usage error that names the known ones', async () => {
  vi.stubEnv('all_proxy', 'ftp://proxy.test');
  await expect(titleAt('http://docs.test/')).rejects.toThrow('expected http, https, socks4 or socks5 in place of ftp');
});
