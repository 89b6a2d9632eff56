import { join, resolve } from 'node:path';
import { realPathOf } from '../bridge/repository.ts';
import { describeLead } from '../dependencies/find-docs.ts';
import {
  directDependencies,
  findInstalled,
  type InstalledDependency,
  notInstalled,
} from '../dependencies/installed.ts';
import { runPlan } from './crawl.ts';
import { type CrawlPlan, OPTION_NAMES, type UpdateOptions } from './plan.ts';
import { planDependency } from './plan-dependency.ts';
import type { CrawlSummary } from './summary.ts';

export interface AddOptions extends Omit<UpdateOptions, 'url' | 'limit' | 'headers' | 'githubToken' | 'browser'> {
  /** An installed package, perhaps after `npm:`, `pypi:` or `cargo:`. */
  name: string;
  /** A folder of the project. The default is the working directory. */
  dir?: string;
}

export interface DependencyInfo {
  ecosystem: string;
  name: string;
  /** Missing where it is not installed. */
  version?: string;
  /** Where its docs would be looked for, in order. */
  docs: string[];
}

export function installedIn(dir: string, name: string): InstalledDependency {
  const installed = findInstalled(name, realPathOf(resolve(dir)));
  if (installed) return installed;
  throw notInstalled(name, resolve(dir));
}

export const vendorFolderOf = ({ project, name }: InstalledDependency): string => join(project, 'docs', 'vendor', name);

export function planAdd({ name, dir = '.', ...options }: AddOptions, labels = OPTION_NAMES): Promise<CrawlPlan> {
  const installed = installedIn(dir, name);
  return planDependency(
    installed,
    { ...options, output: resolve(options.output ?? vendorFolderOf(installed)) },
    labels,
  );
}

/** Mirrors the docs of an installed dependency, at its installed version. */
export const add = async (options: AddOptions): Promise<CrawlSummary> => runPlan(await planAdd(options));

/** The project's direct dependencies, and what `add` would try for each. It makes no request. */
export async function dependencies({ dir = '.', offline = false } = {}): Promise<DependencyInfo[]> {
  return directDependencies(realPathOf(resolve(dir))).map(({ ecosystem, name, installed }) => {
    const leads = installed?.leads.filter(({ kind }) => !offline || kind === 'shipped') ?? [];
    // What a package ships is sure to be there, so nothing after it would be tried.
    const tried = leads.slice(0, leads.findIndex(({ kind }) => kind === 'shipped') + 1 || undefined);
    return {
      ecosystem,
      name,
      version: installed?.version,
      docs: tried.map((lead) => describeLead(lead, installed!.version)),
    };
  });
}
