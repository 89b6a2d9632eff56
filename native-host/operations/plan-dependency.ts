import { resolve } from 'node:path';
import { FetchError, StorageError, UsageError } from '../../src/engine/base/errors.ts';
import { isLocal, isSameCorpus, sourceFor, sourceSchema } from '../../src/engine/sources/index.ts';
import type { CrawlSettings, Dependency } from '../../src/engine/sources/settings.ts';
import { asListed } from '../../src/engine/sources/source.ts';
import { realPathOf, repositoryOf } from '../bridge/repository.ts';
import { pathBelow } from '../corpora/catalog.ts';
import { findDocs, type FoundDocs } from '../dependencies/find-docs.ts';
import { guardFor, withEarlierAllowance, withGuardedLoad } from '../dependencies/guarded-load.ts';
import { findInstalled, type InstalledDependency, notInstalled } from '../dependencies/installed.ts';
import { manifestIn } from '../folder/store.ts';
import { relativeWay } from '../local/location.ts';
import { chosenFor } from '../trust/choices.ts';
import { type CrawlPlan, type Labels, planOf, type UpdateOptions } from './plan.ts';

type Options = UpdateOptions & { output: string };

/** An agent's own guard stands, whatever the user has allowed on the command line. */
function guarded(options: Options): Options & Pick<CrawlPlan, 'allowance'> {
  if (options.guard) return options;
  const allowance = withEarlierAllowance(options.output, options);
  return { ...options, guard: guardFor(allowance), allowance };
}

/** A tag or a version's own address stays what it is. Any other site may have moved on, or gained the version. */
function isSettled({ source, dependency }: CrawlSettings, { version }: InstalledDependency): boolean {
  const opened = sourceFor(source);
  const isPinned = !!asListed(opened).repository || !!opened.limit?.includes(version);
  return isPinned && dependency?.version === version && dependency.exact;
}

function noticeOf({ name, version, exact }: Dependency, before: Dependency | undefined, address: string): string[] {
  const upgrade =
    before && before.version !== version ? [`${name} has gone from ${before.version} to ${version}.`] : [];
  if (!exact)
    return [
      ...upgrade,
      `Not exact: no docs of ${name} ${version} itself were found. These are from ${address}, and may differ.`,
    ];
  return before && !upgrade.length ? [] : [...upgrade, `Exact: these are the docs of ${name} ${version}.`];
}

export async function planDependency(
  installed: InstalledDependency,
  given: Options,
  labels: Labels,
): Promise<CrawlPlan> {
  const { allowance, ...options } = guarded(given);
  const stored = manifestIn(options.output);
  const before = stored?.settings.dependency;
  const { ecosystem, name, version } = installed;
  if (stored && (before?.name !== name || before.ecosystem !== ecosystem))
    throw new StorageError(
      'foreign',
      `${options.output} holds another corpus, which this would replace. Choose another folder.`,
    );
  if (options.offline && stored && !isLocal(stored.settings.source))
    throw new UsageError(`${options.output} holds fuller docs than are on disk, so it cannot be refreshed offline.`);
  const found: FoundDocs =
    stored && isSettled(stored.settings, installed)
      ? { settings: stored.settings, exact: true }
      : await (options.offline ? findDocs(installed) : withGuardedLoad(options, (load) => findDocs(installed, load)));
  if (found.isLastResort && stored && !isLocal(stored.settings.source) && !options.acceptChanges)
    throw new FetchError(
      'http',
      `The docs of ${name} ${version} were not found online, so the stored pages are unchanged. To replace them with the few files on disk, accept the changes (--accept-changes).`,
      { detail: 'held-back' },
    );
  const source = sourceSchema.parse(found.settings.source);
  const dependency = {
    ecosystem,
    name,
    version,
    exact: found.exact,
    project: relativeWay(installed.project, options.output),
  };
  const kept = stored?.settings.source.type === source.type ? stored.settings : undefined;
  const isUpgrade = !!before && before.version !== version;
  // A refresh keeps the pages that fail, which would then pass for the new version's.
  const startsAfresh = isUpgrade && found.exact && !isLocal(source);
  const moves = !!stored && (startsAfresh || !isSameCorpus(source, stored.settings.source, stored.scope));
  // The user has upgraded, so a large change is no outage.
  const acceptChanges = options.acceptChanges || (!moves && isUpgrade && isLocal(source));
  const plan = planOf({ ...found.settings, ...kept, source, dependency }, { ...options, acceptChanges }, labels);
  return {
    ...plan,
    root: found.root,
    moves,
    allowance,
    notices: noticeOf(dependency, before, sourceFor(source).address),
  };
}

/** Follows the installed version. */
export async function planDependencyUpdate(
  settings: CrawlSettings,
  given: Options,
  labels: Labels,
): Promise<CrawlPlan> {
  const { ecosystem, name, version, project } = settings.dependency!;
  const dir = project === undefined ? process.cwd() : resolve(realPathOf(given.output), project);
  const repository = repositoryOf(given.output);
  // Otherwise a cloned manifest could have the private packages of another project copied into the repository.
  if (
    project &&
    repository &&
    pathBelow(repository, dir) === undefined &&
    !(await chosenFor(given.output)).has(project)
  )
    throw new UsageError(
      `${given.output} takes ${name} from ${dir}, which lies outside its repository. If you want that, run there, once: offprint add ${name} -o ${given.output}`,
    );
  const installed = findInstalled(`${ecosystem}:${name}`, dir);
  // Docs that came from disk go on coming from there. Only adding them again looks further.
  const staysOnDisk = isLocal(settings.source) && installed?.leads.some(({ kind }) => kind === 'shipped');
  if (installed) return planDependency(installed, { ...given, offline: given.offline || staysOnDisk }, labels);
  if (isLocal(settings.source)) throw notInstalled(name, dir);
  const { allowance, ...options } = guarded(given);
  // Only an address that names the version is still sure to show it.
  const exact = isSettled(settings, { ...settings.dependency!, project: dir, leads: [] });
  const plan = planOf({ ...settings, dependency: { ...settings.dependency!, exact } }, options, labels);
  return {
    ...plan,
    allowance,
    notices: [`${name} is not installed here, so the docs stay at the address for ${version}.`],
  };
}
