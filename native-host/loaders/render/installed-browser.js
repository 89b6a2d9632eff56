// Finds an installed browser. Plain JavaScript on Node's own modules, so that the set-up scripts can use it too.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

const CHROMIUM = {
  linux: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge', 'brave-browser'],
  darwin: ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'].map(
    (app) => `${app}.app/Contents/MacOS/${app}`,
  ),
  win32: [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
    'BraveSoftware/Brave-Browser/Application/brave.exe',
  ],
};

const FIREFOX = {
  linux: ['firefox-esr', 'firefox'],
  darwin: ['Firefox.app/Contents/MacOS/firefox'],
  win32: ['Mozilla Firefox/firefox.exe'],
};

/** MCP clients pass on only some of Windows's variables, so each folder has its usual place too. */
function windowsFolders({ env, home }) {
  const drive = env.SYSTEMDRIVE ?? 'C:';
  return [
    env.PROGRAMFILES ?? `${drive}\\Program Files`,
    env['PROGRAMFILES(X86)'] ?? `${drive}\\Program Files (x86)`,
    env.LOCALAPPDATA ?? win32.join(home, 'AppData', 'Local'),
  ];
}

function programFolders(system) {
  if (system.platform === 'darwin') return ['/Applications', posix.join(system.home, 'Applications')];
  return system.platform === 'win32' ? windowsFolders(system) : (system.env.PATH ?? '').split(':').filter(Boolean);
}

function find(variable, names, system = { platform: process.platform, env: process.env, home: homedir() }) {
  const { platform, env, exists = existsSync } = system;
  const named = env[variable];
  if (named && !exists(named)) throw new Error(`${variable} names ${named}, which does not exist.`);
  if (named) return [named];
  const { join } = platform === 'win32' ? win32 : posix;
  const places = (name) => programFolders(system).map((folder) => join(folder, name));
  return (names[platform] ?? names.linux).flatMap(places).filter((path) => exists(path));
}

export const installedChromiums = (system) => find('CHROMIUM', CHROMIUM, system);

export const installedFirefoxes = () => find('FIREFOX', FIREFOX);
