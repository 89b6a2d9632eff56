import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { corporaToUpdate } from './find.ts';
import { membershipOf } from './workspace.ts';

/** A scoped package's corpus is two folders deep, as in `@types/ms`. */
function packageNameOf(dir: string): string {
  const scope = basename(dirname(dir));
  return scope.startsWith('@') ? `${scope}/${basename(dir)}` : basename(dir);
}

/** `path` with its first name taken for the last folder of one of `dirs`. Undefined where none is called so. */
export function byLastFolder(path: string, dirs: string[]): string | undefined {
  const parts = path.split(/[/\\]/);
  const length = path.startsWith('@') ? 2 : 1;
  const [name, rest] = [parts.slice(0, length).join('/'), parts.slice(length)];
  const exactly = dirs.filter((dir) => packageNameOf(dir) === name);
  const named = exactly.length ? exactly : dirs.filter((dir) => basename(dir) === name);
  if (named.length > 1) throw new UsageError(`Several corpora are called ${name}. Name one: ${named.join(', ')}.`);
  return named[0] && join(named[0], ...rest);
}

/** A folder as the user typed it. One that is not there may be a corpus under the working directory, or in its workspace. */
export function folderNamed(path: string): string {
  if (fs.existsSync(path)) return path;
  const under = (dir: string) => byLastFolder(path, corporaToUpdate(dir));
  const own = under(process.cwd());
  const root = !own && membershipOf(process.cwd())?.root;
  // AGENTS.md gives each path from the workspace's root.
  return own ?? ((root && (fs.existsSync(join(root, path)) ? join(root, path) : under(root))) || path);
}
