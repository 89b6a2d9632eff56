import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { IGNORE_CHANGES } from '../../src/engine/corpus/files/ignore-changes.ts';
import { INDEX } from '../../src/engine/corpus/files/index-file.ts';
import { ACCOUNT_FILES } from '../../src/engine/corpus/files/manifest.ts';
import { UNTRACKED_FILES } from '../../src/engine/corpus/files/untracked.ts';
import { zipFiles } from '../../src/engine/corpus/files/zip.ts';
import { assetsOf } from '../../src/engine/model/page.ts';
import { repositoryOf } from '../bridge/repository.ts';
import { readIfThere, writeAtomically } from './disk.ts';

async function* filesIn(root: string, corpus: Corpus) {
  const paths = new Set([...corpus.pages, ...assetsOf(corpus.pages)].map((file) => file.outputPath));
  if (!corpus.untracked) yield IGNORE_CHANGES;
  for (const path of [...(corpus.untracked ? UNTRACKED_FILES : []), ...paths, INDEX, ...ACCOUNT_FILES]) {
    const bytes = readIfThere(join(root, path));
    if (bytes) yield { path, bytes };
  }
}

/** Packs the corpus's files as they are in its folder. Returns the paths of the zip or its parts. */
export async function writeZip(
  root: string,
  corpus: Corpus,
  // Beside an untracked folder, git would take the zip.
  file = join(corpus.untracked && repositoryOf(root) ? root : dirname(root), `${basename(root)}.zip`),
): Promise<string[]> {
  const parts = await zipFiles(corpus.name, filesIn(root, corpus));
  const paths = parts.map((_, i) => resolve(parts.length > 1 ? file.replace(/(\.zip)?$/i, `.part${i + 1}.zip`) : file));
  fs.mkdirSync(dirname(resolve(file)), { recursive: true });
  for (const [i, part] of parts.entries()) writeAtomically(paths[i]!, new Uint8Array(await part.arrayBuffer()));
  return paths;
}
