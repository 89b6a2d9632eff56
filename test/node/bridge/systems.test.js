// macOS and Windows are tested only as far as these pure functions go.
import { expect, test } from 'vitest';
import { dialogCommands } from '../../../native-host/bridge/folder-dialog.ts';
import { registrations } from '../../../native-host/install/browsers.ts';
import { launcherScript, registryArguments } from '../../../native-host/install/files.ts';
import { installedChromiums } from '../../../native-host/loaders/render/installed-browser.js';

const table = (system, pick) => Object.fromEntries(registrations(system).map((one) => [one.browser, pick(one)]));

test('Linux follows XDG_CONFIG_HOME, except for Firefox', () => {
  const system = { platform: 'linux', home: '/home/u', env: { XDG_CONFIG_HOME: '/x' }, config: '/c' };
  expect(table(system, ({ manifests }) => manifests.join())).toEqual({
    Chrome: '/x/google-chrome/NativeMessagingHosts/offprint.host.json',
    Chromium: '/x/chromium/NativeMessagingHosts/offprint.host.json',
    Edge: '/x/microsoft-edge/NativeMessagingHosts/offprint.host.json',
    Brave: '/x/BraveSoftware/Brave-Browser/NativeMessagingHosts/offprint.host.json',
    Firefox: '/home/u/.mozilla/native-messaging-hosts/offprint.host.json',
    'Chromium (snap)': expect.stringMatching('^/home/u/snap/chromium/common/chromium/Native.*,/x/chromium/Native'),
    'Brave (snap)': expect.stringMatching('^/home/u/snap/brave/current/.config/BraveSoftware/.*,/x/BraveSoftware/'),
    'Firefox (snap)': '/home/u/.mozilla/native-messaging-hosts/offprint.host.json',
  });
});

test('macOS has a folder for each browser, and Brave also reads Chrome’s', () => {
  const at = (folder) => `/Users/u/Library/Application Support/${folder}/NativeMessagingHosts/offprint.host.json`;
  const system = { platform: 'darwin', home: '/Users/u', env: {}, config: '/c' };
  expect(table(system, ({ manifests }) => manifests)).toEqual({
    Chrome: [at('Google/Chrome')],
    Chromium: [at('Chromium')],
    Edge: [at('Microsoft Edge')],
    Brave: [at('BraveSoftware/Brave-Browser'), at('Google/Chrome')],
    Firefox: [at('Mozilla')],
  });
  expect(table(system, ({ signs }) => signs).Edge).toContain('/Applications/Microsoft Edge.app');
});

test('Windows has a key of the current user for each browser', () => {
  const system = { platform: 'win32', home: 'C:\\Users\\u', env: {}, config: 'C:\\My Config' };
  const add = (vendor, family) =>
    `add|HKCU\\Software\\${vendor}\\NativeMessagingHosts\\offprint.host|/ve|/t|REG_SZ|/d|C:\\My Config\\${family}.json|/f`;
  expect(table(system, (one) => registryArguments.add(one.registryKey, one.manifests[0]).join('|'))).toEqual({
    Chrome: add('Google\\Chrome', 'chromium'),
    Chromium: add('Chromium', 'chromium'),
    Edge: add('Microsoft\\Edge', 'chromium'),
    Brave: add('Google\\Chrome', 'chromium'),
    Firefox: add('Mozilla', 'firefox'),
  });
  expect(registryArguments.delete('KEY')).toEqual(['delete', 'KEY', '/f']);
  expect(table(system, ({ signs }) => signs[0])).toMatchObject({
    Edge: 'C:\\Users\\u\\AppData\\Local\\Microsoft\\Edge',
    Firefox: 'C:\\Users\\u\\AppData\\Roaming\\Mozilla',
  });
});

test('the launchers quote their paths and print nothing', () => {
  const paths = { node: 'C:\\Program Files\\node.exe', host: 'C:\\100% & more\\host.js', config: 'C:\\Zoë' };
  expect(launcherScript('win32', paths).split('\r\n')).toEqual([
    '@echo off',
    'chcp 65001 <nul >nul 2>&1',
    'set "OFFPRINT_CONFIG_DIR=C:\\Zoë"',
    '"C:\\Program Files\\node.exe" "C:\\100%% & more\\host.js"',
    '',
  ]);
  expect(launcherScript('darwin', { node: '/opt/node', host: "/it's/$host.js", config: '/A B' })).toBe(
    `#!/bin/sh\nexport OFFPRINT_CONFIG_DIR='/A B'\nexec '/opt/node' '/it'\\''s/$host.js'\n`,
  );
});

test('each system has a folder dialog', () => {
  const programs = (platform) => dialogCommands(platform).map(([program]) => program);
  expect(['linux', 'darwin', 'win32'].map(programs)).toEqual([
    ['zenity', 'kdialog'],
    ['osascript'],
    ['powershell.exe'],
  ]);
});

test('on Windows the dialog belongs to a window that lies above the browser', () => {
  expect(dialogCommands('win32')[0].at(-1)).toMatch(/(\$\w+) = [^;]*TopMost = \$true.*ShowDialog\(\1\)/);
});

test('on Windows, Edge is found without the variables that MCP clients withhold', () => {
  const edge = 'D:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe';
  const system = { platform: 'win32', home: 'D:\\Users\\u', env: { SYSTEMDRIVE: 'D:' } };
  expect(installedChromiums({ ...system, exists: (path) => path === edge })).toEqual([edge]);
});
