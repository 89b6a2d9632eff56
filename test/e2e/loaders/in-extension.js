// The extension's three loaders, and how they treat the user's browser. Run in each browser.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { until } from '../../../scripts/controls.js';
import { manualPage, redirectTo, reply, serveLiveSite } from '../../support/live-site.js';
import { installLoaderRig } from '../../support/loader-rig/index.js';
import { loaderContract, loadWith, textOf } from './contract.js';
import { menuContract } from './menus.js';
import { renderingContract } from './rendering.js';

const echoCookies = (request, response) =>
  reply(manualPage(`<p>cookies: ${request.headers.cookie}</p>`))(request, response);

export function extensionLoaders(name, launch) {
  let harness, rig, site, tabsAtFirst;
  const load = (kind, path, options) => loadWith(rig.loader(kind), site.origin + path, options);
  const ownTabs = async () => (await rig.order('tabs')).filter(({ id }) => !tabsAtFirst.has(id));
  async function startAfresh(context) {
    await rig.order('reopen', context);
    tabsAtFirst = new Set((await rig.order('tabs')).map(({ id }) => id));
  }

  beforeAll(async () => {
    harness = await launch();
    rig = await installLoaderRig(harness.browser, name);
    site = await serveLiveSite({
      '/enter': (request, response, { searchParams }) =>
        reply(manualPage(''), { 'set-cookie': `user=${searchParams.get('user')}; HttpOnly; SameSite=Strict` })(
          request,
          response,
        ),
      '/cookies': echoCookies,
      '/stuck': manualPage('<p>Loading…</p><script>fetch("/never")</script>'),
      '/never': () => undefined,
      '/to-sso': '<script>location.href = `http://localhost:${location.port}/frames/foreign`</script>',
    });
  });
  afterAll(async () => {
    site?.close();
    rig?.close();
    await harness?.close();
  });

  for (const kind of ['fetch', 'tab', 'render']) {
    describe(kind, () => loaderContract(() => rig.loader(kind), { inBrowser: true, renders: kind === 'render' }));
  }
  describe('rendering', () => renderingContract(() => rig.loader('render')));
  describe('menus', () => menuContract(() => rig.loader('render')));

  test("every loader sends the user's cookies", async () => {
    await harness.open(`${site.origin}/enter?user=ada`);
    for (const kind of ['fetch', 'tab', 'render']) expect(textOf(await load(kind, '/cookies'))).toContain('user=ada');
  });

  test("a few tabs are reused in the background and then closed, and the user's tab runs without the shim", async () => {
    const own = await harness.open(`${site.origin}/cookies`);
    await startAfresh();
    await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((route) => load('render', `/routes#/${route}`)));
    const tabs = await ownTabs();
    expect(tabs.length).toBeGreaterThan(0);
    expect(tabs.length).toBeLessThanOrEqual(4);
    expect(tabs.filter(({ active }) => active)).toEqual([]);
    await own.reload();
    expect(await own.evaluate(() => `${requestAnimationFrame}`)).toContain('[native code]');
    await rig.order('reopen');
    expect(await ownTabs()).toEqual([]);
  });

  test('tabs that the user closes cost the load in flight one passing fault', async () => {
    await startAfresh();
    const outcome = load('render', '/stuck').catch((error) => error);
    await until('the page to run', () => site.requestsFor('/never').length);
    for (const { id } of await ownTabs()) await rig.order('closeTab', { id });
    expect(await outcome).toMatchObject({ code: 'network' });
    expect(textOf(await load('render', '/routes#/again'))).toContain('at-again');
  });

  test("a script's redirect to another host's sign-in is no network fault", async () => {
    await expect(load('render', '/to-sso')).rejects.toMatchObject({ code: 'hidden-redirect' });
  });

  test.each([
    ['is an empty error', () => reply('', {}, 404)],
    ['leads to another host', () => redirectTo(`${site.otherOrigin}/frames/foreign`)],
  ])('a site whose robots.txt %s still gets a tab', async (_, route) => {
    await startAfresh();
    site.routes['/robots.txt'] = route();
    expect(textOf(await load('tab', '/cookies'))).toContain('cookies:');
    delete site.routes['/robots.txt'];
  });

  test('an address at which no tab opens does not fail the page that is asked for meanwhile', async () => {
    const bare = await serveLiveSite({
      '/kiln': manualPage('<p>kiln-text</p>'),
      '*': redirectTo(`${site.otherOrigin}/`),
    });
    const away = loadWith(rig.loader('tab'), `${bare.origin}/away`).catch((error) => error);
    await until('the first tab', () => bare.requestsFor('/robots.txt').length);
    expect(textOf(await loadWith(rig.loader('tab'), `${bare.origin}/kiln`))).toContain('kiln-text');
    await away;
    bare.close();
  });

  test('a site that answers only its own tabs is asked from the background once', async () => {
    const turnedAway = [];
    const choosy = await serveLiveSite({
      '*': (request, response, url) => {
        const isFromTab = request.headers['sec-fetch-dest'] !== 'empty' || request.headers.referer?.startsWith('http');
        if (!isFromTab) turnedAway.push(url.pathname);
        reply(manualPage(`<p>at-${url.pathname}</p>`), {}, isFromTab ? 200 : 403)(request, response);
      },
    });
    for (const path of ['/a', '/b'])
      expect(textOf(await loadWith(rig.loader('render'), choosy.origin + path))).toContain(`at-${path}`);
    expect(turnedAway).toEqual(['/a']);
    choosy.close();
  });

  test('a site that forbids requests from all its pages is still read', async () => {
    const strict = await serveLiveSite({
      '*': reply(manualPage('<p>strict-text</p>'), { 'content-security-policy': "default-src 'none'" }),
    });
    for (const kind of ['tab', 'render'])
      expect(textOf(await loadWith(rig.loader(kind), `${strict.origin}/a`))).toContain('strict-text');
    strict.close();
  });

  if (name !== 'firefox') return;

  test("in a container, every loader sends that container's cookies", async () => {
    const cookieStoreId = 'firefox-container-1';
    await harness.open(`${site.origin}/enter?user=ada`);
    await rig.order('openTab', { url: `${site.origin}/enter?user=grace`, cookieStoreId });
    await until('the sign-in', async () =>
      (await rig.order('tabs')).some((tab) => tab.url?.endsWith('grace') && tab.status === 'complete'),
    );
    await startAfresh({ cookieStoreId });
    for (const kind of ['fetch', 'render'])
      expect(textOf(await load(kind, '/cookies'))).toContain('cookies: user=grace<');
  });
}
