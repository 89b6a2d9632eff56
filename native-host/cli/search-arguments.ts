import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';

const namesFolder = (word: string): boolean =>
  existsSync(join(word, MANIFEST)) || (/^\.\.?$|^[^/\\].*[/\\]|[/\\].*[/\\]/.test(word) && existsSync(join(word, '.')));

/** As with grep, folders may follow the query. A plain word such as "docs" counts as one only if it is a corpus. */
export function queryAndFolders(words: string[], given: string[] = []): { query: string; folders: string[] } {
  const end = words.findLastIndex((word, i) => !i || !namesFolder(word)) + 1;
  return { query: words.slice(0, end).join(' '), folders: [...given, ...words.slice(end)] };
}
