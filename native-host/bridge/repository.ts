import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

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

/** A repository's own settings could name a program to run as its monitor. */
const git = (cwd: string, args: string[]) =>
  spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd,
    encoding: 'utf8',
    windowsHide: true,
    maxBuffer: Infinity,
  });

/** The paths that `git ls-files` gives in a folder. Undefined outside a repository, and without git. */
export function gitLists(folder: string, args: string[]): string[] | undefined {
  const { status, stdout } = git(folder, ['ls-files', '-z', ...args]);
  return status === 0 ? stdout.split('\0').filter(Boolean) : undefined;
}

/** A file's text in the last commit. Undefined where that lacks it, outside a repository, and without git. */
export function committedText(folder: string, name: string): string | undefined {
  const { status, stdout } = git(folder, ['cat-file', 'blob', `HEAD:./${name}`]);
  return status === 0 ? stdout : undefined;
}

/** The files of the last commit, at or below a folder, that have this name and are deleted. Paths are relative to it. */
export function deletedSinceCommit(folder: string, name: string): string[] {
  const flags = ['-z', '--name-only', '--relative', '--diff-filter=D'];
  const { status, stdout } = git(folder, ['diff-index', ...flags, 'HEAD', '--', `:(glob)**/${name}`]);
  return status === 0 ? stdout.split('\0').filter((path) => path && !fs.existsSync(join(folder, path))) : [];
}

/** Where the ignore rules are that no commit holds. In a worktree or a submodule, `.git` only points there. */
export function excludeFileOf(repository: string): string | undefined {
  // Without `--git-dir`, git would pass over a damaged `.git` and answer for a repository further up.
  const { status, stdout } = git(repository, ['--git-dir=.git', 'rev-parse', '--git-common-dir']);
  return status === 0 ? resolve(repository, stdout.replace(/\n$/, ''), 'info', 'exclude') : undefined;
}

export function worktreesOf(repository: string): string[] {
  const { status, stdout } = git(repository, ['worktree', 'list', '--porcelain']);
  return (status === 0 && stdout.match(/(?<=^worktree ).*/gm)) || [];
}

/** The git repository in which a file at this path could be committed. Where git cannot say, it could. */
export function repositoryTracking(file: string): string | undefined {
  const present = nearest(dirname(file), fs.existsSync)!;
  const real = fs.realpathSync.native(present);
  const repository = repositoryOf(real);
  const isIgnored = () => git(real, ['check-ignore', '--quiet', '--', `./${relative(present, file)}`]).status === 0;
  return repository && !isIgnored() ? repository : undefined;
}
