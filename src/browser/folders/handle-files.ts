import { toBytes } from '../../engine/base/bytes.ts';
import { type FileSystem, linkInTheWay, parentOf } from '../../engine/folder/file-system.ts';

const isNamed = (error: unknown, name: string) => (error as Error | undefined)?.name === name;
const isMissing = (error: unknown) => isNamed(error, 'NotFoundError') || isNamed(error, 'TypeMismatchError');
const unlessMissing = (error: unknown) => (isMissing(error) ? undefined : Promise.reject(error));
const nameIn = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** The folder `base` within one that the user picked, or that one itself. It is made with the first file. */
export function handleFiles(picked: FileSystemDirectoryHandle, base = ''): FileSystem {
  const folders = new Map([['', picked]]);
  const whole = (path: string) => [base, path].filter(Boolean).join('/');
  const shown = (path: string) => [picked.name, whole(path)].filter(Boolean).join('/');

  async function folderAt(path: string, create = false): Promise<FileSystemDirectoryHandle> {
    if (!folders.has(path))
      folders.set(path, await (await folderAt(parentOf(path), create)).getDirectoryHandle(nameIn(path), { create }));
    return folders.get(path)!;
  }

  const holderOf = (path: string, create = false) => folderAt(parentOf(whole(path)), create);
  const fileAt = async (path: string, create = false) =>
    (await holderOf(path, create)).getFileHandle(nameIn(path), { create });

  async function remove(path: string): Promise<void> {
    await holderOf(path)
      .then((holder) => holder.removeEntry(nameIn(path)))
      .catch(unlessMissing);
    folders.delete(whole(path));
  }

  /** The browser hides a symbolic link, and will not make a file in its place. Listing fails if the folder is gone. */
  async function explainMissing(path: string, error: unknown): Promise<never> {
    if (!isNamed(error, 'NotFoundError')) throw error;
    await (await holderOf(path)).values().next();
    throw linkInTheWay(shown(path));
  }

  /** The browser writes to a swap file, which takes the file's place when it is closed. */
  async function put(path: string, bytes: Uint8Array, keepExistingData: boolean): Promise<void> {
    const file = await fileAt(path, true).catch((error: unknown) => explainMissing(path, error));
    const position = keepExistingData ? (await file.getFile()).size : 0;
    // A browser that was closed in mid-write has left one behind.
    await remove(`${path}.crswap`).catch(() => 'the browser may keep that name to itself');
    const stream = await file.createWritable({ keepExistingData });
    await stream.write({ type: 'write', position, data: bytes as Uint8Array<ArrayBuffer> });
    await stream.close();
  }

  return {
    shown,
    async kindOf(path) {
      try {
        return (await fileAt(path)).kind;
      } catch (error) {
        if (isNamed(error, 'TypeError')) return 'refused';
        if (!isNamed(error, 'TypeMismatchError')) return unlessMissing(error);
        return folderAt(whole(path)).then(() => 'folder' as const, unlessMissing);
      }
    },
    async list(path) {
      const folder = await folderAt(whole(path)).catch(unlessMissing);
      const entries = folder ? await Array.fromAsync(folder.values()) : [];
      return entries.map(({ name, kind }) => ({ name, kind: kind === 'file' ? kind : 'folder' }));
    },
    async read(path, most) {
      const file = await fileAt(path)
        .then((handle) => handle.getFile())
        .catch(unlessMissing);
      return file && new Uint8Array(await file.slice(0, most).arrayBuffer());
    },
    write: (path, bytes) => put(path, bytes, false),
    append: (path, text) => put(path, toBytes(text), true),
    remove,
  };
}
