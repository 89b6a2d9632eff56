// The production build in real Firefox, with the interface of chromium.js. Build first: `npm run build:firefox`.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';
import { describe } from 'vitest';
import { until } from '../../scripts/controls.js';
import { findFirefox } from '../../scripts/find-browser.js';
import { crawlHelpers } from './crawl-in-browser.js';

const BUILD = fileURLToPath(new URL('../../.output/firefox-mv3', import.meta.url));
const ID = 'offprint@offprint.invalid';
const UUID = '0ff9a1e7-0000-4000-8000-000000000001';

const preferences = (downloads) => ({
  'extensions.webextensions.uuids': JSON.stringify({ [ID]: UUID }),
  'extensions.webextOptionalPermissionPrompts': false,
  'browser.download.folderList': 2,
  'browser.download.dir': downloads,
  'browser.download.alwaysOpenPanel': false,
  // Every name resolves to loopback, so that nothing leaves the machine.
  'network.dns.forceResolve': '127.0.0.1',
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.proxy.type': 0,
});

/** `describe`, skipped with a plain notice where there is no Firefox. */
export function describeInFirefox(name, suite) {
  if (findFirefox()) return describe(name, suite);
  console.warn(`SKIPPED, because Firefox is not installed: ${name}`);
  describe.skip(`${name} (Firefox is not installed)`, suite);
}

export async function launchFirefox({ prefs, ...options } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'offprint-firefox-'));
  const [downloads, profile] = [join(scratch, 'downloads'), join(scratch, 'profile')];
  for (const folder of [downloads, profile]) mkdirSync(folder);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    userDataDir: profile,
    defaultViewport: null,
    timeout: 120_000,
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: { ...preferences(downloads), ...prefs },
    ...options,
  });
  await browser.installExtension(BUILD);

  /** Runs a function with the browser's own privileges, in its window. It is given the extension and `args`. */
  async function inChrome(action, ...args) {
    const { result: tree } = await browser.connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
    const { result } = await browser.connection.send('script.evaluate', {
      expression: `(async () => JSON.stringify(await (${action})(WebExtensionPolicy.getByID('${ID}').extension, ...${JSON.stringify(args)})))()`,
      target: { context: tree.contexts[0].context },
      awaitPromise: true,
    });
    if (result.type === 'exception') throw new Error(result.exceptionDetails.text);
    return result.result.value && JSON.parse(result.result.value);
  }

  await until('the first-run page', () =>
    inChrome(() => {
      const tab = window.gBrowser.tabs.find(({ linkedBrowser }) =>
        /library\.html$/.test(linkedBrowser.currentURI.spec),
      );
      if (tab) window.gBrowser.removeTab(tab);
      return !!tab;
    }),
  );

  /** Firefox begins a download under a random name with the same ending, so the folder cannot tell when it is whole. */
  async function download(suffix) {
    const takeFinished = async (_extension, suffix) => {
      const { Downloads } = globalThis.ChromeUtils.importESModule('resource://gre/modules/Downloads.sys.mjs');
      const list = await Downloads.getList(Downloads.ALL);
      const finished = (await list.getAll()).find(({ succeeded, target }) => succeeded && target.path.endsWith(suffix));
      if (finished) await list.remove(finished);
      return finished?.target.path;
    };
    const path = await until(`a ${suffix} download`, () => inChrome(takeFinished, suffix));
    const bytes = readFileSync(path);
    rmSync(path);
    return { name: basename(path), bytes };
  }

  async function open(url) {
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  }

  async function openLibrary(hash = '') {
    const page = await browser.newPage();
    // Firefox never reports that a page of an extension has loaded.
    page.goto(`moz-extension://${UUID}/library.html${hash}`).catch(() => {});
    await until('the library', () => page.evaluate(() => !!document.querySelector('main')).catch(() => false));
    return page;
  }

  /** A real click on the toolbar button, which grants `activeTab`. */
  async function clickToolbar(page) {
    await page.bringToFront();
    await inChrome((extension) => {
      const { ExtensionParent } = globalThis.ChromeUtils.importESModule(
        'resource://gre/modules/ExtensionParent.sys.mjs',
      );
      ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window);
    });
  }

  const harness = {
    browser,
    profile,
    inChrome,
    open,
    openLibrary,
    clickToolbar,
    // Prompts are off, so the extension's own request is granted.
    allow: async () => {},
    download,
    async close() {
      await browser.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return { ...harness, ...crawlHelpers(harness) };
}
