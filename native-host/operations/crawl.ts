import { resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { secretsWarning } from '../../src/engine/corpus/secrets.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { checkSelector } from '../../src/engine/html/tree/select.ts';
import {
  DEFAULT_SOURCE,
  isSameCorpus,
  sourceAt,
  sourceFor,
  type SourceName,
  sourceTypeNamed,
} from '../../src/engine/sources/index.ts';
import { type CrawlSettings, type CrawlSettingsInput, parseSettings } from '../../src/engine/sources/settings.ts';
import { corpusName } from '../../src/engine/url/corpus-name.ts';
import { loginWarning } from '../bridge/repository.ts';
import { withCorpusFolder } from '../folder/corpus-folder.ts';
import { withScratchStore } from '../folder/scratch-store.ts';
import { manifestIn, storeIn } from '../folder/store.ts';
import { checkedHeaders, environmentToken } from '../loaders/headers.ts';
import { loaderSetting, type RenderMode } from '../loaders/render-mode.ts';
import { folderLoaders } from '../local/loaders.ts';
import { defaultOutputOf, folderOfCorpus, locate, nameInCorpus, rememberFolder, wayTo } from '../local/location.ts';
import { lastRunIn } from '../snapshots/layout.ts';
import { type EngineOptions, runEngine } from './run-engine.ts';
import { type CrawlSummary, summaryOf } from './summary.ts';

/** What may change from one run of a corpus to the next. */
export interface UpdateOptions extends EngineOptions {
  /** The corpus folder. */
  output?: string;
  /** The start page is depth 1; 0 is unlimited. The default is 50. */
  depth?: number;
  maxPages?: number;
  /** Requests at once. The default is 10. */
  concurrency?: number;
  /** Milliseconds that each slot rests after a response. The default is 100. */
  delay?: number;
  /** Seconds for one request. The default is 30. */
  timeout?: number;
  /** Regular expressions, tested on the absolute URL of each link. */
  include?: string[];
  exclude?: string[];
  /** Kinds of address, as a summary names them, to store although they were taken for views, or to leave out. */
  take?: string[];
  drop?: string[];
  /** Also mirrors the section's other releases and languages. */
  allVersions?: boolean;
  /** Also converts the PDFs that pages link to. */
  pdfs?: boolean;
  selector?: string;
  userAgent?: string;
  ignoreRobots?: boolean;
  includeLinks?: boolean;
  frontmatter?: 'lean' | 'full' | 'none';
  render?: RenderMode | boolean;
  /** Stores images beside the pages. */
  images?: boolean;
  /** Fetches everything and writes nothing. */
  dryRun?: boolean;
  /** Also packs the corpus: into this file, or with `true` beside the folder. */
  zip?: boolean | string;
}

export interface CrawlOptions extends UpdateOptions {
  /** The page to start from, or whatever else `source` takes: for a `url-list` the text of the list, and for a `folder` a path. */
  url: string;
  /** The type of source. The default is to recognise it by `url`, but only `folder` lets that be a path. */
  source?: SourceName;
  /** The URL prefix to stay under. The default is the section of the page that `url` leads to. */
  limit?: string;
  /** The public address of a folder. */
  baseUrl?: string;
  /** Replaces the pages that mdscrape wrote in the folder. */
  takeOver?: boolean;
}

/** A crawl whose options have been checked. */
export interface CrawlPlan {
  settings: CrawlSettings;
  output: string;
  options: UpdateOptions & { takeOver?: boolean };
  /** The real path of the folder that it reads, if its source is one. */
  root?: string;
}

type Labels = Record<string, string>;

const OPTION_NAMES: Labels = { maxDepth: 'depth', delayMs: 'delay', timeoutMs: 'timeout' };

function planOf(base: CrawlSettingsInput, options: CrawlPlan['options'], labels: Labels): CrawlPlan {
  const choices = (['take', 'drop'] as const).flatMap((choice) => options[choice]?.map((kind) => [kind, choice]) ?? []);
  // Most options are settings under the same name, and the schema drops the rest.
  const given = {
    ...options,
    source: undefined,
    layout: undefined,
    pages: undefined,
    kinds: choices.length ? { ...base.kinds, ...Object.fromEntries(choices) } : undefined,
    maxDepth: options.depth,
    delayMs: options.delay,
    timeoutMs: options.timeout === undefined ? undefined : Math.ceil(options.timeout * 1000),
    loader: options.render === undefined ? undefined : loaderSetting(options.render),
  };
  const settings = parseSettings(
    { ...base, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) },
    labels,
  );
  if (settings.selector) checkSelector(settings.selector);
  const source = sourceFor(settings.source);
  const output = resolve(options.output ?? corpusName(source.address));
  const headers = checkedHeaders(options.headers, settings.userAgent);
  // An agent or a cloned manifest may have named the host, so only the usual one gets the environment's token.
  const githubToken =
    options.githubToken ?? (source.token?.isUsualHost ? environmentToken(source, headers) : undefined);
  return { settings, output, options: { ...options, headers, githubToken } };
}

