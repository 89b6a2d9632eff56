import fs from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { findCorpora } from './find.ts';
import { byLastFolder } from './named.ts';
import { CorpusReader } from './reader.ts';
import { membershipOf } from './workspace.ts';

/** In a big project the walk costs more than a search, so its result serves for a while. */
const BIG_PROJECT = { folders: 500, keptMs: 5000 };

/** `path` from `dir`, with forward slashes; undefined when it lies outside. */
export function pathBelow(dir: string, path: string): string | undefined {
  const names = relative(dir, path).split(sep);
  return names[0] === '..' || isAbsolute(names.join(sep)) ? undefined : names.join('/');
}

/** Relative to the working directory where it lies inside it. */
export const shownPath = (path: string): string => (pathBelow(process.cwd(), path) ?? path) || '.';

function realFolder(dir: string): string {
  if (!fs.existsSync(dir) || !fs.statSync(dir).isDirectory()) throw new UsageError(`${dir} is not a folder.`);
  return fs.realpathSync(dir);
}

/** The corpora under some folders. Without any, those under the working directory and in the workspace around it. */
export class CorpusCatalog {
  readonly roots: string[];
  private readonly asGiven: string[];
  /** Its corpora can be read, but nothing else outside `roots` is read or written. */
  private readonly workspace?: string;
  private known = new Map<string, CorpusReader>();
  private notHere: string[] = [];
  private walkedUntil = 0;

  constructor(dirs: string[]) {
    this.asGiven = (dirs.length ? dirs : ['.']).map((dir) => resolve(dir));
    this.roots = this.asGiven.map(realFolder);
    this.workspace = dirs.length ? undefined : membershipOf(this.roots[0]!)?.root;
  }

  /** The folders that are searched for corpora. */
  get searched(): string[] {
    return [...new Set([...(this.workspace ? [this.workspace] : []), ...this.roots])];
  }

  corpora(): CorpusReader[] {
    if (performance.now() >= this.walkedUntil) {
      const walks = this.searched.map(findCorpora);
      const dirs = walks.flatMap((walk) => walk.dirs);
      this.known = new Map(dirs.map((dir) => [dir, this.known.get(dir) ?? new CorpusReader(dir)]));
      this.notHere = [...new Set(walks.flatMap((walk) => walk.unrestored))];
      if (walks.some(({ visited }) => visited > BIG_PROJECT.folders))
        this.walkedUntil = performance.now() + BIG_PROJECT.keptMs;
    }
    return this.lastSeen;
  }

  /** What the last call of `corpora` gave, without another walk. */
  get lastSeen(): CorpusReader[] {
    return [...this.known.values()];
  }

  /** The folders of the untracked corpora that a clone has not restored yet, as the last call of `corpora` saw them. */
  get unrestored(): string[] {
    return this.notHere;
  }

  /** Call after making a corpus. */
  lookAgain(): void {
    this.walkedUntil = 0;
  }

  /** As `meanings`, and in the workspace too. Where none of those is there, `path` may begin with a corpus's last folder. */
  meaningsOrNamed(path: string): string[] {
    const meanings = this.meaningsIn(this.searched, path);
    const named =
      !meanings.some(fs.existsSync) &&
      byLastFolder(
        path,
        this.corpora().map(({ dir }) => dir),
      );
    return named && !path.split(/[/\\]/).includes('..') ? [named] : meanings;
  }

  /** What `path` may mean inside the folders: from the working directory, or from one of them. Nothing is read. */
  meanings(path: string): string[] {
    return this.meaningsIn(this.roots, path);
  }

  private meaningsIn(folders: string[], path: string): string[] {
    const paths = [process.cwd(), ...folders].map((base) => resolve(base, path));
    const inside = paths.flatMap((absolute) =>
      folders.flatMap((root) => {
        const below = pathBelow(root, absolute) ?? pathBelow(this.asGiven[this.roots.indexOf(root)] ?? root, absolute);
        return below === undefined ? [] : [join(root, below)];
      }),
    );
    if (inside.length) return [...new Set(inside)];
    throw new UsageError(`${path} is outside the served folders: ${folders.join(', ')}.`);
  }
}
