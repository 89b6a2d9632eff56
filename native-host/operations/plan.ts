// Checks a crawl's options, and works out its settings. Nothing is requested or written.
import { resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { checkSelector } from '../../src/engine/html/tree/select.ts';
import {
  DEFAULT_SOURCE,
  isLocal,
  isSameCorpus,
  LOCAL_SOURCE,
  sourceAt,
  sourceFor,
  type SourceName,
  sourceTypeNamed,
} from '../../src/engine/sources/index.ts';
import { type CrawlSettings, type CrawlSettingsInput, parseSettings } from '../../src/engine/sources/settings.ts';
import { asListed } from '../../src/engine/sources/source.ts';
import { corpusName } from '../../src/engine/url/corpus-name.ts';
import type { Allowance } from '../dependencies/guarded-load.ts';
import { manifestIn } from '../folder/store.ts';
import { checkedHeaders, environmentToken } from '../loaders/headers.ts';
import { loaderSetting, type RenderMode } from '../loaders/render-mode.ts';
import { defaultOutputOf, locate, nameInCorpus, wayTo } from '../local/location.ts';
import type { EngineOptions } from './run-engine.ts';

/** What may change from one run of a corpus to the next. */
export interface UpdateOptions extends Omit<EngineOptions, 'token'>, Allowance {
  /** Sent to a github-tree source's API and raw host only, and never stored. */
  githubToken?: string;
  /** The corpus folder. */
  output?: string;
  /** Moves the corpus to this address. Its pages are matched by path. */
  url?: string;
  /** The URL prefix to stay under. The default is the section of the page that `url` leads to. */
  limit?: string;
  /** Uses only what is on disk. */
  offline?: boolean;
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
  /** The public address of a folder. */
  baseUrl?: string;
  /** Replaces the pages that mdscrape wrote in the folder. */
  takeOver?: boolean;
}

/** A crawl whose options have been checked. */
export interface CrawlPlan {
  settings: CrawlSettings;
  output: string;
  options: UpdateOptions & Pick<EngineOptions, 'token'> & { takeOver?: boolean };
  /** The real path of the folder that it reads, if its source is one. */
  root?: string;
  /** The folder holds the corpus of another address, which this one succeeds. */
  moves?: boolean;
  /** What the user allows a dependency's metadata to lead to. */
  allowance?: Required<Allowance>;
  notices?: string[];
  /** Whether the AGENTS.md in a folder above may be kept current. The default is that it may. */
  mayWriteIn?(dir: string): boolean;
}

export type Labels = Record<string, string>;

export const OPTION_NAMES: Labels = { maxDepth: 'depth', delayMs: 'delay', timeoutMs: 'timeout' };

export function planOf(base: CrawlSettingsInput, options: CrawlPlan['options'], labels: Labels): CrawlPlan {
  const choices = (['take', 'drop'] as const).flatMap((choice) => options[choice]?.map((kind) => [kind, choice]) ?? []);
  // Most options are settings under the same name, and the schema drops the rest.
  const given = {
    ...options,
    source: undefined,
    layout: undefined,
    pages: undefined,
    dependency: undefined,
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
  const token =
    options.githubToken ?? (asListed(source).token?.isUsualHost ? environmentToken(source, headers) : undefined);
  return { settings, output, options: { ...options, headers, token } };
}

function planFolder({ url, baseUrl, ...options }: CrawlOptions, labels: Labels): CrawlPlan {
  if (options.limit) throw new UsageError(`${labels['limit'] ?? 'limit'}: a folder has none. Name a folder inside it.`);
  const { root, ...named } = locate(url);
  const output = resolve(options.output ?? defaultOutputOf(named));
  const name = nameInCorpus(named, root, output);
  const source = { type: LOCAL_SOURCE, ...named, name, path: wayTo(root, output), baseUrl } as const;
  return { ...planOf({ source, delayMs: 0 }, { ...options, output }, labels), root };
}

/** `labels` names each setting as the caller's user knows it. */
export function planCrawl(options: CrawlOptions, labels = OPTION_NAMES): CrawlPlan {
  const { url, limit } = options;
  if (options.source === LOCAL_SOURCE) return planFolder(options, labels);
  if (options.baseUrl) throw new UsageError(`${labels['baseUrl'] ?? 'baseUrl'}: only a folder or a file takes one.`);
  const planAs = (type?: string) => planOf({ source: sourceAt(url, { type, limit }) }, options, labels);
  const plan = planAs(options.source);
  const stored = manifestIn(plan.output);
  if (!stored || isLocal(stored.settings.source)) return plan;
  const { source } = stored.settings;
  const asked = plan.settings.source;
  if (sourceTypeNamed(source.type).recognisesPage && isSameCorpus(asked, source, stored.scope))
    return planOf({ source }, options, labels);
  // A corpus keeps its type, also where its address is now recognised as another.
  const mayBeStoredType = asked.type !== DEFAULT_SOURCE || (!limit && sourceTypeNamed(source.type).recognisesPage);
  return !options.source && mayBeStoredType ? planAs(source.type) : plan;
}
