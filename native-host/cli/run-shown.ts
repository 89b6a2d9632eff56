import { join } from 'node:path';
import { isHeldBack } from '../../src/engine/corpus/corpus.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import { DEFAULT_DEPTH, DEFAULT_MAX_PAGES } from '../../src/engine/sources/settings.ts';
import { shareable } from '../../src/engine/url/start-keys.ts';
import { repositoryOf } from '../bridge/repository.ts';
import { runPlan } from '../operations/crawl.ts';
import type { CrawlPlan } from '../operations/plan.ts';
import type { CrawlSummary } from '../operations/summary.ts';
import { isKnownToAgents } from '../project/agents-file.ts';
import type { CrawlFlags } from './crawl-flags.ts';
import { interruptible } from './interrupt.ts';
import { showProgress } from './output/progress-display.ts';
import { printSummary } from './output/summary.ts';
import { say } from './output/terminal.ts';

/** A limit that the user chose ends the crawl as asked. One that they did not choose has stopped it early. */
export function hasFailed(
  { complete, errors, skipped, dependency }: CrawlSummary,
  { settings, options }: CrawlPlan,
  strict = false,
): boolean {
  const hit = (reason: string) => skipped.some((problem) => problem.reason === reason);
  if (strict) return !complete || errors.length > 0;
  return (
    isHeldBack(errors) ||
    (!!dependency?.missing && !options.offline) ||
    (hit('page-limit') && settings.maxPages === DEFAULT_MAX_PAGES) ||
    (hit('depth-limit') && settings.maxDepth === DEFAULT_DEPTH)
  );
}

/** Runs a crawl with its display and its summary, and sets the exit status if it fails. */
export async function runShown(plan: CrawlPlan, flags: CrawlFlags): Promise<CrawlSummary> {
  const { settings, output, root } = plan;
  const file = 'file' in settings.source ? settings.source.file : undefined;
  const crawled = root ? join(root, file ?? '') : shareable(sourceFor(settings.source).address);
  const isUncrawled = plan.keepsManual || settings.dependency?.docs === 'none';
  say(
    isUncrawled
      ? `Writing the docs of ${settings.dependency!.name} into ${output}`
      : `Crawling ${crawled} into ${output}`,
  );
  if (flags.dryRun && !flags.check) {
    say('Dry run: nothing is written. Settings:');
    const { source, ...rest } = settings;
    for (const [name, value] of Object.entries({ ...shareable(source), ...rest }))
      if (value !== undefined) say(`  ${name}: ${JSON.stringify(value)}`);
  }
  const started = performance.now();
  const display = await showProgress(flags);
  const summary = await interruptible(display.isLive, (signal) =>
    runPlan({ ...plan, options: { ...plan.options, signal, onEvent: display.onEvent } }),
  ).finally(display.stop);
  printSummary(summary, { ...flags, seconds: (performance.now() - started) / 1000 });
  if (hasFailed(summary, plan, flags.strict)) process.exitCode = 1;
  return summary;
}

/** After a first crawl into a repository whose agents do not know of it. */
export function hintAtInit(summary: CrawlSummary | undefined, { dryRun }: CrawlFlags): void {
  if (!summary || dryRun || summary.changes.added.length < summary.pageCount || summary.changes.removed.length) return;
  if (repositoryOf(summary.output) && !isKnownToAgents(summary.output))
    say("To tell this project's agents of these docs, run: offprint init");
}
