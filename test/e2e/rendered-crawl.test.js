// Whole crawls that need the browser's tabs.
import { describe, expect, onTestFinished, test } from 'vitest';
import { press, statusOf, until } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { command, pageFiles, sharedBrowser } from '../support/extension-suite.js';
import { describeInFirefox, launchFirefox } from '../support/firefox.js';
import { manualPage, redirectTo, reply, serveLiveSite } from '../support/live-site.js';
import { serveRealApp } from '../support/real-app.js';

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j'];
const prose = (name) => `<p>${`Chapter ${name} tells how the kiln is loaded, fired and cooled. `.repeat(10)}</p>`;

/** An index and ten chapters under /docs/. `wrap` turns each page's HTML into its route. */
function chapters(wrap = (html) => html, extra = () => '') {
  const menu = NAMES.map((name) => `<li><a href="${name}">Chapter ${name}</a></li>`).join('');
  const pages = [['', `<ul>${menu}</ul>`], ...NAMES.map((name) => [name, ''])];
  return Object.fromEntries(
    pages.map(([name, body]) => [
      `/docs/${name}`,
      wrap(manualPage(prose(name) + body + extra(name), `Chapter ${name}`)),
    ]),
  );
}

const onlyWith = (cookie) => (html) => (request, response) =>
  (request.headers.cookie?.includes(cookie) ? reply(html) : redirectTo('/login'))(request, response);

const signIn = (cookie) => ({
  '/enter': reply(manualPage(''), { 'set-cookie': cookie }),
  '/login': manualPage('<form><input type="password"></form>', 'Sign in'),
});

async function forTest(serving) {
  const site = await serving;
  onTestFinished(site.close);
  return site;
}

const loadersIn = (files) => [...new Set(JSON.parse(files['_manifest.json']).pages.map(({ loader }) => loader))];
const tabsOn = (library, { origin }) =>
  library.evaluate(
    async (origin) => (await chrome.tabs.query({})).filter(({ url }) => url?.startsWith(origin)).length,
    origin,
  );

function inEitherBrowser(browser) {
  test('a Docsify site is crawled whole, and no tab is left', async () => {
    const site = await forTest(serveRealApp('docsify'));
    const { status, files, library } = await browser.crawl(site.url);
    expect(status).toMatch(/^Done 4 pages/);
    expect(Object.keys(pageFiles(files)).sort()).toEqual([
      'guide/cooling.md',
      'guide/schedules.md',
      'index.md',
      'install.md',
    ]);
    expect(files['index.md']).toContain('[the installation](install.md#from-source)');
    expect(files['guide/schedules.md']).toContain("```js\nif (cone < 6 && load) {\n  hold('20m');\n}\n```");
    expect(loadersIn(files)).toEqual(['render']);
    expect(await tabsOn(library, site)).toBe(0);
  });
}

