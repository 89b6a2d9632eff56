import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { isRunFolder, LATEST, SNAPSHOTS } from '../snapshots/layout.ts';

/** A project may hold folders that are not this user's to read. */
const entriesOf = (dir: string): fs.Dirent[] => tryOr(() => fs.readdirSync(dir, { withFileTypes: true }), []);

export const isPassedOver = (name: string): boolean => name.startsWith('.') || name.toLowerCase() === 'node_modules';

/** Whether a config run writes `latest/` and `snapshots/` in this folder. */
export const holdsSnapshots = (dir: string): boolean =>
  fs.existsSync(join(dir, `${LATEST}.json`)) || isRunFolder(join(dir, LATEST));

export const isSnapshotSource = (dir: string): boolean => isRunFolder(dirname(dir));

/** The corpus folders at or under `root`, and how many folders were read to find them. No symbolic link is followed. */
export function findCorpora(root: string): { dirs: string[]; visited: number } {
  const dirs: string[] = [];
  const queue = [root];
  for (const dir of queue) {
    if (dir !== root && basename(dir) === SNAPSHOTS && holdsSnapshots(dirname(dir))) continue;
    const entries = entriesOf(dir);
    const isCorpus = entries.some((entry) => entry.name === MANIFEST && entry.isFile());
    if (isCorpus) dirs.push(dir);
    if (isCorpus && dir !== root) continue;
    for (const entry of entries)
      if (entry.isDirectory() && !isPassedOver(entry.name)) queue.push(join(dir, entry.name));
  }
  return { dirs: dirs.sort(), visited: queue.length };
}
