import { join } from 'node:path';
import { fileOfProject, hasBlock, IN_IGNORE_FILE, writeBlock } from '../marked-file.ts';
import { escapeGlob, type Home } from './tool.ts';

/** Lists the folders in a file that has the syntax of `.gitignore`. Returns its path, if that changed it. */
export function writeIgnoreFile({ root, dir, folders }: Home, name: string): string[] {
  const path = fileOfProject(root, join(dir, name));
  const lines = folders.map((folder) => `/${escapeGlob(folder)}/`);
  return (lines.length || hasBlock(path, IN_IGNORE_FILE)) && writeBlock(path, lines, IN_IGNORE_FILE)
    ? [join(dir, name)]
    : [];
}
