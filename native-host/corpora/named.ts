import fs from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { findCorpora } from './find.ts';

/** `path` with its first name taken for the last folder of one of `dirs`. Undefined where none is called so. */
export function byLastFolder(path: string, dirs: string[]): string | undefined {
  const [name, ...rest] = path.split(/[/\\]/);
  const named = dirs.filter((dir) => basename(dir) === name);
  if (named.length > 1) throw new UsageError(`Several corpora are called ${name}. Name one: ${named.join(', ')}.`);
  return named[0] && join(named[0], ...rest);
}

/** A folder as the user typed it. One that is not there may be a corpus under the working directory. */
export const folderNamed = (path: string): string =>
  fs.existsSync(path) ? path : (byLastFolder(path, findCorpora(process.cwd()).dirs) ?? path);
