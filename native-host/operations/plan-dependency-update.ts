import { UsageError } from '../../src/engine/base/errors.ts';
import { isLocal } from '../../src/engine/sources/index.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { realPathOf } from '../bridge/repository.ts';
import { findInstalled, isAskedFor, notInstalled } from '../dependencies/installed.ts';
import { manifestIn } from '../folder/store.ts';
import { projectOf } from '../trust/dependency-project.ts';
import { type CrawlPlan, type Labels, planOf } from './plan.ts';
import { type DependencyOptions, guarded, isPinned, planDependency } from './plan-dependency.ts';

/** Follows the installed version. */
export async function planDependencyUpdate(
  settings: CrawlSettings,
  given: DependencyOptions,
  labels: Labels,
): Promise<CrawlPlan> {
  const dependency = settings.dependency!;
  const { ecosystem, name, version } = dependency;
  const { folder: dir, isAllowed } = await projectOf(realPathOf(given.output), dependency);
  if (!isAllowed)
    throw new UsageError(
      `${given.output} takes ${name} from ${dir}, which lies outside its repository. If you want that, run there, once: offprint add ${name} -o ${given.output}`,
    );
  const installed = findInstalled(`${ecosystem}:${name}`, dir);
  // Docs that came from disk go on coming from there. Only adding them again looks further.
  const staysOnDisk =
    isLocal(settings.source) &&
    !dependency.missing &&
    (!!dependency.reference || installed?.leads.some(({ kind }) => kind === 'shipped'));
  if (installed) return planDependency(installed, { ...given, offline: given.offline || staysOnDisk }, labels);

  const isWanted = isAskedFor(dependency, dir);
  const keepsManual = isLocal(settings.source) || given.offline || !isWanted;
  if (keepsManual && !manifestIn(given.output) && (isLocal(settings.source) || given.offline))
    throw notInstalled(name, dir);
  const { allowance, ...options } = guarded(given);
  // Only an address that names the version is still sure to show it.
  const exact = keepsManual ? dependency.exact : isPinned(settings);
  return {
    ...planOf({ ...settings, dependency: { ...dependency, exact } }, options, labels),
    allowance,
    keepsManual: keepsManual && !!manifestIn(given.output),
    notices: [
      isWanted
        ? `${name} is not installed here, so the docs stay at ${version}. Install it, and update again.`
        : `${name} is no longer installed. To delete its docs, run: offprint remove ${name}`,
    ],
  };
}
