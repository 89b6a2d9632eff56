import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { type Ecosystem, type Lead, nearestWith, tomlIn } from './ecosystem.ts';
import { shippedIn } from './shipped.ts';

const CRATES_IO = /crates\.io/;

const crate = z.object({
  name: z.string().regex(/^[\w-]+$/),
  version: z.string().regex(/^\d[\w.+-]*$/),
  source: z.string().optional(),
  dependencies: z.array(z.string()).default([]),
});

/** The user may have a mirror. */
export const docsRs = (): string => (process.env['OFFPRINT_DOCS_RS'] || 'https://docs.rs').replace(/\/$/, '');

function lockAbove(dir: string) {
  const project = nearestWith(dir, 'Cargo.lock');
  if (!project) return undefined;
  const path = join(project, 'Cargo.lock');
  const crates = z.object({ package: z.array(crate).default([]) }).safeParse(tomlIn(path)).data?.package;
  if (!crates) throw new UsageError(`${path} is no lock file that Cargo wrote.`);
  // The workspace's own crates have no source. They name a version only where the lock has several.
  const wanted = crates.flatMap(({ source, dependencies }) =>
    source ? [] : dependencies.map((one) => one.split(' ')),
  );
  return { project, crates: crates.filter(({ source }) => source), wanted };
}

/** What Cargo has unpacked of the crate, which serves without the network. */
function unpacked(folder: string): Lead[] {
  const sources = join(process.env['CARGO_HOME'] ?? join(homedir(), '.cargo'), 'registry', 'src');
  const root = tryOr(() => fs.readdirSync(sources), [])
    .map((index) => join(sources, index, folder))
    .find(fs.existsSync);
  return root ? Object.values(shippedIn(fs.realpathSync(root))).flat() : [];
}

export const rust: Ecosystem = {
  name: 'cargo',
  direct(dir) {
    const { crates = [], wanted = [] } = lockAbove(dir) ?? {};
    return [...new Set(wanted.map(([name]) => name!))].filter((name) => crates.some((one) => one.name === name));
  },
  find(asked, dir) {
    const lock = lockAbove(dir);
    const named = lock?.crates.filter(({ name }) => name.replaceAll('_', '-') === asked.replaceAll('_', '-')) ?? [];
    const isWanted = ({ name, version }: z.output<typeof crate>) =>
      lock!.wanted.some((one) => one[0] === name && one[1] === version);
    const found = named.find(isWanted) ?? named.at(-1);
    if (!found) return undefined;
    const { name, version, source } = found;
    // A crate from git or another registry may share its name and version with a stranger's.
    const leads: Lead[] = CRATES_IO.test(source!)
      ? [{ kind: 'docs.rs', url: `${docsRs()}/${name}/${version}/` }, ...unpacked(`${name}-${version}`)]
      : [];
    return { name, publishedAs: name, version, project: lock!.project, leads };
  },
};
