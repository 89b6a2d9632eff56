import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';

function nearest(path: string, test: (folder: string) => boolean): string | undefined {
  if (test(path)) return path;
  return dirname(path) === path ? undefined : nearest(dirname(path), test);
}

/** With its symbolic links resolved, as far as it exists. */
export function realPathOf(path: string): string {
  const present = nearest(path, fs.existsSync)!;
  return join(fs.realpathSync(present), relative(present, path));
}

export const repositoryOf = (path: string): string | undefined =>
  nearest(realPathOf(path), (folder) => fs.existsSync(join(folder, '.git')));

/** The git repository in which what is written at `path` could be committed. Where git cannot say, it could. */
export function repositoryTracking(path: string, kind: 'file' | 'folder'): string | undefined {
  const file = kind === 'file' ? path : join(path, 'index.md');
  const present = nearest(dirname(file), fs.existsSync)!;
  const real = fs.realpathSync.native(present);
  const repository = repositoryOf(real);
  if (!repository) return undefined;
  const args = ['-c', 'core.fsmonitor=false', 'check-ignore', '--quiet', '--', `./${relative(present, file)}`];
  return spawnSync('git', args, { cwd: real, stdio: 'ignore', windowsHide: true }).status === 0
    ? undefined
    : repository;
}

/** What to say before pages that were read with the user's login go into `dir`. */
export function loginWarning(dir: string): string | undefined {
  const repository = repositoryTracking(dir, 'folder');
  return (
    repository &&
    `Pages read with your login go into the git repository ${repository}, which does not ignore ${dir}. If they are private, add that folder to .gitignore.`
  );
}
