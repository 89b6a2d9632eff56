import { describe, expect, test } from 'vitest';
import { control, press, statusOf, textOf, until } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { sharedBrowser } from '../support/extension-suite.js';
import { describeInFirefox, launchFirefox } from '../support/firefox.js';
import { madeUp } from '../support/login.js';
import { MASKED_TEXT, OWN_KEY, personalSite } from '../support/personal-site.js';
import { doc, reply, serveSite } from '../support/site.js';

function testCrawls(browser) {
  test.each([false, true])(
    'a crawl masks the key, presses no button, and is untracked if a page is private: %s',
    async (isPrivate) => {
      const site = await personalSite({ isPrivate });
      await site.signIn(browser);
      const { library, files } = await browser.crawl(site.url);
      for (const path of ['keys.md', 'app.md']) expect(files[path]).toContain(MASKED_TEXT);
      expect(JSON.stringify(files)).not.toContain(OWN_KEY);
      expect(await textOf(library, '.note', /REDACTED/)).toMatch(/keys\.md:\d+/);
      expect(site.actions()).toEqual([]);
      expect('_source.json' in files).toBe(isPrivate);
    },
  );

  test.each(['keys', 'app'])('the page %s is saved without the key', async (name) => {
    const site = await personalSite();
    await site.signIn(browser);
    const settings = await browser.openLibrary('#/settings');
    await settings.locator('[type=checkbox]').click();
    await until('the popup to be off', () => settings.evaluate(async () => !(await chrome.action.getPopup({}))));
    const page = await browser.open(site.url + name);
    await textOf(page, 'main', /Deinen Wert/);
    await browser.clickToolbar(page);
    expect((await browser.download('.md')).bytes.toString()).toContain(MASKED_TEXT);
  });
}

describe('in Chromium', () => {
  const chromium = sharedBrowser(launchChromium);
  testCrawls(chromium);

  test('a selection is previewed and saved without the key', async () => {
    const site = await personalSite();
    await site.signIn(chromium);
    const page = await chromium.open(`${site.url}keys`);
    await page.$eval('#mine', (part) => getSelection().selectAllChildren(part));
    const popup = await chromium.openPopup(page);
    await control(popup, 'button', 'Save selection').click();
    expect((await chromium.download('.md')).bytes.toString()).toContain(MASKED_TEXT);
    expect(await textOf(popup, '.note')).toContain('REDACTED');
  });

  test('"Keep my keys" brings the key into a corpus', async () => {
    const site = await personalSite();
    await site.signIn(chromium);
    const { library } = await chromium.crawl(site.url);
    await library.locator('article h2 a').click();
    await library.locator('a::-p-text(Options)').click();
    await control(library, 'checkbox', 'Keep my keys').click();
    await press(library, 'Save and update');
    await textOf(library, '.state', /2 changed/);
    expect((await chromium.downloadCorpus(library))['keys.md']).toContain(OWN_KEY);
  });

  test('the key of a link for sharing is in no file, and still serves an update', async () => {
    const key = madeUp('share');
    const site = await serveSite({ '/docs/': reply('', 403), [`/docs/?pass=${key}`]: doc('First') });
    const { library, files } = await chromium.crawl(`${site.origin}/docs/?pass=${key}`);
    expect(JSON.stringify(files)).not.toContain(key);
    site.routes[`/docs/?pass=${key}`] = doc('Second');
    await press(library, 'Update');
    await textOf(library, '.state', /1 changed/);
    await statusOf(library, /^Done/);
    expect((await chromium.downloadCorpus(library))['index.md']).toContain('# Second');
  });
});

describeInFirefox('in Firefox', () => testCrawls(sharedBrowser(launchFirefox)));
