import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OffprintError, UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { jsonFile } from '../../src/engine/corpus/files/manifest.ts';
import { configFolder } from '../bridge/config-folder.ts';
import { diskError, writeAtomically } from '../folder/disk.ts';
import { manifestUnder, type Registration, registrations } from './browsers.ts';
import { hostManifest, launcherName, launcherScript, registryArguments } from './files.ts';

export interface InstallOptions {
  /** The folder that a Chromium browser is started with as `--user-data-dir`. Nothing outside it is touched. */
  userDataDir?: string;
}

const { platform } = process;

/** A path relative to the built command. */
export const packaged = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const runRegistry = (args: string[]): boolean =>
  spawnSync('reg.exe', args, { stdio: 'ignore', windowsHide: true }).status === 0;

/** Every browser that Offprint knows, those that are installed, and the script that they start. */
export function survey({ userDataDir }: InstallOptions) {
  if (userDataDir === undefined) {
    const known = registrations({ platform, home: homedir(), env: process.env, config: configFolder() });
    const found = known.filter(({ signs }) => signs.some(fs.existsSync));
    return { known, found, launcher: join(configFolder(), launcherName(platform)) };
  }
  if (platform === 'win32') throw new UsageError('--user-data-dir: on Windows one registration serves all profiles');
  const manifest = manifestUnder(resolve(userDataDir));
  const known: Registration[] = [{ browser: 'Chromium', family: 'chromium', signs: [], manifests: [manifest] }];
  return { known, found: known, launcher: join(dirname(manifest), launcherName(platform)) };
}

function put(path: string, text: string, mode: number): void {
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeAtomically(path, text);
    fs.chmodSync(path, mode);
  } catch (error) {
    throw diskError(error, dirname(path));
  }
}

/** The links on the PATH that lead to this very Node. */
function nodeLinks(): string[] {
  const paths = (process.env['PATH'] ?? '').split(delimiter).map((folder) => resolve(folder, 'node'));
  const leadsHere = (path: string) => tryOr(() => fs.realpathSync(path), undefined) === process.execPath;
  return [...new Set(paths)].filter((path) => path !== process.execPath && leadsHere(path));
}

export const NO_BROWSER = 'No Chrome, Chromium, Edge, Brave or Firefox was found. Install one and start it once.';

export const SNAP_CAVEAT =
  'A snap can start the host only through the desktop’s portal. If Connect fails, use a browser from a .deb or .rpm package.';

/** Gives the browsers that the host is now registered with. */
export function install(options: InstallOptions): Registration[] {
  const { found, launcher } = survey(options);
  if (!found.length) throw new OffprintError('install', NO_BROWSER);
  const paths = { node: process.execPath, nodeLinks: nodeLinks(), host: packaged('./host.js'), config: configFolder() };
  put(launcher, launcherScript(platform, paths), 0o755);
  for (const { family, manifests, registryKey } of found) {
    for (const path of manifests) put(path, jsonFile(hostManifest(family, launcher)), 0o644);
    if (registryKey && !runRegistry(registryArguments.add(registryKey, manifests[0]!)))
      throw new OffprintError('install', `The registry key ${registryKey} could not be written.`);
  }
  return found;
}

/** Gives the files and registry keys that it removed. */
export function uninstall(options: InstallOptions): string[] {
  const { known, launcher } = survey(options);
  const files = [...new Set([...known.flatMap(({ manifests }) => manifests), launcher])].filter(fs.existsSync);
  for (const path of files) {
    try {
      fs.unlinkSync(path);
    } catch (error) {
      throw diskError(error, path);
    }
  }
  const keys = known.flatMap(({ registryKey }) => registryKey ?? []);
  return [...files, ...keys.filter((key) => runRegistry(registryArguments.delete(key)))];
}
