import {
  ExtractionError,
  FetchError,
  messageOf,
  OffprintError,
  StorageError,
  UsageError,
} from '../../src/engine/base/errors.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { isRefusal } from '../../src/engine/load/retry.ts';
import { isLocal, isSameCorpus, sourceFor, sourceSchema } from '../../src/engine/sources/index.ts';
import {
  type CrawlSettings,
  type CrawlSettingsInput,
  type Dependency,
  parseSettings,
} from '../../src/engine/sources/settings.ts';
import { asListed } from '../../src/engine/sources/source.ts';
import { patternFilter } from '../../src/engine/url/patterns.ts';
import type { FoundDocs } from '../dependencies/ecosystem.ts';
import { describeLead, docsOnDisk, findDocs } from '../dependencies/find-docs.ts';
import { guardFor, withEarlierAllowance, withGuardedLoad } from '../dependencies/guarded-load.ts';
import type { InstalledDependency } from '../dependencies/installed.ts';
import { addressFor, atChosenAddress } from '../dependencies/on-site.ts';
import { manifestIn, sourceRecordIn } from '../folder/store.ts';
import type { Replies } from '../loaders/replay.ts';
import { relativeWay } from '../local/location.ts';
import { REFERENCE_ADDRESS } from '../reference/address.ts';
import { foreignTypes, tellingNames } from '../reference/api.ts';
import { referencePages } from '../reference/pages.ts';
import { noticesOf } from './dependency-notices.ts';
import { type CrawlPlan, type Labels, planOf, type UpdateOptions } from './plan.ts';

export type DependencyOptions = UpdateOptions & { output: string };

/** An agent's own guard stands, whatever the user has allowed on the command line. */
export function guarded(options: DependencyOptions): DependencyOptions & Pick<CrawlPlan, 'allowance'> {
  if (options.guard) return options;
  const allowance = withEarlierAllowance(options.output, options);
  return { ...options, guard: guardFor(allowance), allowance };
}

/** A tag or a version's own address stays what it is. Any other site may have moved on, or gained the version. */
export function isPinned({ source, dependency }: CrawlSettings): boolean {
  const opened = sourceFor(source);
  return !!dependency?.exact && (!!asListed(opened).repository || !!opened.limit?.includes(dependency.version));
}

function nothingFound({ name, version, leads }: InstalledDependency, isOffline: boolean): OffprintError {
  if (isOffline) return new UsageError(`${name} ${version} has no docs on disk.`);
  const tried = leads.length
    ? `Tried: ${leads.map((lead) => describeLead(lead, version)).join('; ')}.`
    : 'Its metadata names no site or repository.';
  return new FetchError(
    'http',
    `No docs were found for ${name} ${version}. ${tried} If you know their address, run: offprint add ${name} --url ADDRESS`,
  );
}

const isFailureOnline = (error: unknown): boolean =>
  error instanceof FetchError ||
  error instanceof ExtractionError ||
  (error instanceof OffprintError && error.code === 'throttled');

/** What the user chose stays. With another kind of source, the pace that the last one came with does not. */
function settingsAfter(before: CrawlSettings | undefined, found: CrawlSettingsInput): CrawlSettingsInput {
  if (!before || before.source.type === found.source.type) return { ...found, ...before };
  const delayMs = isLocal(before.source) && !before.delayMs ? undefined : before.delayMs;
  return { ...before, delayMs, ...found, exclude: [...new Set([...before.exclude, ...(found.exclude ?? [])])] };
}

/** An address that the user has just typed is not stored if it is simply wrong. */
const isWrongAddress = (error: unknown): boolean => isRefusal(error) && (error as FetchError).status !== undefined;

function storedAt(output: string, { name, ecosystem }: InstalledDependency): Corpus | undefined {
  const stored = manifestIn(output);
  const before = stored?.settings.dependency;
  if (!stored || (before?.name === name && before.ecosystem === ecosystem)) return stored;
  throw new StorageError('foreign', `${output} holds another corpus, which this would replace. Choose another folder.`);
}

