import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { type EntryKind, type FileSystem, STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { appendText, readIfThere, removeFile, statOf, writeAtomically } from './disk.ts';

const kindOf = (entry: fs.Stats | fs.Dirent): EntryKind =>
  entry.isSymbolicLink() ? 'link' : entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

function headOf(path: string, most: number): Buffer {
  const file = fs.openSync(path, 'r');
  try {
    const head = Buffer.alloc(most);
    return head.subarray(0, fs.readSync(file, head));
  } finally {
    fs.closeSync(file);
  }
}

/** The folder at `root`. Its state folder must exist before anything is written, since drafts are made there. */
export function diskFiles(root: string): FileSystem {
  const at = (path: string) => join(root, path);
  return {
    shown: at,
    async kindOf(path) {
      const stat = statOf(at(path));
      return stat && kindOf(stat);
    },
    list: async (folder) =>
      statOf(at(folder))
        ? fs
            .readdirSync(at(folder), { withFileTypes: true })
            .map((entry) => ({ name: entry.name, kind: kindOf(entry) }))
        : [],
    read: async (path, most) => (most && statOf(at(path)) ? headOf(at(path), most) : readIfThere(at(path))),
    async write(path, bytes) {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      writeAtomically(at(path), bytes, at(STATE_FOLDER));
    },
    append: async (path, text) => appendText(at(path), text),
    remove: async (path) => (statOf(at(path))?.isDirectory() ? fs.rmdirSync(at(path)) : removeFile(at(path))),
  };
}
