import { execFileSync, spawn } from 'node:child_process';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { fetchLoader } from '../../../native-host/loaders/fetch.ts';
import { renderLoader } from '../../../native-host/loaders/render/index.ts';
import { until } from '../../../scripts/controls.js';
import { manualPage, reply, serveLiveSite } from '../../support/live-site.js';
import { serveSocks } from '../../support/socks-proxy.js';
import { loaderContract, loadWith, textOf } from './contract.js';
import { menuContract } from './menus.js';
import { renderingContract } from './rendering.js';

describe('fetch', () => {
  const loader = fetchLoader({});
  afterAll(() => loader.close());
  loaderContract(() => loader, { renders: false });
});

describe('render', () => {
  const loader = renderLoader({});
  afterAll(() => loader.close());
  loaderContract(() => loader, { renders: true });
  renderingContract(() => loader);
  describe('menus', () => menuContract(() => loader));
});

describe('the headless browser', () => {
  afterEach(() => vi.unstubAllEnvs());

  async function setUp(routes, options = {}) {
    const [site, loader] = [await serveLiveSite(routes), renderLoader(options)];
    onTestFinished(() => loader.close().then(site.close));
    return { site, loader };
  }

  test('when there is none, the error says what to install', async () => {
    const { site, loader } = await setUp();
    vi.stubEnv('CHROMIUM', '/no/such/browser');
    const message = expect.stringContaining('Install Chrome, Chromium, Edge or Brave');
    await expect(loadWith(loader, site.origin)).rejects.toMatchObject({ code: 'browser', message });
  });

  test("headers go with the page's requests to its own origin only", async () => {
    const script = 'fetch("/own"); fetch(`http://localhost:${location.port}/other`, { mode: "no-cors" })';
    const { site, loader } = await setUp({ '/': manualPage(`<script>${script}</script>`) }, { userAgent: 'Tester/1' });
    await loadWith(loader, site.origin, { headers: { authorization: 'Bearer secret' } });
    expect(site.requestsFor('/own')[0].headers).toMatchObject({
      authorization: 'Bearer secret',
      'user-agent': 'Tester/1',
    });
    expect(site.requestsFor('/other')[0].headers).not.toHaveProperty('authorization');
  });

  test("it uses the environment's proxy, whose password no site gets", async () => {
    const expected = `Basic ${btoa('me:p@ss')}`;
    const guarded = (answer) => (request, response) =>
      (request.headers['proxy-authorization'] === expected
        ? answer
        : reply('', { 'proxy-authenticate': 'Basic realm="p"' }, 407))(request, response);
    const { site: proxy, loader } = await setUp({
      '/page': guarded(reply(manualPage('<p>through-proxy</p>'))),
      '/locked': guarded(reply('', { 'www-authenticate': 'Basic realm="site"' }, 401)),
    });
    for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, proxy.origin.replace('//', '//me:p%40ss@'));
    vi.stubEnv('no_proxy', 'other.test');
    expect(textOf(await loadWith(loader, 'http://docs.test/page'))).toContain('through-proxy');
    expect((await loadWith(loader, 'http://docs.test/locked')).status).toBe(401);
    expect(proxy.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test('it uses a SOCKS proxy that is written as for curl', async () => {
    const { site, loader } = await setUp({ '/page': manualPage('<p>through-socks</p>') });
    const proxy = await serveSocks({ port: new URL(site.origin).port });
    for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, `socks5h://${proxy.host}`);
    vi.stubEnv('no_proxy', 'other.test');
    expect(textOf(await loadWith(loader, 'http://docs.test/page'))).toContain('through-socks');
  });

  test.skipIf(process.platform === 'win32')('it ends when the command is killed', async () => {
    const { site } = await setUp({ '/': '<script>fetch("/never")</script>', '/never': () => undefined });
    const command = spawn(process.execPath, ['dist/cli.js', 'page', '--render', site.origin], { stdio: 'ignore' });
    await until('the page to run', () => site.requestsFor('/never').length);
    const processes = () =>
      execFileSync('ps', ['-A', '-o', 'ppid=,pgid=,stat='], { encoding: 'utf8' })
        .trim()
        .split('\n')
        .map((line) => line.trim().split(/\s+/));
    const [, group] = processes().find(([parent]) => parent === `${command.pid}`);
    const running = () => processes().filter(([, id, state]) => id === group && !state.startsWith('Z')).length;
    expect(running()).toBeGreaterThan(1);
    command.kill('SIGKILL');
    await expect.poll(running, { timeout: 60_000 }).toBe(0);
  });
});
