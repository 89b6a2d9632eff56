// Starts Chromium with the built extension. Shared by `npm start`, the tests and the benchmarks.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startFirstBrowser } from '../native-host/loaders/render/start-browser.js';
import { findChromium } from './find-browser.js';

export const BUILD = fileURLToPath(new URL('../.output/chrome-mv3', import.meta.url));

/** Puppeteer passes these by default; without them hidden tabs are throttled as they are for users. */
const UNTHROTTLING = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

function setDownloadFolder(profile, folder) {
  const file = join(profile, 'Default', 'Preferences');
  const preferences = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  mkdirSync(join(profile, 'Default'), { recursive: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, JSON.stringify({ ...preferences, download: { default_directory: folder } }));
}

async function loadedExtension(browser) {
  const worker = await browser.waitForTarget((target) => /^chrome-extension:.*\/background\.js$/.test(target.url()));
  return new URL(worker.url()).host;
}

/**
 * Installed by Puppeteer, the extension loses its sites at each restart. `byFlag` keeps them, but branded Chrome
 * ignores the flag. The first-run page is closed, unless `keepsWelcome`. Other options go to Puppeteer.
 */
export async function startChromium({
  profile,
  downloads,
  build = BUILD,
  byFlag,
  keepsWelcome,
  args = [],
  ...options
}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chrome, Chromium, Edge or Brave was found. `npm test` gets one.');
  if (!existsSync(build)) throw new Error('The extension is not built. Run `npm run build:chrome`.');
  const isFirstRun = build === BUILD && !existsSync(join(profile, 'Default', 'IndexedDB'));
  if (downloads) setDownloadFolder(profile, downloads);
  const browser = await startFirstBrowser([executablePath], {
    userDataDir: profile,
    enableExtensions: true,
    defaultViewport: null,
    ignoreDefaultArgs: UNTHROTTLING,
    args: [
      '--disable-component-update',
      '--window-size=1280,900',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...(byFlag ? [`--load-extension=${build}`] : []),
      ...args,
    ],
    ...options,
  });
  const id = await (byFlag ? loadedExtension(browser) : browser.installExtension(build));
  if (isFirstRun && !keepsWelcome) {
    const welcome = await browser.waitForTarget((target) => target.url().endsWith('/library.html'));
    await (await welcome.page()).close();
  }

  async function open(url) {
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  }

  /** Does what a control of the browser's page of extensions does. */
  async function manage(action, ...args) {
    const page = await open('chrome://extensions');
    await page.evaluate((action, args) => chrome.developerPrivate[action](...args), action, args);
    await page.close();
  }

  /** Stands in for the user's "Allow", after which the extension's request for the site needs no prompt. */
  function allow(url) {
    const { protocol, hostname } = new URL(url);
    return manage('addHostPermission', id, `${protocol}//${hostname}/*`);
  }

  /** Outside developer mode, an unpacked extension that restarts itself is switched off. */
  const allowRestarts = () => manage('updateProfileConfiguration', { inDeveloperMode: true });

  const pin = () => manage('updateExtensionConfiguration', { extensionId: id, pinnedToToolbar: true });

  const openLibrary = (hash = '') => open(`chrome-extension://${id}/library.html${hash}`);
  return { browser, id, open, openLibrary, allow, allowRestarts, pin };
}
