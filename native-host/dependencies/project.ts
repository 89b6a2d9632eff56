// The dependencies of a project. At the root of a workspace, those of its members count too.
import * as z from 'zod';
import { groupBy } from '../../src/engine/base/maps.ts';
import { nearestWith } from './ecosystem.ts';
import { directDependencies, findInstalled, type InstalledDependency, isAskedFor } from './installed.ts';
import { packageJson } from './package-json.ts';
import { membersOf } from './workspace.ts';

/** One version of a package. */
export interface Install {
  installed: InstalledDependency;
  /** The folders of the projects that use it. */
  users: string[];
}

const named = z.object({ name: z.string().optional().catch(undefined) }, 'expected an object');

function workspaceAt(dir: string): { root: string; members: string[] } {
  const root = nearestWith(dir, 'package.json', 'pnpm-workspace.yaml') ?? dir;
  return { root, members: membersOf(root) };
}

/** Each installed version of a package, the root's first, and the folder that their docs belong in. */
export function installsOf(name: string, dir: string): { root: string; installs: Install[] } {
  const { root, members } = workspaceAt(dir);
  const found = [dir, ...members].flatMap((folder) => findInstalled(name, folder) ?? []);
  // A hoisted package can be found from members that never asked for it.
  const asked = members.length ? found.filter((installed) => isAskedFor(installed, installed.project)) : [];
  const installs = [...groupBy(asked.length ? asked : found.slice(0, 1), ({ version }) => version).values()].map(
    (same) => ({
      installed: same[0]!,
      users: same.map(({ project }) => project),
    }),
  );
  return { root: members.length && found[0]?.ecosystem === 'npm' ? root : (found[0]?.project ?? dir), installs };
}

/** Each once for each of its versions. The workspace's own packages are none. */
export function projectDependencies(dir: string): ReturnType<typeof directDependencies> {
  const { members } = workspaceAt(dir);
  const own = new Set(members.map((member) => packageJson(member, named).name));
  const inMembers = members.flatMap(directDependencies).filter(({ ecosystem }) => ecosystem === 'npm');
  const all = [...directDependencies(dir), ...inMembers].filter(
    ({ ecosystem, name }) => ecosystem !== 'npm' || !own.has(name),
  );
  return [
    ...groupBy(all, ({ ecosystem, name, installed }) => `${ecosystem} ${name} ${installed?.version}`).values(),
  ].map(([first]) => first!);
}
