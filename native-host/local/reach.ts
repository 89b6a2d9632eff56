import fs from 'node:fs';
import { join } from 'node:path';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { pathBelow } from '../corpora/catalog.ts';

/** Where `path` really is, unless a link or a `..` leads out of `root` or to something hidden. `root` is a real path. */
export function reach(root: string, path: string): string | undefined {
  const real = tryOr(() => fs.realpathSync(join(root, path)), undefined);
  const below = real && pathBelow(root, real);
  return below === undefined || /(^|\/)\./.test(below) ? undefined : real;
}
