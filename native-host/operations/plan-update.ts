import { resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import {
  DEFAULT_SOURCE,
  isLocal,
  isSameCorpus,
  LIST_SOURCE,
  sourceAt,
  sourceFor,
  sourceSchema,
  type SourceSettings,
  sourceTypeNamed,
  splitMayBeOther,
} from '../../src/engine/sources/index.ts';
import { asScope, folderSegments, scopeChoices } from '../../src/engine/url/scope.ts';
import { startKeysIn, withStartKeys } from '../../src/engine/url/start-keys.ts';
import { webUrlError } from '../../src/engine/url/web-url.ts';
import { manifestIn, sourceRecordIn, storeIn } from '../folder/store.ts';
import { folderOfCorpus, locate, wayTo } from '../local/location.ts';
import { lastRunIn } from '../snapshots/layout.ts';
import { vetStored } from '../trust/stored-source.ts';
import { type CrawlPlan, type Labels, OPTION_NAMES, planOf, type UpdateOptions } from './plan.ts';

/** The section at the new address that stands where the stored one did. Undefined leaves that to the start page. */
function sectionLike({ scope, settings: { source } }: Corpus, url: string): string | undefined {
  if (source.type !== DEFAULT_SOURCE) return undefined;
  const below = source.url.startsWith(scope) ? source.url.slice(scope.length) : '';
  if (below && url.endsWith(below)) return url.slice(0, -below.length);
  if (!source.limit) return undefined;
  const isAsDeep = (choice: string) => folderSegments(choice).length === folderSegments(scope).length;
  return url.endsWith('/') && !below ? asScope(url) : scopeChoices(url).find(isAsDeep);
}

function sourceMovedTo(stored: Corpus, url: string, limit: string | undefined): SourceSettings {
  const { source } = stored.settings;
  const asked = sourceAt(url, {
    type: source.type === DEFAULT_SOURCE ? undefined : source.type,
    limit: limit ?? sectionLike(stored, url),
  });
  const { keptOnMove = [] } = sourceTypeNamed(source.type);
  const kept = Object.fromEntries(Object.entries(source).filter(([key]) => keptOnMove.includes(key)));
  return splitMayBeOther(sourceSchema.parse({ ...asked, ...kept })).source;
}

function planMove(
  stored: Corpus,
  { url, limit, ...options }: UpdateOptions & { output: string; url: string },
  labels: Labels,
): CrawlPlan {
  // The user's address replaces the one that a dependency led to.
  const { dependency, pages, ...settings } = stored.settings;
  if (settings.source.type === LIST_SOURCE)
    throw new UsageError('A list of URLs has no one address to move. Crawl the new list into its folder.');
  if (isLocal(settings.source) && !dependency) {
    const { root, file } = locate(url);
    const source = { ...settings.source, file, path: wayTo(root, options.output) };
    if (!file !== !settings.source.file)
      throw new UsageError(`${options.output} mirrors a ${file ? 'folder' : 'file'}, and ${url} is none.`);
    return { ...planOf({ ...settings, source }, options, labels), root, moves: file !== settings.source.file };
  }
  const error = webUrlError(url);
  if (error) throw new UsageError(error);
  const from = dependency
    ? { ...stored, settings: { ...settings, source: { type: DEFAULT_SOURCE, url } as const } }
    : stored;
  const source = sourceMovedTo(from, url, limit);
  const isOwnAddress =
    !dependency && (isSameCorpus(source, settings.source, stored.scope) || url === sourceFor(settings.source).address);
  return isOwnAddress && !limit
    ? planOf({ ...stored.settings, source: withStartKeys(stored.settings.source, startKeysIn(url)) }, options, labels)
    : { ...planOf({ ...settings, source }, options, labels), moves: true };
}

export async function planUpdate(given: UpdateOptions, labels = OPTION_NAMES): Promise<CrawlPlan> {
  const output = resolve(given.output ?? '.');
  const { url, ...options } = { ...given, output };
  const corpus = manifestIn(output);
  const stored = sourceRecordIn(output) ?? corpus?.settings ?? (await storeIn(output).readRun())?.run.settings;
  if (stored ? stored.layout === 'snapshot' && !options.dryRun : lastRunIn(output))
    throw new UsageError(`${output} belongs to a config's output. Refresh it with offprint run --config FILE.`);
  if (!stored || (url && !corpus))
    throw new UsageError(
      `${output} holds no corpus: it has no _manifest.json. Name a folder that Offprint has crawled into.`,
    );
  if (options.offline && !isLocal(stored.source) && !stored.dependency?.reference)
    throw new UsageError(`${output} is not mirrored from disk, so it cannot be refreshed offline.`);
  // Only the extension can fetch from a tab.
  const settings = { ...stored, loader: stored.loader === 'tab' ? 'auto' : stored.loader } as const;
  if (url) return planMove({ ...corpus!, settings }, { ...options, url }, labels);
  if (stored.dependency)
    return (await import('./plan-dependency-update.ts')).planDependencyUpdate(settings, options, labels);
  if (isLocal(stored.source))
    return { ...planOf(settings, options, labels), root: folderOfCorpus(stored.source, output) };
  const vetted = await vetStored({ settings, scope: corpus?.scope }, options);
  const plan = planOf(vetted.settings, { ...options, guard: options.guard ?? vetted.guard }, labels);
  return { ...plan, allowance: vetted.allowance };
}
