import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { messageOf, UsageError } from '../../src/engine/base/errors.ts';
import { textIn } from './ecosystem.ts';
import { packageJson } from './package-json.ts';

const globs = z.array(z.string());
const listed = z.object({ packages: globs }).transform(({ packages }) => packages);
const rootSchema = z.object({ workspaces: z.union([globs, listed]).catch([]) }, 'expected an object');

function pnpmGlobs(path: string): string[] {
  const text = textIn(path);
  try {
    return z.object({ packages: globs.nullish() }).nullish().parse(load(text))?.packages ?? [];
  } catch (error) {
    const why = error instanceof z.ZodError ? 'packages: expected a list of folders' : messageOf(error).split('\n')[0];
    throw new UsageError(`${path} is no workspace file that pnpm reads: ${why}`);
  }
}

/** The folders of the members, where `root` is the root of an npm, pnpm or Yarn workspace. */
export function membersOf(root: string): string[] {
  const pnpm = join(root, 'pnpm-workspace.yaml');
  const hasPackage = fs.existsSync(join(root, 'package.json'));
  const patterns = fs.existsSync(pnpm) ? pnpmGlobs(pnpm) : hasPackage ? packageJson(root, rootSchema).workspaces : [];
  const manifests = globSync(
    patterns.map((pattern) => pattern.replace(/\/?$/, '/package.json')),
    { cwd: root, ignore: ['**/node_modules/**'], expandDirectories: false },
  );
  return manifests
    .sort()
    .map((path) => join(root, dirname(path)))
    .filter((folder) => folder !== root);
}
