import { join } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import { markdownName } from '../../src/engine/url/portable-name.ts';
import { diskError, readIfThere, statOf, writeAtomically } from '../folder/disk.ts';

/** Never replaces a file: where the name is taken by other content, the page gets a numbered one. */
export function savePage(dir: string, name: string, text: string): string {
  const stem = name.replace(/\.md$/, '');
  if (markdownName(stem) !== name)
    throw new StorageError('unsafe-path', `${JSON.stringify(name)} is not a name that a page may have.`);
  try {
    for (let n = 1; ; n++) {
      const path = join(dir, n === 1 ? name : `${stem}-${n}.md`);
      const stat = statOf(path);
      if (!stat) writeAtomically(path, text);
      if (!stat || (stat.isFile() && readIfThere(path)?.equals(Buffer.from(text)))) return path;
    }
  } catch (error) {
    throw diskError(error, dir);
  }
}
