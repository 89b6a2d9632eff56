import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { SOURCE_RECORD } from '../../src/engine/corpus/files/untracked.ts';
import { isRunFolder, LATEST, SNAPSHOTS } from '../snapshots/layout.ts';

/** A project may hold folders that are not this user's to read. */
const entriesOf = (dir: string): fs.Dirent[] => tryOr(() => fs.readdirSync(dir, { withFileTypes: true }), []);

/** Other programs write a `_manifest.json` too. A corpus's is known by these keys, also where it is damaged. */
const listsPages = (manifest: string): boolean =>
  tryOr(() => /"sourceName"\s*:[^]*"runStartedAt"\s*:/.test(fs.readFileSync(manifest, 'utf8')), false);

export const holdsCorpus = (dir: string): boolean =>
  fs.existsSync(join(dir, MANIFEST)) && (fs.existsSync(join(dir, '_urls.json')) || listsPages(join(dir, MANIFEST)));

export const isPassedOver = (name: string): boolean => name.startsWith('.') || name.toLowerCase() === 'node_modules';

/** Whether a config run writes `latest/` and `snapshots/` in this folder. */
export const holdsSnapshots = (dir: string): boolean =>
  fs.existsSync(join(dir, `${LATEST}.json`)) || isRunFolder(join(dir, LATEST));

/** Those that an update can bring up to date. */
export function corporaToUpdate(root: string): string[] {
  const { dirs, unrestored } = findCorpora(root);
  return [...dirs, ...unrestored].sort();
}

/** The real path of the corpus that holds `path`, if that exists. */
export function corpusAround(path: string): string | undefined {
  if (!fs.existsSync(path)) return undefined;
  for (let dir = path; dirname(dir) !== dir; dir = dirname(dir)) if (holdsCorpus(dir)) return fs.realpathSync(dir);
  return undefined;
}

export const isSnapshotSource = (dir: string): boolean => isRunFolder(dirname(dir));

/**
 * The corpus folders at or under `root`, the untracked ones that a clone has not restored yet, and how many folders were
 * read to find them. No symbolic link is followed.
 */
export function findCorpora(root: string): { dirs: string[]; unrestored: string[]; visited: number } {
  const [dirs, unrestored]: [string[], string[]] = [[], []];
  const queue = [root];
  for (const dir of queue) {
    if (dir !== root && basename(dir) === SNAPSHOTS && holdsSnapshots(dirname(dir))) continue;
    const entries = entriesOf(dir);
    const has = (name: string) => entries.some((entry) => entry.name === name && entry.isFile());
    const isCorpus = has(MANIFEST) && holdsCorpus(dir);
    if (isCorpus) dirs.push(dir);
    else if (has(SOURCE_RECORD) && has('.ignore')) unrestored.push(dir);
    if (isCorpus && dir !== root) continue;
    for (const entry of entries)
      if (entry.isDirectory() && !isPassedOver(entry.name)) queue.push(join(dir, entry.name));
  }
  return { dirs: dirs.sort(), unrestored: unrestored.sort(), visited: queue.length };
}
