import { StorageError } from '../base/errors.ts';
import { isSafePath } from '../url/file-path.ts';

/** Holds a cache and a journal, which do not belong in git. */
export const STATE_FOLDER = '.offprint';
export const STATE_FORMAT = 1;
export const STATE_FILES = { '.gitignore': '*\n', format: `${STATE_FORMAT}\n` };

/** `refused` is a name that the file system will not touch, as a browser treats `desktop.ini`. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other' | 'refused';

/** One corpus folder, as Node or a browser reaches it. Paths are relative to it, with slashes. */
export interface FileSystem {
  /** How a path is named in a message. The empty path is the folder itself. */
  shown(path: string): string;
  kindOf(path: string): Promise<EntryKind | undefined>;
  /** Empty for a folder that is missing. */
  list(folder: string): Promise<{ name: string; kind: EntryKind }[]>;
  /** At most `most` bytes from its start. Undefined for a file that is missing. */
  read(path: string, most?: number): Promise<Uint8Array | undefined>;
  /** Makes the folders on the way. A reader never sees a part of the new content. */
  write(path: string, bytes: Uint8Array): Promise<void>;
  append(path: string, text: string): Promise<void>;
  /** Removes a file or an empty folder, if it is there. */
  remove(path: string): Promise<void>;
}

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Removes a file, and the folders that this leaves empty. */
export async function removeWithFolders(files: FileSystem, path: string): Promise<void> {
  await files.remove(path);
  for (let folder = parentOf(path); folder && !(await files.list(folder)).length; folder = parentOf(folder))
    await files.remove(folder);
}

export const linkInTheWay = (path: string): StorageError =>
  new StorageError(
    'unsafe-path',
    `${path} is a symbolic link, and Offprint does not write through one. Remove it or choose another folder.`,
  );

export const fileInTheWay = (path: string, cause?: unknown): StorageError =>
  new StorageError('foreign', `${path} is in the way: a file stands where a folder is needed, or the reverse.`, {
    cause,
  });

export function checkStateFormat(text: string | undefined, where: string): void {
  if (Number(text) > STATE_FORMAT) {
    const message = `${where} has format ${Number(text)}, and this Offprint reads up to ${STATE_FORMAT}. Update Offprint.`;
    throw new StorageError('newer', message);
  }
}

/** Checks that each path stays inside the folder, with no symbolic link and no file on the way. Returns the refused ones. */
export async function checkPaths(files: FileSystem, paths: string[]): Promise<Set<string>> {
  const [checked, refused] = [new Set<string>(), new Set<string>()];
  for (const path of paths) {
    if (!isSafePath(path))
      throw new StorageError('unsafe-path', `${JSON.stringify(path)} is not a path inside the folder.`);
    for (let part = path; part && !checked.has(part); part = parentOf(part)) {
      const kind = await files.kindOf(part);
      if (kind === 'link') throw linkInTheWay(files.shown(part));
      if (kind === 'refused') refused.add(path);
      else if (kind && kind !== (part === path ? 'file' : 'folder')) throw fileInTheWay(files.shown(part));
      checked.add(part);
    }
  }
  return refused;
}
