// Crawls of sites whose menu hides pages. How one page's menu is opened is tested in loaders/menus.js.
import { expect, onTestFinished, test } from 'vitest';
import { control, press, statusOf, textOf } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { pageFiles, sharedBrowser } from '../support/extension-suite.js';
import { reply, serveLiveSite } from '../support/live-site.js';
import { articleOf, MENU_PAGES, MENUS, menuSite } from '../support/menu-sites.js';

const chromium = sharedBrowser(launchChromium);
const [PLAIN, , , , LAZY] = Object.values(MENUS);
const EVERY_FILE = ['index', ...MENU_PAGES].map((name) => `${name}.md`).sort();

async function serve(routes) {
  const site = await serveLiveSite(routes);
  onTestFinished(site.close);
  return { ...site, url: `${site.origin}/docs/` };
}

const namesIn = (files) => Object.keys(pageFiles(files)).sort();

async function update(library) {
  await press(library, 'Update');
  await statusOf(library, /^Crawling/);
  return { status: await statusOf(library, /^Done/), files: await chromium.downloadCorpus(library) };
}

test('the groups of a server-rendered site are opened too', async () => {
  const { status, files } = await chromium.crawl((await serve(menuSite(PLAIN, { isServerRendered: true }))).url);
  expect(status).toMatch(/^Done 9 pages/);
  expect(namesIn(files)).toEqual(EVERY_FILE);
});

test('a group that no longer opens leaves the crawl incomplete, and its pages stay', async () => {
  const site = await serve(menuSite(LAZY));
  const { library } = await chromium.crawl(site.url);
  const tree = site.routes['/tree'];
  site.routes['/tree'] = (request, response, url) =>
    (url.search.includes('Reference') ? reply('', {}, 500) : tree)(request, response, url);
  const { status, files } = await update(library);
  expect(status).toMatch(/^Done incomplete/);
  expect(namesIn(files)).toEqual(EVERY_FILE);
  expect(JSON.parse(files['_manifest.json']).complete).toBe(false);
  await textOf(library, 'p', /1 group of the site's menu could not be opened \("Reference"\)/);
  expect(await library.$('.pill.good')).toBeNull();
});

test("the links in the user's own tab are seeds, also of later updates, and nothing is pressed there", async () => {
  const extra = `addEventListener('click', ({ isTrusted }) => isTrusted || (window.wasPressed = true), true);
    addEventListener('keydown', () => side.append(link('hidden'), make('a', { href: '/docs/drop', 'data-method': 'delete' }, 'Drop'), make('a', { href: '/docs/drop?nowa', class: 'btn' }, 'Nowa'), make('a', { href: '/shop' }, 'Shop')));`;
  const site = await serve({ ...menuSite(PLAIN, { extra }), '/docs/hidden': `<main>${articleOf('secrets')}</main>` });
  await chromium.allow(site.url);
  const page = await chromium.open(site.url);
  await page.keyboard.press('m');
  const popup = await chromium.openPopup(page);
  await textOf(popup, 'p', /^About \d page/);
  await control(popup, 'button', 'Crawl this section').click();
  await statusOf(popup, /./);
  const library = await chromium.openLibrary();
  expect(await statusOf(library)).toMatch(/^Done 10 pages/);
  expect(namesIn((await update(library)).files)).toEqual([...EVERY_FILE, 'hidden.md'].sort());
  expect([...site.requestsFor('/docs/drop'), ...site.requestsFor('/shop')]).toEqual([]);
  expect(await page.evaluate(() => window.wasPressed)).toBeUndefined();
});
