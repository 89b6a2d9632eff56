import { existsSync } from 'node:fs';
import { UsageError } from '../../src/engine/base/errors.ts';
import { linkedFolderAt, linkedFolders, linkFolder, unlinkFolder } from '../bridge/linked-folders.ts';
import { diagnose } from '../install/doctor.ts';
import { install, type InstallOptions, packaged, SNAP_CAVEAT, uninstall } from '../install/register.ts';
import { paint, printable, say } from './output/terminal.ts';

const print = (line: string) => void process.stdout.write(`${printable(line)}\n`);

const LOADING = {
  chromium: ['../.output/chrome-mv3', 'open chrome://extensions, switch on developer mode, and “Load unpacked”'],
  firefox: ['../.output/firefox-mv3', 'open about:debugging, and “Load Temporary Add-on” with manifest.json in'],
} as const;

export function installAction(options: InstallOptions): void {
  const registered = install(options);
  for (const { browser, manifests, registryKey } of registered)
    print(`Registered with ${browser}: ${registryKey ?? manifests.join(', ')}`);
  if (registered.some(({ isSnap }) => isSnap)) print(SNAP_CAVEAT);
  for (const family of new Set(registered.map((registration) => registration.family))) {
    const [folder, how] = LOADING[family];
    const names = registered.flatMap((registration) => (registration.family === family ? [registration.browser] : []));
    print('');
    print(`To add the extension to ${names.join(', ')}, ${how}`);
    print(`  ${packaged(folder)}${existsSync(packaged(folder)) ? '' : ' (`npm run build` makes it)'}`);
  }
  print('');
  print(
    'Then open Offprint’s library, go to “Folders and agents”, and press Connect. `offprint doctor` checks it all.',
  );
}

export function uninstallAction(options: InstallOptions): void {
  const removed = uninstall(options);
  for (const path of removed) print(`Removed ${path}`);
  say(
    removed.length
      ? 'A browser that is open stays connected until it closes. Your corpora and the list of linked folders stay.'
      : 'The host was not installed.',
  );
}

export async function doctorAction(options: InstallOptions): Promise<void> {
  for (const { text, remedy } of await diagnose(options)) {
    process.stdout.write(remedy ? paint('red', 'fault  ', process.stdout) : paint('green', 'ok     ', process.stdout));
    print(text);
    if (!remedy) continue;
    print(`       ${remedy}`);
    process.exitCode = 1;
  }
}

export async function linkAction(dir: string | undefined, { remove }: { remove?: boolean }): Promise<void> {
  if (dir === '' || (remove && dir === undefined)) throw new UsageError('Name the folder, as in: offprint link docs');
  if (dir === undefined) {
    for (const { path } of linkedFolders()) print(path);
    if (!linkedFolders().length) say('No folder is linked. Link one with: offprint link DIR');
  } else if (remove) {
    const { id, path } = linkedFolderAt(dir);
    await unlinkFolder(id);
    say(`Unlinked ${path}. Its files stay.`);
  } else {
    const { path } = await linkFolder(dir);
    say(`Linked ${path}. Choose it in the extension, for a corpus or a page.`);
  }
}
