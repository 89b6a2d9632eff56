// Finds an installed browser. Uses only Node's own modules, so that it works before `npm ci`.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { installedChromiums, installedFirefoxes } from '../native-host/loaders/render/installed-browser.js';

/** Holds the path of the browser that prepare-machine.js downloaded. */
export const DOWNLOAD_NOTE = fileURLToPath(new URL('../.local/browser/path.txt', import.meta.url));

function downloaded() {
  const path = existsSync(DOWNLOAD_NOTE) ? readFileSync(DOWNLOAD_NOTE, 'utf8') : undefined;
  return path && existsSync(path) ? path : undefined;
}

const isNamed = (path) => path === process.env.CHROMIUM || path === process.env.FIREFOX;

/** Ubuntu has stubs that only say how to install a snap. On Windows, asking for the version would open a window. */
const isBrowser = (path) =>
  process.platform !== 'linux' || isNamed(path) || spawnSync(path, ['--version']).status === 0;

/** The path of Chrome, Chromium, Edge or Brave, or undefined. The variable CHROMIUM overrides the search. */
export const findChromium = () => installedChromiums().find(isBrowser) ?? downloaded();

/** The path of Firefox, or undefined. The variable FIREFOX overrides the search. */
export const findFirefox = () => installedFirefoxes().find(isBrowser);
