// What an installation writes, as text and arguments.
import { CHROME_EXTENSION_ID, FIREFOX_EXTENSION_ID, HOST_NAME } from '../../src/protocol/identity.ts';
import type { Registration } from './browsers.ts';

export const hostManifest = (family: Registration['family'], launcher: string) => ({
  name: HOST_NAME,
  description: 'Offprint: saves documentation to project folders, and lets agents read what you share.',
  path: launcher,
  type: 'stdio',
  ...(family === 'firefox'
    ? { allowed_extensions: [FIREFOX_EXTENSION_ID] }
    : { allowed_origins: [`chrome-extension://${CHROME_EXTENSION_ID}/`] }),
});

export const launcherName = (platform: NodeJS.Platform): string => `offprint-host${platform === 'win32' ? '.cmd' : ''}`;

/** Browsers start the host with a bare PATH and their own environment, so everything is spelled out. */
export function launcherScript(
  platform: NodeJS.Platform,
  paths: { node: string; nodeLinks?: string[]; host: string; config: string },
): string {
  const { node, nodeLinks = [], host, config } = paths;
  if (platform !== 'win32') {
    const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
    const start = (program: string) => `exec ${quoted(program)} ${quoted(host)}\n`;
    // A link such as Homebrew's outlives an upgrade, which deletes its target. One such as fnm's goes with its shell.
    const byLinks = nodeLinks.map((link) => `[ -x ${quoted(link)} ] && ${start(link)}`).join('');
    return `#!/bin/sh\nexport OFFPRINT_CONFIG_DIR=${quoted(config)}\n${byLinks}${start(node)}`;
  }
  const quoted = (text: string) => `"${text.replaceAll('%', '%%')}"`;
  // The code page lets cmd read the lines after it as UTF-8; chcp must not touch the host's input or output.
  const lines = ['@echo off', 'chcp 65001 <nul >nul 2>&1', `set ${quoted(`OFFPRINT_CONFIG_DIR=${config}`)}`];
  return `${[...lines, `${quoted(node)} ${quoted(host)}`].join('\r\n')}\r\n`;
}

/** Arguments for reg.exe. */
export const registryArguments = {
  add: (key: string, manifest: string) => ['add', key, '/ve', '/t', 'REG_SZ', '/d', manifest, '/f'],
  query: (key: string) => ['query', key, '/ve'],
  delete: (key: string) => ['delete', key, '/f'],
};