function planFolder({ url, baseUrl, ...options }: CrawlOptions, labels: Labels): CrawlPlan {
  if (options.limit) throw new UsageError(`${labels['limit'] ?? 'limit'}: a folder has none. Name a folder inside it.`);
  const { root, ...named } = locate(url);
  const output = resolve(options.output ?? defaultOutputOf(named));
  const name = nameInCorpus(named, root, output);
  const source = { type: 'folder' as const, ...named, name, path: wayTo(root, output), baseUrl };
  return { ...planOf({ source, delayMs: 0 }, { ...options, output }, labels), root };
}

/** `labels` names each setting as the caller's user knows it. */
export function planCrawl(options: CrawlOptions, labels = OPTION_NAMES): CrawlPlan {
  const { url, limit } = options;
  if (options.source === 'folder') return planFolder(options, labels);
  if (options.baseUrl) throw new UsageError(`${labels['baseUrl'] ?? 'baseUrl'}: only a folder or a file takes one.`);
  const planAs = (type?: string) => planOf({ source: sourceAt(url, { type, limit }) }, options, labels);
  const plan = planAs(options.source);
  const stored = manifestIn(plan.output);
  if (!stored || stored.settings.source.type === 'folder') return plan;
  const { source } = stored.settings;
  const asked = plan.settings.source;
  if (sourceTypeNamed(source.type).recognisesPage && isSameCorpus(asked, source, stored.scope))
    return planOf({ source }, options, labels);
  // A corpus keeps its type, also where its address is now recognised as another.
  const mayBeStoredType = asked.type !== DEFAULT_SOURCE || (!limit && sourceTypeNamed(source.type).recognisesPage);
  return !options.source && mayBeStoredType ? planAs(source.type) : plan;
}

export async function planUpdate(options: UpdateOptions, labels = OPTION_NAMES): Promise<CrawlPlan> {
  const output = resolve(options.output ?? '.');
  const stored = manifestIn(output)?.settings ?? (await storeIn(output).readRun())?.run.settings;
  if (!stored && lastRunIn(output))
    throw new UsageError(`${output} is a config's output. Refresh it with offprint run --config FILE.`);
  if (!stored)
    throw new UsageError(
      `${output} holds no corpus: it has no _manifest.json. Name a folder that Offprint has crawled into.`,
    );
  // Only the extension can fetch from a tab.
  const plan = planOf(
    { ...stored, loader: stored.loader === 'tab' ? 'auto' : stored.loader },
    { ...options, output },
    labels,
  );
  return stored.source.type === 'folder' ? { ...plan, root: folderOfCorpus(stored.source, output) } : plan;
}

export async function runPlan({ settings, output, options, root }: CrawlPlan): Promise<CrawlSummary> {
  const { source } = settings;
  if (root && options.browser) throw new UsageError('A folder is read from disk, not through the browser.');
  const fromDisk = source.type === 'folder' ? folderLoaders(source, root!, output) : undefined;
  const crawlInto = (store: CorpusStore) => runEngine(settings, store, options, fromDisk);
  if (options.dryRun) return summaryOf(output, await withScratchStore(storeIn(output), crawlInto));
  const { address, nameOf } = sourceFor(source);
  const warn = (message?: string) => message && options.onEvent?.({ type: 'notice', message });
  if (options.browser) warn(loginWarning(output));
  const onPlaced = (corpus: Corpus) => warn(secretsWarning(corpus));
  return withCorpusFolder(
    output,
    { address, source, takeOver: options.takeOver, onPlaced },
    async ({ store, write }) => {
      const made = await crawlInto(store);
      if (root) rememberFolder(output, root);
      const { corpus, report } = await write({
        ...made,
        name: manifestIn(output)?.name ?? (root ? nameOf!(address) : corpusName(address)),
      });
      const file = typeof options.zip === 'string' ? options.zip : undefined;
      const zips = options.zip ? await (await import('../folder/zip-file.ts')).writeZip(output, corpus, file) : [];
      return summaryOf(output, corpus, report, zips);
    },
  );
}

/** Mirrors a docs section into a folder. Into an existing corpus it is a refresh, and after a stop it resumes. */
export const crawl = async (options: CrawlOptions): Promise<CrawlSummary> => runPlan(planCrawl(options));

/** Refreshes the corpus in `output` with the settings that it was crawled with. */
export const update = async (options: UpdateOptions = {}): Promise<CrawlSummary> => runPlan(await planUpdate(options));