/** `url` is the address of its manual, where the user has chosen one. It may hold `{version}`. */
export async function planDependency(
  installed: InstalledDependency,
  { url: chosen, ...given }: DependencyOptions,
  labels: Labels,
): Promise<CrawlPlan> {
  const { ecosystem, name, version } = installed;
  const chosenHosts = chosen === undefined ? [] : [new URL(addressFor(chosen, version)).host];
  if (chosen !== undefined && given.offline) throw new UsageError('An address cannot be read offline.');
  const { allowance, ...options } = guarded({ ...given, allowHosts: [...(given.allowHosts ?? []), ...chosenHosts] });
  const stored = storedAt(options.output, installed);
  const settingsBefore = stored?.settings ?? sourceRecordIn(options.output);
  const before = stored?.settings.dependency;
  const url = chosen?.trim() ?? settingsBefore?.dependency?.url;
  const isUpgrade = !!before && before.version !== version;
  const isStoredOnline = !!stored && !isLocal(stored.settings.source);
  const api = await installed.api?.();
  // Its types may be left out of this install, as by --omit=dev.
  const keepsReference = !api && !!before?.reference && !isUpgrade;
  const foreign = keepsReference ? before.foreignTypes : api && foreignTypes(api, version);
  const caveat = foreign && 'These declarations are written for another version than the installed one.';
  const names = api ? tellingNames(api) : [];
  const reference = keepsReference ? undefined : api ? referencePages(api, caveat) : [];
  const hasReference = !!api || keepsReference;
  const replies: Replies = new Map();

  function planFor(
    found: FoundDocs,
    { failure, keepsManual }: { failure?: string; keepsManual?: boolean } = {},
  ): CrawlPlan {
    if (found.docs === 'none' && !hasReference) throw nothingFound(installed, !!options.offline);
    const source = sourceSchema.parse(found.settings.source);
    const isOtherVersion = isUpgrade || !!before?.missing;
    // A refresh keeps the pages that fail, which would then pass for the new version's.
    const startsAfresh = isOtherVersion && found.exact && !isLocal(source);
    const moves =
      !!stored && !keepsManual && (startsAfresh || !isSameCorpus(source, stored.settings.source, stored.scope));
    // The user has upgraded, so a large change is no outage. Nor is any change on disk.
    const acceptChanges = options.acceptChanges || (!moves && isLocal(source));
    const plan = planOf(
      { ...settingsAfter(settingsBefore, found.settings), source },
      { ...options, acceptChanges },
      labels,
    );
    const isShown = hasReference && patternFilter([], plan.settings.exclude)(REFERENCE_ADDRESS);
    const dependency: Dependency = {
      ...{ ecosystem, name, version, exact: found.exact, project: relativeWay(installed.project, options.output) },
      ...{ docs: found.docs, reference: isShown || undefined, foreignTypes: isShown ? foreign : undefined },
      ...{ url, missing: !!failure || undefined },
    };
    plan.settings = parseSettings({ ...plan.settings, dependency });
    const outcome = { address: sourceFor(source).address, isOffline: !!options.offline, api, failure, keepsManual };
    return {
      ...{ ...plan, options: { ...plan.options, replies }, root: found.root, moves, allowance, reference, keepsManual },
      notices: noticesOf(dependency, before, outcome),
      afterFailure: isLocal(source) || keepsManual ? undefined : withoutNetwork,
    };
  }

  const asStored = (exact: boolean): FoundDocs => ({
    settings: stored!.settings,
    exact,
    docs: before!.docs ?? 'manual',
  });

  /** Throws the error again where the disk has nothing to add to what is stored. */
  function withoutNetwork(error: unknown): CrawlPlan {
    const onDisk = docsOnDisk(installed, names);
    const isRefused = error instanceof FetchError && error.code === 'refused';
    const addsReference = api && (!isStoredOnline || isUpgrade || !before?.reference);
    const addsFiles = !isStoredOnline && onDisk.docs !== 'none' && !isRefused;
    if (chosen !== undefined && isWrongAddress(error)) throw error;
    if (!isFailureOnline(error) || options.dryRun || !(addsReference || addsFiles)) throw error;
    const isGuarded = error instanceof FetchError && error.detail === 'guard' && allowance;
    const failure = messageOf(error) + (isGuarded ? ' If you trust that address, pass --allow-host HOST.' : '');
    return isStoredOnline
      ? planFor(asStored(before!.exact && !isUpgrade), { failure, keepsManual: true })
      : planFor(onDisk, { failure });
  }

  if (options.offline && !isStoredOnline) return planFor(docsOnDisk(installed, names));
  if (options.offline) {
    if (!hasReference)
      throw new UsageError(`${options.output} holds fuller docs than are on disk, so it cannot be refreshed offline.`);
    const failure = isUpgrade || before!.missing ? 'It needs the network.' : undefined;
    return planFor(asStored(before!.exact && !isUpgrade), { failure, keepsManual: true });
  }
  if (stored && isPinned(stored.settings) && !isUpgrade && before!.docs === 'manual' && before!.url === url)
    return planFor(asStored(true));
  try {
    const found = await withGuardedLoad({ ...options, replies }, (asker) =>
      url === undefined ? findDocs(installed, names, asker) : atChosenAddress(url, version, asker.load),
    );
    const isLastResort = isLocal(sourceSchema.parse(found.settings.source)) && found.docs !== 'manual';
    if (isLastResort && found.docs === 'none' && !hasReference) throw nothingFound(installed, false);
    if (isLastResort && isStoredOnline && before!.docs !== 'readme' && !options.acceptChanges)
      throw new FetchError(
        'http',
        `The docs of ${name} ${version} were not found online, so the stored pages are unchanged. To replace them with the few files on disk, accept the changes (--accept-changes).`,
        { detail: 'held-back' },
      );
    return planFor(found);
  } catch (error) {
    return withoutNetwork(error);
  }
}
