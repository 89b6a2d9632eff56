import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { messageOf, UsageError } from '../../src/engine/base/errors.ts';
import type { CrawlSettingsInput, Dependency } from '../../src/engine/sources/settings.ts';
import { readText } from '../folder/text-file.ts';
import type { Api } from '../reference/api.ts';

/** A place where a package's docs may be. All but `shipped` come from its metadata, which is a stranger's input. */
export type Lead =
  | { kind: 'shipped'; root: string; files: string[]; within: string[] }
  /** With `manual`, it is another repository than the package's own, and `folder` is known to hold its manual. */
  | { kind: 'repository'; url: string; folder?: string; commit?: string; manual?: { within?: string[] } }
  | { kind: 'site' | 'llms' | 'docs.rs'; url: string };

export interface Installed {
  name: string;
  /** Its name in the registry, which differs under an alias. */
  publishedAs: string;
  version: string;
  /** The folder of the project that has it. */
  project: string;
  /** The best first. */
  readonly leads: Lead[];
  /** Reads what it exports. The parser is loaded only then. */
  api?(): Promise<Api | undefined>;
}

export interface FoundDocs extends Required<Pick<Dependency, 'exact' | 'docs'>> {
  settings: CrawlSettingsInput;
  /** The folder that they are read from. */
  root?: string;
}

/** A kind of package. Both functions look in `dir` and the folders above it, and read only the disk. */
export interface Ecosystem {
  name: string;
  /** The names that the project itself asks for. */
  direct(dir: string): string[];
  find(name: string, dir: string): Installed | undefined;
}

/** `dir` and those above it, up to the top of its repository. */
export function foldersUp(dir: string): string[] {
  const isTop = dirname(dir) === dir || fs.existsSync(join(dir, '.git'));
  return [dir, ...(isTop ? [] : foldersUp(dirname(dir)))];
}

export const nearestWith = (dir: string, ...names: string[]): string | undefined =>
  foldersUp(dir).find((folder) => names.some((name) => fs.existsSync(join(folder, name))));

export const textIn = (path: string): string => readText(path, () => {});

export function tomlIn(path: string): unknown {
  const text = textIn(path);
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`${path} is not valid TOML: ${messageOf(error).split('\n')[0]}`);
  }
}
