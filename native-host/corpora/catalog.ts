import fs from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { findCorpora } from './find.ts';
import { byLastFolder } from './named.ts';
import { CorpusReader } from './reader.ts';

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

/** The corpora under some folders. */
export class CorpusCatalog {
  readonly roots: string[];
  private readonly asGiven: string[];
  private known = new Map<string, CorpusReader>();
  private walkedUntil = 0;

  constructor(dirs: string[]) {
    this.asGiven = (dirs.length ? dirs : ['.']).map((dir) => resolve(dir));
    this.roots = this.asGiven.map(realFolder);
  }

  corpora(): CorpusReader[] {
    if (performance.now() >= this.walkedUntil) {
      const walks = this.roots.map(findCorpora);
      const dirs = walks.flatMap((walk) => walk.dirs);
      this.known = new Map(dirs.map((dir) => [dir, this.known.get(dir) ?? new CorpusReader(dir)]));
      if (walks.some(({ visited }) => visited > BIG_PROJECT.folders))
        this.walkedUntil = performance.now() + BIG_PROJECT.keptMs;
    }
    return [...this.known.values()];
  }

  /** Call after making a corpus. */
  lookAgain(): void {
    this.walkedUntil = 0;
  }

  /** As `meanings`. Where none of those is there, `path` may begin with a corpus's last folder. */
  meaningsOrNamed(path: string): string[] {
    const meanings = this.meanings(path);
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
    const paths = [process.cwd(), ...this.roots].map((base) => resolve(base, path));
    const inside = paths.flatMap((absolute) =>
      this.roots.flatMap((root, i) => {
        const below = pathBelow(root, absolute) ?? pathBelow(this.asGiven[i]!, absolute);
        return below === undefined ? [] : [join(root, below)];
      }),
    );
    if (inside.length) return [...new Set(inside)];
    throw new UsageError(`${path} is outside the served folders: ${this.roots.join(', ')}.`);
  }
}