describe('in Chromium', () => {
  const chromium = sharedBrowser(launchChromium);
  inEitherBrowser(chromium);

  test('a live Swagger UI gives every operation and schema, and sends the API nothing', async () => {
    const site = await forTest(serveRealApp('swagger'));
    const page = await chromium.open(site.url);
    await page.waitForSelector('.opblock');
    await press(await chromium.openPopup(page), 'Save page as Markdown');
    expect((await chromium.download('.md')).bytes.toString()).toMatch(
      /Starts and watches firings.*newest firing.*How many to return.*Time spent at the peak.*The lid is open.*The heat is off/s,
    );
    expect(site.requests.filter(({ path }) => path.startsWith('/firings'))).toEqual([]);
  });

  test('a static site has only its samples rendered', async () => {
    const site = await forTest(
      serveLiveSite({ ...chapters(undefined, () => '<script>fetch("/ran")</script>'), '/ran': 'ok' }),
    );
    const { status, files } = await chromium.crawl(`${site.origin}/docs/`);
    expect(status).toMatch(/^Done 11 pages/);
    expect(site.requestsFor('/ran')).toHaveLength(3);
    expect(loadersIn(files)).toEqual(['fetch']);
  });

  test('a site whose scripts add to its pages is noticed', async () => {
    const script = (name) =>
      name && `<script>document.querySelector('main').innerHTML += '<pre>fire --${name}</pre>'</script>`;
    const site = await forTest(serveLiveSite(chapters(undefined, script)));
    const { files } = await chromium.crawl(`${site.origin}/docs/`);
    for (const name of NAMES) expect(files[`${name}.md`]).toContain(`fire --${name}`);
  });

  test('one page whose tabs lack their panels is rendered, on a site that is static otherwise', async () => {
    const tabs = `<div role="tablist"><button role="tab" aria-selected="true">Gas</button><button role="tab" aria-selected="false">Wood</button></div>
      <div role="tabpanel" id="panel">Use Gas.</div><script>
      const all = document.querySelectorAll('[role=tab]');
      for (const tab of all) tab.onclick = () => { all.forEach((other) => (other.ariaSelected = other === tab)); panel.textContent = 'Use ' + tab.textContent + '.' };
      </script>`;
    const site = await forTest(serveLiveSite(chapters(undefined, (name) => (name === 'j' ? tabs : ''))));
    const { files } = await chromium.crawl(`${site.origin}/docs/`);
    expect(files['j.md']).toMatch(/Use Gas\..*Use Wood\./s);
    expect(loadersIn(files).sort()).toEqual(['fetch', 'render']);
  });

  test('so is a page whose accordion fills on a click', async () => {
    const accordion = `<button id="ask" aria-expanded="false" aria-controls="answer">How long does it cool?</button>
      <div id="answer"></div><script>
      ask.onclick = () => { ask.ariaExpanded = 'true'; answer.textContent = 'For two days.' };
      </script>`;
    const site = await forTest(serveLiveSite(chapters(undefined, (name) => (name === 'j' ? accordion : ''))));
    const { files } = await chromium.crawl(`${site.origin}/docs/`);
    expect(files['j.md']).toMatch(/How long does it cool\?.*For two days\./s);
    expect(loadersIn(files).sort()).toEqual(['fetch', 'render']);
  });

  test('a partitioned cookie is sent from a tab of the site', async () => {
    const site = await forTest(
      serveLiveSite({ ...chapters(onlyWith('part=1')), ...signIn('part=1; Secure; HttpOnly; Partitioned') }),
    );
    await chromium.open(`${site.origin}/enter`);
    const { status, files } = await chromium.crawl(`${site.origin}/docs/`);
    expect(status).toMatch(/^Done 11 pages/);
    expect(loadersIn(files)).toEqual(['tab']);
  });

  test.each(['worker', 'browser'])(
    "the tabs left by a %s that stopped are closed, and the user's stay",
    async (lost) => {
      const site = await forTest(
        serveLiveSite({ '/docs/': '<div id="app"></div><script>fetch("/never")</script>', '/never': () => undefined }),
      );
      const own = await chromium.open(`${site.origin}/frames/inner`);
      const library = await chromium.beginCrawl(`${site.origin}/docs/`);
      await until('the page to run', () => site.requestsFor('/never').length);
      const strays = (await chromium.browser.pages()).filter(
        (page) => page !== own && page.url().startsWith(site.origin),
      );
      expect(strays).toHaveLength(1);
      // A browser that restores its tabs after a crash has lost the session's storage, and the tabs' ids with it.
      if (lost === 'browser') await library.evaluate(() => chrome.storage.session.clear());
      await chromium.stopWorker(own);
      site.routes['/docs/'] = manualPage(prose(''));
      await library.reload();
      await statusOf(library, /^Done 1 page/);
      await until('the stray tabs to close', () => strays.every((page) => page.isClosed()));
      expect(own.isClosed()).toBe(false);
    },
  );
});

describeInFirefox('in Firefox', () => {
  const firefox = sharedBrowser(() => launchFirefox({ prefs: { 'privacy.userContext.enabled': true } }));
  inEitherBrowser(firefox);

  test("a crawl in a container uses that container's login", async () => {
    const site = await forTest(
      serveLiveSite({ ...chapters(onlyWith('work=1')), ...signIn('work=1; HttpOnly; SameSite=Strict') }),
    );
    const [url, cookieStoreId] = [`${site.origin}/docs/`, 'firefox-container-2'];
    const library = await firefox.beginCrawl(url);
    await statusOf(library, /^Paused/);
    const [{ settings }] = (await command(library, 'listCorpora')).value;
    await library.evaluate((tab) => browser.tabs.create(tab), {
      url: `${site.origin}/enter`,
      cookieStoreId,
      active: false,
    });
    await until('the sign-in', () =>
      library.evaluate(async (storeId) => (await browser.cookies.getAll({ storeId })).length, cookieStoreId),
    );
    await command(library, 'confirmCrawl', 'ticket', { source: settings.source, options: {}, cookieStoreId });
    await statusOf(library, /^Done 11 pages/);
  });
});
