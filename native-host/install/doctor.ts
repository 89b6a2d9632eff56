// Checks each link of the chain: browser, manifest, launcher, host, extension, settings and folders.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { VERSION } from '../../src/engine/base/version.ts';
import { calling } from '../../src/protocol/calls.ts';
import { HOST_METHODS } from '../../src/protocol/methods.ts';
import { answerInTime, withBrowsers } from '../bridge/connections.ts';
import { linkedFolders, pathOfFolder } from '../bridge/linked-folders.ts';
import { streamPeer } from '../bridge/stream.ts';
import type { Registration } from './browsers.ts';
import { hostManifest, registryArguments } from './files.ts';
import { type InstallOptions, NO_BROWSER, runRegistry, SNAP_CAVEAT, survey } from './register.ts';

/** A finding with a remedy is a fault. */
export interface Finding {
  text: string;
  remedy?: string;
}

const INSTALL = 'Run `offprint install`.';
const CONNECT =
  'Open the browser. In Offprint’s library, go to “Folders and agents” and press Connect. A Snap or Flatpak browser may not be allowed to start a host.';

const jsonAt = (path: string): unknown => tryOr(() => JSON.parse(fs.readFileSync(path, 'utf8')), undefined);

function checkRegistration(
  { browser, family, manifests, registryKey, isSnap }: Registration,
  launcher: string,
): Finding {
  const wrong = manifests.find((path) => !isDeepStrictEqual(jsonAt(path), hostManifest(family, launcher)));
  if (wrong) return { text: `${browser}: ${wrong} is ${fs.existsSync(wrong) ? 'wrong' : 'missing'}.`, remedy: INSTALL };
  if (registryKey && !runRegistry(registryArguments.query(registryKey)))
    return { text: `${browser}: the registry key ${registryKey} is missing.`, remedy: INSTALL };
  return { text: `${browser} knows the host.${isSnap ? ` ${SNAP_CAVEAT}` : ''}` };
}

/** Starts the host as a browser would. */
async function checkHost(launcher: string): Promise<Finding> {
  if (!fs.existsSync(launcher)) return { text: `The launcher ${launcher} is missing.`, remedy: INSTALL };
  const host = process.platform === 'win32' ? spawn(`"${launcher}"`, { shell: true }) : spawn(launcher);
  let complaint = '';
  host.stderr.on('data', (text) => (complaint += text));
  const ended = new Promise((resolve) =>
    host.on('close', resolve).on('error', (error) => resolve((complaint = error.message))),
  );
  const peer = streamPeer(host.stdout, host.stdin, { ends: { own: 'this command', other: 'the registered host' } });
  try {
    const version = await calling(HOST_METHODS, peer.send)('version', null, { signal: answerInTime(30) });
    if (version === VERSION) return { text: `The host ${version} starts and answers.` };
    return { text: `The registered host is ${version}, and this command is ${VERSION}.`, remedy: INSTALL };
  } catch (error) {
    host.kill();
    await ended;
    const cause = /^.*(error|not found|denied|EACCES|no such).*$/im.exec(complaint)?.[0] ?? messageOf(error);
    return { text: `The host does not start: ${cause}`, remedy: `Node or Offprint may have moved. ${INSTALL}` };
  } finally {
    host.kill();
  }
}

const checkConnections = (): Promise<Finding[]> =>
  withBrowsers(async (browsers, faults) => [
    ...browsers.map(({ browser, version }) => ({ text: `${browser} is connected, with the extension ${version}.` })),
    ...faults.map((error) => ({ text: messageOf(error), remedy: `${INSTALL} Then restart the browser.` })),
    ...(browsers.length || faults.length ? [] : [{ text: 'No browser is connected.', remedy: CONNECT }]),
  ]);

function checkFolders(): Finding[] {
  try {
    return linkedFolders().map(({ id, path }) => {
      try {
        fs.accessSync(pathOfFolder(id), fs.constants.W_OK);
        return { text: `${path} is linked.` };
      } catch {
        return { text: `${path} is gone or read-only.`, remedy: 'Mend it, or run `offprint link --remove` on it.' };
      }
    });
  } catch (error) {
    return [{ text: 'The settings cannot be used.', remedy: messageOf(error) }];
  }
}

export async function diagnose(options: InstallOptions): Promise<Finding[]> {
  const { found, launcher } = survey(options);
  return [
    ...(found.length ? [] : [{ text: 'There is no browser.', remedy: NO_BROWSER }]),
    ...found.map((registration) => checkRegistration(registration, launcher)),
    await checkHost(launcher),
    ...(await checkConnections()),
    ...checkFolders(),
  ];
}
