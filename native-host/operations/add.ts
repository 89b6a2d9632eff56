import { basename, join, resolve } from 'node:path';
import { realPathOf } from '../bridge/repository.ts';
import { describeLead } from '../dependencies/find-docs.ts';
import { type InstalledDependency, notInstalled } from '../dependencies/installed.ts';
import { type Install, installsOf, projectDependencies } from '../dependencies/project.ts';
import { settingsIn } from '../folder/store.ts';
import { runPlan } from './crawl.ts';
import { type CrawlPlan, OPTION_NAMES, type UpdateOptions } from './plan.ts';
import { planDependency } from './plan-dependency.ts';
import type { CrawlSummary } from './summary.ts';

export interface AddOptions extends Omit<UpdateOptions, 'url' | 'limit' | 'headers' | 'githubToken' | 'browser'> {
  /** An installed package, perhaps after `npm:`, `pypi:` or `cargo:`. */
  name: string;
  /** A folder of the project. The default is the working directory. */
  dir?: string;
  /** The address of its manual, in place of the one that would be found. `{version}` stands for the installed version. */
  url?: string;
}

export interface DependencyInfo {
  ecosystem: string;
  name: string;
  /** Missing where it is not installed. */
  version?: string;
  /** Where its docs would be looked for, in order. */
  docs: string[];
}

export interface Addition {
  installed: InstalledDependency;
  output: string;
}

export const vendorFolderOf = ({ project, name }: Pick<InstalledDependency, 'project' | 'name'>): string =>
  join(project, 'docs', 'vendor', name);

/** The project that a stored corpus follows, if `folder` holds one of this package. */
function followedFrom(folder: string, name: string): string | undefined {
  const dependency = settingsIn(folder)?.dependency;
  return dependency?.name === name && dependency.project !== undefined
    ? resolve(realPathOf(folder), dependency.project)
    : undefined;
}

/**
 * A folder for each version. The first is `base`, and each further one is named after a member that uses it, which stays
 * true through upgrades. A version keeps the corpus that already follows one of its users.
 */
function placed(installs: Install[], base: string): Addition[] {
  const folderFor = (user: string) => `${base}@${basename(user)}`;
  const folders = [base, ...installs.flatMap(({ users }) => users.map(folderFor))];
  const follows = new Map(folders.map((folder) => [folder, followedFrom(folder, installs[0]!.installed.name)]));
  const kept = installs.map(({ users }) => folders.find((folder) => users.includes(follows.get(folder)!)));
  const taken = new Set(kept);
  return installs.map(({ installed, users }, at) => {
    let output = kept[at] ?? (taken.has(base) ? folderFor(users[0]!) : base);
    while (!kept[at] && taken.has(output)) output += '_';
    taken.add(output);
    return { installed: Object.assign(installed, { project: kept[at] ? follows.get(output) : users[0] }), output };
  });
}

/** One for each version that the project or its workspace's members have. */
export function additionsFor(name: string, dir = '.', outputOf?: (name: string) => string): Addition[] {
  const { root, installs } = installsOf(name, realPathOf(resolve(dir)));
  if (!installs.length) throw notInstalled(name, resolve(dir));
  const own = installs[0]!.installed.name;
  return placed(installs, resolve(outputOf?.(own) ?? vendorFolderOf({ project: root, name: own })));
}

export const planAddition = (
  { installed, output }: Addition,
  options: UpdateOptions,
  labels = OPTION_NAMES,
): Promise<CrawlPlan> => planDependency(installed, { ...options, output }, labels);

/** Mirrors the docs of an installed dependency, at its installed version. Of several in a workspace, it gives the first's summary. */
export async function add({ name, dir, output, ...options }: AddOptions): Promise<CrawlSummary> {
  const summaries = [];
  for (const addition of additionsFor(name, dir, output === undefined ? undefined : () => output))
    summaries.push(await runPlan(await planAddition(addition, options)));
  return summaries[0]!;
}

/** The direct dependencies of the project or its workspace, and what `add` would try for each. It makes no request. */
export async function dependencies({ dir = '.', offline = false } = {}): Promise<DependencyInfo[]> {
  return projectDependencies(realPathOf(resolve(dir))).map(({ ecosystem, name, installed }) => ({
    ecosystem,
    name,
    version: installed?.version,
    docs: (installed?.leads ?? [])
      .filter(({ kind }) => !offline || kind === 'shipped')
      .map((lead) => describeLead(lead, installed!.version)),
  }));
}
