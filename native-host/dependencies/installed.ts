import { UsageError } from '../../src/engine/base/errors.ts';
import type { Ecosystem, Installed } from './ecosystem.ts';
import { npm } from './npm.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

const ECOSYSTEMS: Ecosystem[] = [npm, python, rust];

export type InstalledDependency = Installed & { ecosystem: string };

/** `asked` is a name, or one with its ecosystem before it, as in `pypi:requests`. */
export function findInstalled(asked: string, dir: string): InstalledDependency | undefined {
  const [, prefix, name] = /^(?:(\w+):)?(.*)$/s.exec(asked.trim())!;
  const among = ECOSYSTEMS.filter((ecosystem) => !prefix || ecosystem.name === prefix);
  if (!among.length)
    throw new UsageError(
      `${asked}: expected a package's name, perhaps after ${ECOSYSTEMS.map((one) => `${one.name}:`).join(', ')}`,
    );
  const found = among.flatMap((ecosystem) => {
    const installed = ecosystem.find(name!, dir);
    return installed ? Object.assign(installed, { ecosystem: ecosystem.name }) : [];
  });
  if (found.length > 1)
    throw new UsageError(
      `${name} is installed more than once. Name one: ${found.map((one) => `${one.ecosystem}:${name}`).join(' or ')}.`,
    );
  return found[0];
}

export const notInstalled = (name: string, dir: string): UsageError =>
  new UsageError(
    `${name} is not installed: no node_modules, virtual environment or Cargo.lock at or above ${dir} has it.`,
  );

export const isAskedFor = ({ ecosystem, name }: { ecosystem: string; name: string }, dir: string): boolean =>
  ECOSYSTEMS.some((one) => one.name === ecosystem && one.direct(dir).includes(name));

/** What the project asks for itself. One that is not installed has only its name. */
export const directDependencies = (
  dir: string,
): { ecosystem: string; name: string; installed?: InstalledDependency }[] =>
  ECOSYSTEMS.flatMap(({ name: ecosystem, direct }) =>
    [...new Set(direct(dir))].map((name) => ({
      ecosystem,
      name,
      installed: findInstalled(`${ecosystem}:${name}`, dir),
    })),
  );
