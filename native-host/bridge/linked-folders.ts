// The host's settings file: the folders that the extension may write into.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { messageOf, StorageError, UsageError } from '../../src/engine/base/errors.ts';
import { bridgeError } from '../../src/protocol/errors.ts';
import type { LinkedFolder } from '../../src/protocol/methods.ts';
import { diskError, readIfThere, writeAtomically } from '../folder/disk.ts';
import { lock } from '../folder/lock.ts';
import { configFolder } from './config-folder.ts';

const SETTINGS_VERSION = 1;

const settingsSchema = z.object({
  version: z.literal(SETTINGS_VERSION),
  folders: z.array(z.object({ id: z.string(), path: z.string() })),
});

const settingsFile = () => join(configFolder(), 'settings.json');
const isFolder = (path: string) => fs.existsSync(path) && fs.statSync(path).isDirectory();

function damaged(why: string): StorageError {
  const message = `${settingsFile()} cannot be read (${why}). Mend it, or delete it and link your folders again.`;
  return new StorageError('damaged', message);
}

function readSettings(): unknown {
  try {
    const bytes = readIfThere(settingsFile());
    return bytes ? JSON.parse(new TextDecoder().decode(bytes)) : { version: SETTINGS_VERSION, folders: [] };
  } catch (error) {
    throw damaged(error instanceof SyntaxError ? 'it is not JSON' : messageOf(error));
  }
}

export function linkedFolders(): LinkedFolder[] {
  const json = readSettings();
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
  if (version > SETTINGS_VERSION) {
    const message = `${settingsFile()} has version ${version}, and this Offprint reads up to ${SETTINGS_VERSION}. Update Offprint.`;
    throw new StorageError('newer', message);
  }
  const { data, error } = settingsSchema.safeParse(json);
  if (!data) throw damaged([...error.issues[0]!.path, error.issues[0]!.message].join(': '));
  return data.folders;
}

async function change(edit: (folders: LinkedFolder[]) => LinkedFolder[]): Promise<LinkedFolder[]> {
  const config = configFolder();
  try {
    fs.mkdirSync(config, { recursive: true, mode: 0o700 });
    const unlock = await lock(config, config);
    try {
      const folders = edit(linkedFolders());
      writeAtomically(settingsFile(), `${JSON.stringify({ version: SETTINGS_VERSION, folders }, null, 2)}\n`);
      return folders;
    } finally {
      unlock();
    }
  } catch (error) {
    throw diskError(error, config);
  }
}

/** Makes the folder if it is missing. Linking a folder again keeps its id. */
export async function linkFolder(dir: string): Promise<LinkedFolder> {
  linkedFolders();
  try {
    fs.mkdirSync(resolve(dir), { recursive: true });
  } catch (error) {
    throw diskError(error, dir);
  }
  const path = fs.realpathSync.native(dir);
  const isIt = (folder: LinkedFolder) => folder.path === path;
  const folders = await change((known) => (known.some(isIt) ? known : [...known, { id: randomUUID(), path }]));
  return folders.find(isIt)!;
}

export const unlinkFolder = async (id: string): Promise<void> =>
  void (await change((known) => known.filter((folder) => folder.id !== id)));

export function linkedFolderAt(dir: string): LinkedFolder {
  const path = isFolder(dir) ? fs.realpathSync.native(dir) : resolve(dir);
  const folder = linkedFolders().find((known) => known.path === path);
  if (!folder) throw new UsageError(`${path} is not linked. \`offprint link\` lists the folders that are.`);
  return folder;
}

export function pathOfFolder(id: string): string {
  const path = linkedFolders().find((folder) => folder.id === id)?.path;
  if (!path) throw bridgeError('no-folder', 'That folder is no longer linked. Choose another.');
  if (!isFolder(path)) throw bridgeError('no-folder', `${path} is gone. Put it back, or choose another folder.`);
  return path;
}
