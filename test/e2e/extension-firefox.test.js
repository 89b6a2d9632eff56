import { expect, onTestFinished, test } from 'vitest';
import { press, statusOf, textOf, until } from '../../scripts/controls.js';
import { serveSampleManual } from '../../scripts/sample-manual/server.js';
import { launchChromium } from '../support/chromium.js';
import { pageFiles, sharedBrowser, siteOf } from '../support/extension-suite.js';
import { describeInFirefox, launchFirefox } from '../support/firefox.js';
import { chapters, htmlPage } from '../support/manual-site.js';

describeInFirefox('the extension in Firefox', () => {
  const firefox = sharedBrowser(launchFirefox);

  async function crawlSignedIn(browser, url) {
    const page = await browser.open(url);
    await Promise.all([page.waitForNavigation(), press(page, 'Sign in')]);
    return browser.crawl(url);
  }

  test('saves the live page on a toolbar click', async () => {
    const settings = await firefox.openLibrary('#/settings');
    await settings.locator('[type=checkbox]').click();
    await until('the popup to be off', () => settings.evaluate(async () => !(await browser.action.getPopup({}))));
    const script = `<script>document.querySelector('main').append('Added by a script.')</script>`;
    const site = await siteOf({ '/docs/': htmlPage('Queues', script) });
    await firefox.clickToolbar(await firefox.open(site.url));
    const { name, bytes } = await firefox.download('.md');
    expect(name).toMatch(/^queues\.md$/i);
    expect(bytes.toString()).toMatch(/^---\ntitle: "Queues"\n[^]*# Queues\n\nAdded by a script\.\n$/);
  });

  test('searches the library and opens the hit', async () => {
    const site = await siteOf({ ...chapters(2), '/docs/chapter-2': htmlPage('Glazes', '<p>Dipping a bowl.</p>') });
    const library = await firefox.beginCrawl(site.url);
    await statusOf(library, /^Done/);
    await library.locator('.search input').fill('bowls');
    expect(await textOf(library, '.search mark')).toBe('bowl');
    await library.locator('.search li a').click();
    expect(await textOf(library, '.markdown h1.hit')).toBe('Glazes');
    const folders = await library.evaluate(async () =>
      Array.fromAsync((await navigator.storage.getDirectory()).keys()),
    );
    expect(folders).toContainEqual(expect.stringMatching(/^search-/));
  });

  test('crawls a signed-in manual into a zip with the same pages as Chromium', async () => {
    const manual = await serveSampleManual();
    onTestFinished(manual.close);
    const { status, files } = await crawlSignedIn(firefox, manual.url);
    expect(status).toMatch(/^Done 5 pages/);

    const chromium = await launchChromium();
    onTestFinished(chromium.close);
    expect(pageFiles(files)).toEqual(pageFiles((await crawlSignedIn(chromium, manual.url)).files));
  });
});
