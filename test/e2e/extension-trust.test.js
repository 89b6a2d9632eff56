import { expect, test } from 'vitest';
import { control, press, statusOf, textOf, textsOf } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { command, pageFiles, sharedBrowser } from '../support/extension-suite.js';
import { doc, docsAt, names, serveSite } from '../support/site.js';

const chromium = sharedBrowser(launchChromium);
const TOPICS = names(8);
const filesFor = (list) => ['index', ...list].map((name) => `${name}.md`).sort();
const pathsIn = async (library) => Object.keys(pageFiles(await chromium.downloadCorpus(library))).sort();

async function crawlFromPopup(routes, path) {
  const site = await serveSite(routes);
  await chromium.allow(site.origin);
  const popup = await chromium.openPopup(await chromium.open(site.origin + path));
  await textOf(popup, 'p', /^About \d+ page/);
  await control(popup, 'button', 'Crawl this section').click();
  await statusOf(popup, /./);
  const library = await chromium.openLibrary();
  return { site, library, status: await statusOf(library) };
}

test('from an inner page, the whole section is crawled and gives the name', async () => {
  const inner = TOPICS.map((name, at) => [`/handbook/${name}`, doc(name, { menu: ['/'], links: [TOPICS[at ^ 1]] })]);
  const routes = { '/handbook/': doc('Handbook', { links: TOPICS }), ...Object.fromEntries(inner) };
  const { library, status } = await crawlFromPopup(routes, '/handbook/p2');
  expect(status).toMatch(/^Done 9 pages/);
  const files = await chromium.downloadCorpus(library);
  expect(Object.keys(pageFiles(files)).sort()).toEqual(filesFor(TOPICS));
  expect(files['llms.txt']).toMatch(/^# Handbook/);
  expect(JSON.parse(files['_manifest.json']).sourceName).toMatch(/handbook$/);
});

test('a refresh goes on when the page that it began on is removed', async () => {
  const manual = (list) => docsAt('/docs/', ['', ...list], { menu: ['/docs/', ...list] });
  const { site, library } = await crawlFromPopup(manual(TOPICS), '/docs/p0');
  const later = [...TOPICS.slice(1), 'added', 'newest'];
  site.routes = manual(later);
  await press(library, 'Update');
  await statusOf(library, /^Done 10 pages/);
  expect(await pathsIn(library)).toEqual(filesFor(later));
});

test('a missing menu removes nothing until the user accepts it', async () => {
  const routes = { '/docs/': doc('Home', { menu: TOPICS }), ...docsAt('/docs/', TOPICS) };
  const { site, library } = await crawlFromPopup(routes, '/docs/');
  site.routes['/docs/'] = doc('Home', { menu: ['p0'] });
  await press(library, 'Update');
  expect(await statusOf(library, /^Paused/)).toMatch(/^Paused changes held back · 9 pages/);
  await textOf(library, '.note', /no longer linked/);
  expect(await pathsIn(library)).toEqual(filesFor(TOPICS));
  await press(library, 'Accept changes');
  await statusOf(library, /^Done 2 pages/);
});

test('a skipped address can be declared a page, and a sign-out link is not shown as lost', async () => {
  const { site, library, status } = await crawlFromPopup(
    {
      '/docs/': doc('Home', { links: ['a', ['errors/12/delete', 'Delete']], menu: [['logout', 'Log out']] }),
      ...docsAt('/docs/', ['a', 'errors/12/delete']),
    },
    '/docs/',
  );
  expect(status).toMatch(/^Done 2 pages.* 1 skipped/);
  await control(library, 'link', '1 URL not saved').click();
  await textOf(library, '.address', /delete/);
  expect((await textsOf(library, 'li')).join()).not.toContain('logout');
  await library.locator('li button').click();
  await statusOf(library, /^Done 3 pages/);
  expect(site.asked(/logout/)).toEqual([]);
});

test('a refresh that fails changes neither the section nor the settings', async () => {
  const { site, library } = await crawlFromPopup(
    { '/docs/': doc('Home', { links: ['a'] }), '/docs/a': doc('a') },
    '/docs/',
  );
  const stored = async () =>
    (await command(library, 'listCorpora')).value.map(({ id, scope, settings }) => ({ id, scope, settings }));
  const before = await stored();
  site.routes = {};
  await command(library, 'runWithOptions', before[0].id, { exclude: ['a'] });
  await statusOf(library, /^Failed/);
  expect(await stored()).toEqual(before);
});
