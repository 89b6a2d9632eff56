import { UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { isLocal, sourceFor } from '../../src/engine/sources/index.ts';
import { corpusName } from '../../src/engine/url/corpus-name.ts';
import { shareable } from '../../src/engine/url/start-keys.ts';
import { repositoryTracking } from '../bridge/repository.ts';
import { withCorpusFolder } from '../folder/corpus-folder.ts';
import { withScratchStore } from '../folder/scratch-store.ts';
import { manifestIn, storeIn } from '../folder/store.ts';
import { folderLoaders } from '../local/loaders.ts';
import { rememberFolder } from '../local/location.ts';
import { refreshAgentsBlocks } from '../project/agents-file.ts';
import { refreshIgnores } from '../project/tools/keep-away.ts';
import { withoutReference } from '../reference/address.ts';
import { chosenFor, rememberChoices } from '../trust/choices.ts';
import { checkReachable } from '../trust/stored-source.ts';
import { asSuccessor, checkMove, withPublished } from './move.ts';
import { type CrawlOptions, type CrawlPlan, planCrawl, type UpdateOptions } from './plan.ts';
import { planUpdate } from './plan-update.ts';
import { runEngine } from './run-engine.ts';
import { type CrawlSummary, summaryOf } from './summary.ts';

async function crawlSource(store: CorpusStore, { settings, output, options, root, moves }: CrawlPlan): Promise<Corpus> {
  const { source, dependency } = settings;
  const fromDisk = isLocal(source) ? folderLoaders(source, root!, output) : undefined;
  const stored = moves && manifestIn(output);
  if (!stored) return runEngine(settings, store, options, fromDisk);
  const previous = withoutReference(stored);
  // The new address is crawled as if for the first time, so that no page of the old version stands in for one of it.
  const corpus = await asSuccessor(
    await runEngine(settings, withPublished(store, undefined), options, fromDisk),
    previous,
    output,
    store,
  );
  try {
    if (!options.acceptChanges) checkMove(corpus, previous, !!dependency);
    return corpus;
  } catch (error) {
    // The next attempt has to ask the site again.
    await store.discardRun();
    throw error;
  }
}

async function crawlInto(store: CorpusStore, plan: CrawlPlan): Promise<Corpus> {
  if (!plan.settings.dependency) return crawlSource(store, plan);
  return (await import('./dependency-corpus.ts')).dependencyCorpus(store, plan, (manual) => crawlSource(manual, plan));
}

/** Whether the user has named the source or allowed its host. What passed a guard only for being public is not. */
function isChosen({ settings: { source, dependency }, options: { guard, browser } }: CrawlPlan): boolean {
  const isAllowed = (site: string) => tryOr(() => guard!.admitsAsWritten(new URL(site)), false);
  return !guard || !!browser || !!dependency || sourceFor(source).sites.every(isAllowed);
}

function crawlAndWrite(plan: CrawlPlan): Promise<CrawlSummary> {
  const { settings, output, options, root, moves, allowance } = plan;
  const { source } = settings;
  const { address, nameOf } = sourceFor(source);
  const { takeOver, discardEdits } = options;
  return withCorpusFolder(output, { address, source, moves, takeOver, discardEdits }, async ({ store, write }) => {
    const made = await crawlInto(store, plan);
    await rememberChoices(output, made, { settings, isChosen: isChosen(plan), patterns: options.trustedPatterns! });
    if (root) rememberFolder(output, root);
    if (allowance) (await import('../dependencies/guarded-load.ts')).rememberAllowance(output, allowance);
    const kept = moves ? undefined : manifestIn(output)?.name;
    const name = kept ?? settings.dependency?.name ?? (root ? nameOf!(address) : corpusName(shareable(address)));
    const { corpus, report, isNew } = await write({ ...made, name });
    report.notices.push(...refreshAgentsBlocks(output, plan.mayWriteIn));
    if (isNew) report.notices.push(...refreshIgnores(output, { mayWrite: plan.mayWriteIn }));
    const file = typeof options.zip === 'string' ? options.zip : undefined;
    const zips = options.zip ? await (await import('../folder/zip-file.ts')).writeZip(output, corpus, file) : [];
    const exposed = corpus.untracked ? zips.filter(repositoryTracking) : [];
    report.notices.push(...exposed.map((zip) => `git does not ignore ${zip}, which holds the untracked pages.`));
    return summaryOf(output, corpus, report, zips);
  });
}

async function attempt(given: CrawlPlan): Promise<CrawlSummary> {
  const trustedPatterns = [...new Set([...(await chosenFor(given.output)).patterns, ...(given.options.include ?? [])])];
  const plan = { ...given, options: { ...given.options, trustedPatterns } };
  const { output, options, root, notices = [] } = plan;
  if (options.browser && root) throw new UsageError('A folder is read from disk, not through the browser.');
  if (options.browser && plan.settings.dependency)
    throw new UsageError("A package's metadata may not lead your browser anywhere. Crawl its docs by their address.");
  if (plan.allowance && options.guard && !options.browser && !plan.settings.dependency)
    await checkReachable(plan.settings, options.guard, output);
  const summary = options.dryRun
    ? summaryOf(output, await withScratchStore(storeIn(output), (store) => crawlInto(store, plan)))
    : await crawlAndWrite(plan);
  return { ...summary, notices: [...notices, ...summary.notices] };
}

export const runPlan = (plan: CrawlPlan): Promise<CrawlSummary> =>
  attempt(plan).catch((error: unknown) => {
    if (!plan.afterFailure) throw error;
    const { options, ...lesser } = plan.afterFailure(error);
    const { signal, onEvent } = plan.options;
    return attempt({ ...plan, ...lesser, allowance: plan.allowance, options: { ...options, signal, onEvent } });
  });

/** Mirrors a docs section into a folder. Into an existing corpus it is a refresh, and after a stop it resumes. */
export const crawl = async (options: CrawlOptions): Promise<CrawlSummary> => runPlan(planCrawl(options));

/** Refreshes the corpus in `output` with the settings that it was crawled with. */
export const update = async (options: UpdateOptions = {}): Promise<CrawlSummary> => runPlan(await planUpdate(options));
