import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BUILD } from '../../scripts/chromium.js';
import { press, statusOf, textOf } from '../../scripts/controls.js';
import { findChromium } from '../../scripts/find-browser.js';
import { launchChromium } from '../support/chromium.js';
import { pageFiles, sharedBrowser, siteOf } from '../support/extension-suite.js';
import { chapters, htmlPage } from '../support/manual-site.js';
import { exerciseStore, STORE_CONTRACT } from '../support/store-contract.js';

describe('the store, on real IndexedDB', () => {
  const chromium = sharedBrowser(launchChromium);

  /** A page of a new origin, and so with an empty database, where `store` holds the store's modules. */
  async function pageWithStore() {
    const contents = "export * from './corpus-store.ts'; export * from './summaries.ts';";
    const stdin = { contents, resolveDir: 'src/browser/store' };
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      globalName: 'store',
      write: false,
      external: ['node:*'],
    });
    const page = await chromium.open((await siteOf(chapters(0))).url);
    await page.addScriptTag({ content: outputFiles[0].text });
    return page;
  }

  test('keeps the contract', async () => {
    const page = await pageWithStore();
    expect(await page.evaluate(`(${exerciseStore})(() => store.corpusStore('one'))`)).toEqual(STORE_CONTRACT);
  });

  test('keeps a blob while a kept run names it, and keeps corpora apart', async () => {
    const page = await pageWithStore();
    const kept = await page.evaluate(async () => {
      const { corpusStore, eraseCorpus } = window.store;
      async function publish(id, hashes) {
        await corpusStore(id).commit({ entries: [], blobs: new Map(hashes.map((hash) => [hash, new Uint8Array(1)])) });
        const pages = hashes.map((hash) => ({ contentSha256: hash }));
        await corpusStore(id, 5).publish({
          formatVersion: 1,
          pages,
          changes: { added: hashes, changed: [], removed: [] },
        });
      }
      await publish('ab', ['shared']);
      for (let run = 1; run <= 6; run++) await publish('a', ['shared', `run-${run}`]);
      const before = await Promise.all(['shared', 'run-1', 'run-2'].map(corpusStore('a').hasBlob));
      await eraseCorpus('a');
      return [...before, await corpusStore('a').hasBlob('shared'), await corpusStore('ab').hasBlob('shared')];
    });
    expect(kept).toEqual([true, false, true, false, true]);
  });

  test('writes nothing of a step that fails', async () => {
    const page = await pageWithStore();
    const seen = await page.evaluate(async () => {
      const store = window.store.corpusStore('a');
      const blobs = new Map([['bad', () => 'cannot be stored']]);
      const error = await store.commit({ run: {}, entries: [{ key: 'k' }], blobs }).catch((error) => error);
      return [error.name, !!(await store.readRun())];
    });
    expect(seen).toEqual(['StorageError', false]);
  });
});

describe('in a browser of its own', () => {
  async function launch(options) {
    const chromium = await launchChromium(options);
    onTestFinished(chromium.close);
    return chromium;
  }

  function scratchFolder() {
    const folder = mkdtempSync(join(tmpdir(), 'offprint-scratch-'));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    return folder;
  }

  /** With `unlimitedStorage` only a full disk refuses a write. Without it a quota does, with the same error. */
  function buildWithQuota() {
    const folder = scratchFolder();
    cpSync(BUILD, folder, { recursive: true });
    const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    const permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage');
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...manifest, permissions }));
    return folder;
  }

  test('a full store is named, and its pages stay', async () => {
    const chromium = await launch({ build: buildWithQuota() });
    const site = await siteOf(chapters(2));
    const cdp = await (await chromium.open('about:blank')).createCDPSession();
    const origin = `chrome-extension://${chromium.id}`;
    await cdp.send('Storage.overrideQuotaForOrigin', {
      origin,
      quotaSize: (await cdp.send('Storage.getUsageAndQuota', { origin })).usage + 2 ** 21,
    });
    const { library, files } = await chromium.crawl(site.url);
    site.pages['/docs/chapter-1'] = htmlPage('Chapter 1', `<pre>${randomBytes(3 * 2 ** 20).toString('base64')}</pre>`);
    await press(library, 'Update');
    await statusOf(library, /^Failed/);
    await library.reload();
    expect(await statusOf(library)).toMatch(/^Failed.*storage is full/);
    expect(pageFiles(await chromium.downloadCorpus(library))).toEqual(pageFiles(files));

    await cdp.send('Storage.overrideQuotaForOrigin', { origin });
    await press(library, 'Try again');
    await statusOf(library, /^Done 3 pages/);
  });

  test('a newer database is refused and left untouched', async () => {
    const chromium = await launch();
    const library = await chromium.openLibrary();
    await textOf(library, '.welcome');
    await library.evaluate(() => new Promise((opened) => (indexedDB.open('offprint', 99).onsuccess = () => opened())));
    await chromium.stopWorker(library);
    await library.reload();
    expect(await textOf(library, '[role=alert]')).toMatch(/newer Offprint/);
    expect(await library.evaluate(() => indexedDB.databases())).toContainEqual({ name: 'offprint', version: 99 });
  });

  test('a crawl goes on by itself after the browser restarts', async ({ skip }) => {
    skip(!/chromium/i.test(findChromium()), 'Only Chromium keeps a test’s extension installed across a restart.');
    const profile = scratchFolder();
    const site = await siteOf(chapters(9));
    const release = site.hold(/chapter-9/);
    const first = await launch({ profile, byFlag: true });
    await statusOf(await first.beginCrawl(site.url), /^Crawling 9 pages/);
    await first.close();

    release();
    const second = await launch({ profile, byFlag: true });
    expect(await statusOf(await second.openLibrary())).toMatch(/^Done 10 pages/);
  });
});
