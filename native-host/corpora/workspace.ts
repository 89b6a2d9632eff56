// Where the corpora are for someone who works in a folder of a larger project.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { holdsCorpus } from './find.ts';

export interface Membership {
  /** The root of the npm, pnpm or Yarn workspace. */
  root: string;
  /** The package in it that holds the folder, which may be the root's own. */
  member: string;
}

const has = (dir: string, name: string): boolean => fs.existsSync(join(dir, name));

function isWorkspaceRoot(dir: string): boolean {
  const text = tryOr(() => fs.readFileSync(join(dir, 'package.json'), 'utf8').replace(/^\ufeff/, ''), '');
  return (
    has(dir, 'pnpm-workspace.yaml') || tryOr(() => !!(JSON.parse(text) as { workspaces?: unknown }).workspaces, false)
  );
}

/** The workspace around `dir`, within its repository. Someone who has gone into a corpus means that one alone. */
export function membershipOf(dir: string): Membership | undefined {
  let member: string | undefined;
  for (let folder = dir; !holdsCorpus(folder); folder = dirname(folder)) {
    if (has(folder, 'package.json')) member ??= folder;
    if (isWorkspaceRoot(folder)) return { root: folder, member: member ?? folder };
    if (has(folder, '.git') || dirname(folder) === folder) break;
  }
  return undefined;
}
