import { join } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { isHeldBack } from '../../src/engine/corpus/corpus.ts';
import { sourceFor, type SourceName, sourceTypeNamed } from '../../src/engine/sources/index.ts';
import { DEFAULT_DEPTH, DEFAULT_MAX_PAGES } from '../../src/engine/sources/settings.ts';
import { parseWebUrl } from '../../src/engine/url/web-url.ts';
import { readText } from '../folder/text-file.ts';
import { namesPath } from '../local/location.ts';
import { type CrawlPlan, planCrawl, planUpdate, runPlan, type UpdateOptions } from '../operations/crawl.ts';
import type { CrawlSummary } from '../operations/summary.ts';
import { interruptible } from './interrupt.ts';
import { checkStatus } from './output/drift.ts';
import { showProgress } from './output/progress-display.ts';
import { printSummary } from './output/summary.ts';
import { printJson, say } from './output/terminal.ts';

export interface CrawlFlags extends Omit<UpdateOptions, 'headers' | 'concurrency' | 'includeLinks'> {
  url?: string;
  limit?: string;
  baseUrl?: string;
  source?: SourceName;
  takeOver?: boolean;
  threads?: number;
  links: boolean;
  header?: Record<string, string>;
  check?: boolean;
  strict?: boolean;
  json?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

const FLAG_NAMES = {
  url: 'URL',
  rootUrl: 'URL',
  llmsUrl: 'URL',
  limit: '--limit',
  baseUrl: '--base-url',
  maxDepth: '--depth',
  maxPages: '--max-pages',
  concurrency: '--threads',
  delayMs: '--delay',
  timeoutMs: '--timeout',
  include: '--include',
  exclude: '--exclude',
  selector: '--selector',
  userAgent: '--user-agent',
};

const optionsOf = ({ threads, links, header, ...flags }: CrawlFlags) => ({
  ...flags,
  concurrency: threads,
  includeLinks: links ? undefined : false,
  headers: header,
});

/** A limit that the user chose ends the crawl as asked. One that they did not choose has stopped it early. */
function hasFailed({ complete, errors, skipped }: CrawlSummary, { settings }: CrawlPlan, strict = false): boolean {
  const hit = (reason: string) => skipped.some((problem) => problem.reason === reason);
  if (strict) return !complete || errors.length > 0;
  return (
    isHeldBack(errors) ||
    (hit('page-limit') && settings.maxPages === DEFAULT_MAX_PAGES) ||
    (hit('depth-limit') && settings.maxDepth === DEFAULT_DEPTH)
  );
}

async function run(plan: CrawlPlan, flags: CrawlFlags): Promise<void> {
  const { settings, output, root } = plan;
  const file = 'file' in settings.source ? settings.source.file : undefined;
  say(`Crawling ${root ? join(root, file ?? '') : sourceFor(settings.source).address} into ${output}`);
  if (flags.dryRun && !flags.check) {
    say('Dry run: nothing is written. Settings:');
    const { source, ...rest } = settings;
    for (const [name, value] of Object.entries({ ...source, ...rest }))
      if (value !== undefined) say(`  ${name}: ${JSON.stringify(value)}`);
  }
  const started = performance.now();
  const display = await showProgress(flags);
  const summary = await interruptible(display.isLive, (signal) =>
    runPlan({ ...plan, options: { ...plan.options, signal, onEvent: display.onEvent } }),
  ).finally(display.stop);
  printSummary(summary, { ...flags, seconds: (performance.now() - started) / 1000 });
  if (flags.json) printJson(summary);
  if (hasFailed(summary, plan, flags.strict)) process.exitCode = 1;
  if (flags.check) process.exitCode = checkStatus([summary], process.exitCode === 1);
}

export async function crawlAction(argument: string | undefined, flags: CrawlFlags): Promise<void> {
  // In `offprint --zip URL` the option has swallowed the address.
  const swallowed =
    !argument && !flags.url && typeof flags.zip === 'string' && /^https?:/i.test(flags.zip) ? flags.zip : undefined;
  const url = argument ?? flags.url ?? swallowed;
  if (url === undefined)
    throw new UsageError(
      'Name the URL to crawl, as in: offprint https://docs.example.com/guide/. See offprint --help.',
    );
  const isFile = flags.source && sourceTypeNamed(flags.source).form?.describeList && !parseWebUrl(url);
  const text = isFile ? readText(url, (warning) => say(`warning: ${warning}`, 'yellow')) : url;
  const source = flags.source ?? (namesPath(url) ? 'folder' : undefined);
  return run(
    planCrawl({ ...optionsOf(flags), source, url: text, zip: swallowed ? true : flags.zip }, FLAG_NAMES),
    flags,
  );
}

export async function updateAction(dir: string, given: CrawlFlags): Promise<void> {
  const flags = { ...given, dryRun: given.dryRun || given.check };
  return run(await planUpdate({ ...optionsOf(flags), output: dir }, FLAG_NAMES), flags);
}
