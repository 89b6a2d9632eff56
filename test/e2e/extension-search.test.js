import axe from 'axe-core';
import { expect, test } from 'vitest';
import { control, press, statusOf, textOf, textsOf, until } from '../../scripts/controls.js';
import { launchChromium } from '../support/chromium.js';
import { sharedBrowser, siteOf } from '../support/extension-suite.js';
import { chapters, htmlPage } from '../support/manual-site.js';

const chromium = sharedBrowser(launchChromium);

const queuePage = (words) =>
  htmlPage('Queue', `${'<p>Jobs wait here.</p>'.repeat(80)}<p><code>ferry.enqueue(job)</code></p><p>${words}</p>`);

test('the library finds a section, opens it in the reader, and follows a refresh', async () => {
  const site = await siteOf({ ...chapters(14), '/docs/chapter-1': queuePage('Retries a &lt;b&gt;parcel&lt;/b&gt;.') });
  const library = await chromium.beginCrawl(site.url);
  await statusOf(library, /^Done/);
  const type = (query) => library.locator('.search input').fill(query);

  await type('step');
  await textOf(library, '.search [aria-live]', /^The best 10 sections/);
  await press(library, 'Show more');
  await textOf(library, '.search [aria-live]', /^13 sections/);
  await library.evaluate(axe.source);
  for (const value of ['light', 'dark']) {
    await library.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    expect((await library.evaluate(() => window.axe.run())).violations).toEqual([]);
  }

  await type('retrying');
  expect(await textOf(library, '.search li', /parcel/)).toContain('Retries a <b>parcel</b>.');
  expect(await textsOf(library, '.search mark')).toEqual(['Retries']);
  await control(library, 'link', 'Queue > ferry.enqueue').click();
  await until('the signature', async () => (await library.$('.markdown p > code'))?.isIntersectingViewport());
  await library.goBack();
  await textOf(library, '.search li', /parcel/);

  site.pages['/docs/chapter-1'] = queuePage('Drops a letter.');
  await press(library, 'Update');
  await textOf(library, '.search [aria-live]', /^Nothing matches/);
  await library.locator('article h2 a').click();
  await control(library, 'link', 'Search').click();
  await textOf(library, '.corpus .tabs [aria-current]', /Search/);
  await type('letter');
  expect(await textOf(library, '.search li', /letter/)).toContain('chapter-1.md');
});

test("a hit opens at its own class's member, which is marked, and a doubtful search says so", async () => {
  const member = (name, words) =>
    `<p><code>class ferry.${name}</code></p>${'<p>It floats.</p>'.repeat(60)}<p><code>join()</code></p><p>${words}</p>`;
  const body = member('Raft', 'Ties the logs.') + member('Barge', 'Joins a convoy.') + member('Punt', 'Never.');
  const site = await siteOf({ ...chapters(2), '/docs/chapter-1': htmlPage('Boats', body) });
  const library = await chromium.beginCrawl(site.url);
  await statusOf(library, /^Done/);
  await library.locator('.search input').fill('Barge.jion');
  expect(await textOf(library, '.search .note')).toBe('No page has: Barge.jion. Searched for join in place of jion.');
  await library.locator('.search li a').click();
  await textOf(library, '.markdown .hit');
  expect(await textsOf(library, '.markdown .hit')).toEqual(['join()', 'Joins a convoy.']);
  expect(await (await library.$('.markdown .hit')).isIntersectingViewport()).toBe(true);
});

const indexFiles = (page) =>
  page.evaluate(async () => {
    const files = [];
    for await (const folder of (await navigator.storage.getDirectory()).values())
      for await (const file of (await folder.getDirectoryHandle('.opaque')).values()) {
        const { size, lastModified } = await file.getFile();
        if (size > 10_000) files.push(`${folder.name} ${lastModified}`);
      }
    return files;
  });

test('the index stays on disk, serves a second tab as it is, and goes with its corpus', async () => {
  const site = await siteOf({ ...chapters(2), '/docs/chapter-1': htmlPage('Locks', '<p>A sluice opens.</p>') });
  const library = await chromium.beginCrawl(site.url);
  await statusOf(library, /^Done/);
  const find = async (page, query) => {
    await page.bringToFront();
    await page.locator('.search input').fill(query);
    await textOf(page, '.search mark', new RegExp(query));
  };
  await find(library, 'sluice');
  const files = await indexFiles(library);
  expect(files).toHaveLength(1);
  const second = await library.browser().newPage();
  await second.goto(library.url());
  await find(second, 'sluice');
  await find(library, 'opens');
  expect(await indexFiles(library)).toEqual(files);
  await second.close();

  await press(library, 'Delete');
  await press(library, 'Delete corpus');
  await until('the index to go', async () => !(await indexFiles(library).catch(() => [0])).length);
});
