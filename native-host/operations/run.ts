import { join } from 'node:path';
import pLimit from 'p-limit';
import { UsageError } from '../../src/engine/base/errors.ts';
import { VERSION } from '../../src/engine/base/version.ts';
import type { CrawlEvent } from '../../src/engine/crawl/events.ts';
import { withTracking } from '../../src/engine/folder/tracking.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import { diskFiles } from '../folder/disk-files.ts';
import { diskError } from '../folder/disk.ts';
import { withScratchStore } from '../folder/scratch-store.ts';
import { FolderStore } from '../folder/store.ts';
import { refreshAgentsBlocks } from '../project/agents-file.ts';
import { excludeInSource } from '../project/git-exclude.ts';
import { refreshIgnores } from '../project/tools/keep-away.ts';
import type { Baseline } from '../snapshots/baseline.ts';
import { lastRunIn, LATEST, RUN_FORMAT } from '../snapshots/layout.ts';
import { type PlannedSource, planRun, type RunPlan } from '../snapshots/plan.ts';
import { SnapshotPublisher } from '../snapshots/publisher.ts';
import { type Outcome, type RunReport, sourceReport } from '../snapshots/report.ts';
import { carrySource, writeSource } from '../snapshots/source-files.ts';
import { runEngine } from './run-engine.ts';
import { type CrawlSummary, summaryOf } from './summary.ts';

const SOURCES_AT_ONCE = 4;

export type SourceEvent =
  CrawlEvent | { type: 'start' } | { type: 'done'; summary: CrawlSummary } | { type: 'failed'; error: unknown };

export interface RunOptions {
  /** The path of the config file. */
  config: string;
  /** Runs only these sources. The others are carried over as they are. */
  source?: string | string[];
  /** Deletes all but this many snapshots. The default is to keep all. */
  keep?: number;
  /** Fetches everything and writes nothing. */
  dryRun?: boolean;
  /** Takes a change to many pages at once, which would be held back as an outage. */
  acceptChanges?: boolean;
  /** Aborting rejects with the signal's reason. The next run resumes. */
  signal?: AbortSignal;
  onEvent?(source: string, event: SourceEvent): void;
  /** About the config or the output folder as a whole. */
  onWarning?(message: string): void;
}

interface Job extends Required<PlannedSource> {
  store: FolderStore;
}

async function crawlSource({ name, crawl, store }: Job, outputDir: string, options: RunOptions): Promise<Outcome> {
  const { settings, ...access } = crawl;
  const emit = (event: SourceEvent) => options.onEvent?.(name, event);
  const engine = { ...access, signal: options.signal, acceptChanges: options.acceptChanges, onEvent: emit };
  emit({ type: 'start' });
  try {
    options.signal?.throwIfAborted();
    if (!options.dryRun) store.create();
    const made = await (options.dryRun
      ? withScratchStore(store, (scratch) => runEngine(settings, scratch, engine))
      : runEngine(settings, store, engine));
    const corpus = await withTracking(
      diskFiles(join(outputDir, LATEST, name)),
      { ...made, name },
      await store.readCorpus(),
    );
    emit({ type: 'done', summary: summaryOf(join(outputDir, LATEST, name), corpus) });
    return { corpus };
  } catch (cause) {
    const error = diskError(cause, outputDir);
    if (!options.signal?.aborted) emit({ type: 'failed', error });
    return { error };
  }
}

/** Sources run side by side, but never two on one host: each keeps to its own pace only. */
async function crawlSources(jobs: Job[], outputDir: string, options: RunOptions): Promise<Map<string, Outcome>> {
  const limit = pLimit(SOURCES_AT_ONCE);
  const lastOnHost = new Map<string, Promise<unknown>>();
  const crawls = jobs.map((job) => {
    const hosts = sourceFor(job.crawl.settings.source).sites.map((site) => new URL(site).host);
    const crawl = Promise.all(hosts.map((host) => lastOnHost.get(host))).then(() =>
      limit(async () => [job.name, await crawlSource(job, outputDir, options)] as const),
    );
    for (const host of hosts) lastOnHost.set(host, crawl);
    return crawl;
  });
  const outcomes = new Map(await Promise.all(crawls));
  options.signal?.throwIfAborted();
  return outcomes;
}

