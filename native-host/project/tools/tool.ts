import { join } from 'node:path';
import { StorageError } from '../../../src/engine/base/errors.ts';
import { readIfThere } from '../../folder/disk.ts';
import { fileOfProject, rewrite } from '../marked-file.ts';

/** A folder from which a tool may be run: the project's, or a workspace member's that holds a corpus. */
export interface Home {
  root: string;
  dir: string;
  /** The names in `dir`. */
  names: string[];
  /** The text of the files that name the tools in use, such as `package.json`. */
  mentions: string;
  /** The folders to keep the tool out of, and those of removed corpora. They are relative to `dir`. */
  folders: string[];
  gone: string[];
}

/** A formatter, linter or scanner that would otherwise read the corpora. */
export interface Tool {
  name: string;
  isUsed(home: Home): boolean;
  /** Returns the paths of the files that it changed. Throws where the user has to do it. */
  keepAway(home: Home): string[];
}

export const BIOME_CONFIG = /^\.?biome\.jsonc?$/;

export const nameLike = ({ names }: Home, pattern: RegExp): string | undefined =>
  names.find((name) => pattern.test(name));

export const escapeGlob = (path: string): string => path.replace(/[*?[\]{}]/g, '\\$&');

export const cannotEdit = (file: string, why: string): StorageError => new StorageError('damaged', `${file} ${why}.`);

/** The major and minor version of a package, as it is installed or else as `package.json` asks for it. */
export function versionOf(name: string, dirs: string[]): [major: number, minor: number] | undefined {
  const found = (file: string, key: string) =>
    dirs.map((dir) =>
      new RegExp(`"${key}":\\s*"\\D*(\\d+)(?:\\.(\\d+))?`).exec(readIfThere(join(dir, file))?.toString() ?? ''),
    );
  const match = [...found(`node_modules/${name}/package.json`, 'version'), ...found('package.json', name)].find(
    Boolean,
  );
  return match ? [Number(match[1]), Number(match[2] ?? 0)] : undefined;
}

/** Changes the text of one of the project's files, which may be missing. Returns its path, if that changed it. */
export function editFile({ root, dir }: Home, name: string, edit: (text: string) => string): string[] {
  const path = fileOfProject(root, join(dir, name));
  const bytes = readIfThere(path) ?? Buffer.alloc(0);
  const text = bytes.toString();
  if (!Buffer.from(text).equals(bytes)) throw cannotEdit(name, 'is not UTF-8');
  const next = edit(text);
  if (next === text) return [];
  rewrite(path, next);
  return [join(dir, name)];
}
