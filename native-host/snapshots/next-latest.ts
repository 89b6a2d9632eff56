import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { SOURCE_RECORD, UNTRACKED_FILES } from '../../src/engine/corpus/files/untracked.ts';
import { statOf } from '../folder/disk.ts';
import type { Baseline } from './baseline.ts';
import { LATEST, RUN_FILE } from './layout.ts';

function filesUnder(root: string, folder = ''): string[] {
  if (!statOf(join(root, folder))) return [];
  return fs
    .readdirSync(join(root, folder), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(root, `${folder}${entry.name}/`) : [folder + entry.name]));
}

function copy(from: string, to: string): void {
  fs.mkdirSync(dirname(to), { recursive: true });
  if (statOf(from)!.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), to);
  else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}

function freeName(root: string, path: string): string {
  for (let n = 1; ; n++) {
    const aside = path.replace(/(\.\w+)?$/, `${n > 1 ? `.${n}` : ''}.edited$1`);
    if (!statOf(join(root, aside))) return aside;
  }
}

/**
 * Makes in `next` what is to replace `latest`: a copy of the snapshot, never links to it, and beside that whatever
 * the user has edited or added. Returns what the user should know.
 */
export function buildNextLatest(
  snapshot: string,
  latest: string,
  next: string,
  baselines: Map<string, Baseline>,
): string[] {
  for (const path of filesUnder(snapshot)) copy(join(snapshot, path), join(next, path));
  const notices: string[] = [];
  for (const path of filesUnder(latest).filter((path) => path !== RUN_FILE)) {
    const [name, ...rest] = path.split('/');
    const [baseline, inner] = [baselines.get(name!), rest.join('/')];
    const [old, fresh] = [join(latest, path), join(next, path)];
    const stat = statOf(old)!;
    if (!stat.isFile() && !stat.isSymbolicLink()) continue;
    const bytes = stat.isFile() ? fs.readFileSync(old) : undefined;
    // A clone has these files of an untracked source, and nothing else.
    if (
      !baseline &&
      UNTRACKED_FILES.includes(inner) &&
      statOf(join(latest, name!, SOURCE_RECORD)) &&
      statOf(join(next, name!, MANIFEST))
    )
      continue;
    const isOurs = baseline?.files.has(inner);
    const freshBytes = statOf(fresh)?.isFile() ? fs.readFileSync(fresh) : undefined;
    if (bytes && freshBytes?.equals(bytes)) {
      // Tools that watch or sync the folder then see that nothing happened to the file.
      fs.utimesSync(fresh, stat.atimeMs / 1000, stat.mtimeMs / 1000);
    } else if (!isOurs && !statOf(fresh)) {
      copy(old, fresh);
    } else if (
      !isOurs ||
      !bytes ||
      (baseline!.isEdited(inner, bytes) && !baseline!.isReformatted(inner, bytes, freshBytes))
    ) {
      const aside = freeName(next, path);
      copy(old, join(next, aside));
      notices.push(`${LATEST}/${path} was edited. Your version is now ${LATEST}/${aside}.`);
    }
  }
  return notices;
}