async function draftSnapshot(
  dir: string,
  plan: RunPlan,
  jobs: Job[],
  outcomes: Map<string, Outcome>,
  baselines: Map<string, Baseline>,
): Promise<string[]> {
  const notices = [...baselines.keys()]
    .filter((name) => !plan.sources.some((source) => source.name === name))
    .map((name) => `The config no longer has the source "${name}", so it has left ${LATEST}/.`);
  for (const { name } of plan.sources) {
    const [corpus, baseline] = [outcomes.get(name)?.corpus, baselines.get(name)];
    const store = jobs.find((job) => job.name === name)?.store;
    if (!corpus && baseline) carrySource(join(dir, name), baseline);
    const lost = corpus && store ? await writeSource(join(dir, name), corpus, store.readBlob, baseline) : [];
    for (const path of lost) notices.push(`${name}/${path} is missing: it could not be loaded, and no copy is left.`);
  }
  return notices;
}

async function runPlan(plan: RunPlan, folder: SnapshotPublisher, options: RunOptions): Promise<RunReport> {
  const started = Date.now();
  const baselines = folder.baselines();
  const jobs = plan.sources.flatMap(({ crawl, ...source }): Job[] => {
    if (!crawl) return [];
    const published = baselines.get(source.name)?.corpus(crawl.settings);
    return [{ ...source, crawl, store: new FolderStore(folder.stateOf(source.name), () => published) }];
  });
  const outcomes = await crawlSources(jobs, plan.outputDir, options);
  const report: RunReport = {
    tool: 'offprint',
    version: VERSION,
    configPath: plan.configPath,
    runStartedAt: new Date(started).toISOString(),
    completedAt: new Date().toISOString(),
    snapshotDir: null,
    sourceCount: plan.sources.length,
    sources: plan.sources.map((source) => sourceReport(source, outcomes.get(source.name), baselines.get(source.name))),
    formatVersion: RUN_FORMAT,
  };
  // A run in which every source failed has nothing new, and must not push a good snapshot out.
  if (options.dryRun || !report.sources.some(({ status }) => status === 'done')) return report;

  const isFirst = !lastRunIn(plan.outputDir);
  const written = { ...report, snapshotDir: folder.snapshotName(started) };
  const notices = await draftSnapshot(folder.draft, plan, jobs, outcomes, baselines);
  for (const [name, { corpus }] of outcomes)
    if (corpus) notices.push(...excludeInSource(plan.outputDir, name, corpus.untracked ? 'pages' : 'nothing'));
  for (const notice of [...notices, ...folder.publish(written, baselines)]) options.onWarning?.(notice);
  for (const { name, store } of jobs) {
    const corpus = outcomes.get(name)?.corpus;
    if (corpus) await store.publish(corpus);
  }
  if (options.keep) folder.prune(options.keep, written.snapshotDir);
  const ofProject = [...refreshAgentsBlocks(plan.outputDir), ...(isFirst ? refreshIgnores(plan.outputDir) : [])];
  for (const notice of ofProject) options.onWarning?.(notice);
  return written;
}

/** Runs a config: makes a snapshot of its sources and replaces `latest/`. A source that fails is reported, not thrown. */
export async function run(options: RunOptions): Promise<RunReport> {
  const { keep } = options;
  if (typeof options.config !== 'string') throw new UsageError('config: expected the path of a config file');
  if (keep !== undefined && !(Number.isInteger(keep) && keep > 0)) throw new UsageError('keep: expected 1 or more');
  const plan = planRun(options.config, [options.source ?? []].flat());
  for (const warning of plan.warnings) options.onWarning?.(warning);
  try {
    const folder = new SnapshotPublisher(plan.outputDir);
    return await (options.dryRun
      ? runPlan(plan, folder, options)
      : folder.whileLocked(() => runPlan(plan, folder, options)));
  } catch (error) {
    throw diskError(error, plan.outputDir);
  }
}
