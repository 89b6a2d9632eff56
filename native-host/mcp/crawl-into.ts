import { count } from '../../src/engine/base/plural.ts';
import type { CrawlEvent, Progress } from '../../src/engine/crawl/events.ts';
import { isSameCorpus, LOCAL_SOURCE, sourceFor } from '../../src/engine/sources/index.ts';
import { pathBelow } from '../corpora/catalog.ts';
import { manifestIn } from '../folder/store.ts';
import { rememberedFolder } from '../local/location.ts';
import { runPlan } from '../operations/crawl.ts';
import { type CrawlOptions, type CrawlPlan, planCrawl } from '../operations/plan.ts';
import { planDependency } from '../operations/plan-dependency.ts';
import { planUpdate } from '../operations/plan-update.ts';
import type { EngineOptions } from '../operations/run-engine.ts';
import type { CrawlSummary } from '../operations/summary.ts';
import { checkServed, servedDependency, servedPath } from './check-source.ts';
import type { Running } from './jobs.ts';
import { byBestRoute } from './route.ts';
import type { Served } from './tool.ts';

export interface CrawlRequest extends Partial<
  Pick<
    CrawlOptions,
    | 'url'
    | 'output'
    | 'source'
    | 'limit'
    | 'depth'
    | 'include'
    | 'exclude'
    | 'take'
    | 'drop'
    | 'selector'
    | 'images'
    | 'pdfs'
  >
> {
  dependency?: string;
  offline?: boolean;
  base_url?: string;
  max_pages?: number;
  all_versions?: boolean;
  accept_changes?: boolean;
  render?: boolean;
  browser: boolean;
}

export type CrawlOutcome = CrawlSummary & { usedBrowser: boolean };

const LABELS = { maxDepth: 'depth', maxPages: 'max_pages', baseUrl: 'base_url' };

/** A second crawl of the same address keeps the corpus's settings, such as an exclusion that the user chose. */
async function planOf(
  { url, source, limit, dependency, base_url: baseUrl, max_pages: maxPages, render, ...asked }: CrawlRequest,
  output: string,
  served: Served,
  signal: AbortSignal,
): Promise<CrawlPlan> {
  const guard = served.newGuard();
  const options = {
    ...asked,
    allVersions: asked.all_versions,
    acceptChanges: asked.accept_changes,
    output,
    maxPages,
    render: render === undefined ? undefined : render ? 'force' : 'auto',
  } as const;
  // Finding a dependency's docs takes requests of its own.
  const guarded = { ...options, guard, allowPrivate: !guard, signal };
  if (dependency) return planDependency(servedDependency(served.catalog, dependency), guarded, LABELS);
  if (!url) return planUpdate(manifestIn(output)?.settings.dependency ? guarded : options, LABELS);
  const plan = planCrawl({ ...options, url, source, limit, baseUrl }, LABELS);
  const stored = manifestIn(output);
  const isRefresh =
    stored &&
    !stored.settings.dependency &&
    !baseUrl &&
    isSameCorpus(plan.settings.source, stored.settings.source, stored.scope);
  return isRefresh && plan.root === rememberedFolder(output) ? planUpdate(options, LABELS) : plan;
}

const statusOf = ({ pages, queued, errors, waitingUntil }: Progress): string =>
  `${count(pages, 'page')} done, ${queued} waiting, ${errors} failed.${waitingUntil ? ' The site has asked for a pause.' : ''}`;

export async function crawlInto(dir: string, asked: CrawlRequest, served: Served, job: Running): Promise<CrawlOutcome> {
  const path = asked.url && servedPath(served.catalog, asked.url, asked.source);
  const plan = await planOf(path ? { ...asked, url: path, source: LOCAL_SOURCE } : asked, dir, served, job.signal);
  // A manifest may name any folder.
  if (plan.root) checkServed(served.catalog, plan.root);
  const url = sourceFor(plan.settings.source).address;
  const report = (status: string) => job.report(status);
  const resumed = new Set<string>();
  function onEvent(event: CrawlEvent): void {
    if (event.type === 'progress') report(statusOf(event.progress));
    if (event.type === 'notice' && event.resumes) resumed.add(event.message);
  }
  const mayWriteIn = (folder: string) => served.catalog.roots.some((root) => pathBelow(root, folder) !== undefined);
  function load(route: Partial<EngineOptions>) {
    if (!route.browser) report('Starting.');
    return runPlan({
      ...plan,
      allowance: undefined,
      mayWriteIn,
      options: { ...plan.options, ...route, signal: job.signal, onEvent },
    });
  }
  const { result, notes, usedBrowser } =
    plan.root || plan.settings.dependency
      ? { result: await load({}), notes: [], usedBrowser: false }
      : await byBestRoute(served, { url, browser: asked.browser, report }, load);
  served.catalog.lookAgain();
  return { ...result, notices: [...resumed, ...result.notices, ...notes], usedBrowser };
}
