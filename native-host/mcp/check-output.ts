import fs from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { linkInTheWay, STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { isSafePath } from '../../src/engine/url/file-path.ts';
import { type CorpusCatalog, pathBelow } from '../corpora/catalog.ts';
import { findCorpora, holdsSnapshots, isPassedOver, isSnapshotSource } from '../corpora/find.ts';
import { holdsManifest } from '../corpora/listing.ts';
import { statOf } from '../folder/disk.ts';
import { isRunFolder } from '../snapshots/layout.ts';

/** Windows gives every name, hidden ones too, a second spelling such as GIT~1. */
const SHORT_NAME = /~\d/;

/** The folder that an agent means by `output`, if it may crawl into it. */
export function outputFolder(catalog: CorpusCatalog, output: string): string {
  const meanings = catalog.meanings(output);
  const dir = meanings.find(holdsManifest) ?? meanings[0]!;
  const root = catalog.roots.findLast((served) => pathBelow(served, dir) !== undefined)!;
  const names = pathBelow(root, dir)!.split('/').filter(Boolean);
  const refuse = (why: string) => new UsageError(`${output} ${why}. Choose another output.`);
  if (names.some((name) => isPassedOver(name) || !isSafePath(name) || SHORT_NAME.test(name)))
    throw refuse('is hidden, in node_modules, or has a name that not every system allows');
  for (let depth = 0; depth <= names.length; depth++) {
    const step = join(root, ...names.slice(0, depth));
    if (statOf(step)?.isSymbolicLink()) throw linkInTheWay(step);
    if (holdsSnapshots(step) || isRunFolder(step) || isSnapshotSource(step))
      throw refuse('belongs to a config, and only `offprint run` writes there');
    if (depth < names.length && holdsManifest(step)) throw refuse('lies inside another corpus');
  }
  if (holdsManifest(dir) || statOf(join(dir, STATE_FOLDER))) return dir;
  if (findCorpora(dir).dirs.length) throw refuse('holds other corpora');
  if (dir === root && fs.readdirSync(dir).length) throw refuse('is a served folder itself, and is not empty');
  return dir;
}
