import fs from 'node:fs';
import pLimit from 'p-limit';
import { messageOf, UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { isLocal, sourceFor } from '../../src/engine/sources/index.ts';
import { repositoryOf } from '../bridge/repository.ts';
import { CorpusCatalog, pathBelow, shownPath } from '../corpora/catalog.ts';
import { corporaToUpdate, isSnapshotSource } from '../corpora/find.ts';
import { isLeftBehind } from '../corpora/left-behind.ts';
import { listingIn } from '../corpora/listing.ts';
import { settingsIn } from '../folder/store.ts';
import { runPlan } from './crawl.ts';
import type { CrawlPlan, UpdateOptions } from './plan.ts';
import { planUpdate } from './plan-update.ts';
import type { CrawlSummary } from './summary.ts';

const HOSTS_AT_ONCE = 4;

/** What became of one corpus. It has one of `summary`, `error` and `skipped`. */
export interface CorpusResult {
  output: string;
  summary?: CrawlSummary;
  error?: string;
  skipped?: string;
}

export interface UpdateAllOptions extends Omit<UpdateOptions, 'output' | 'url' | 'limit'> {
  /** The folders to look under. The default is the working directory. */
  dirs?: string[];
}

export type OnResult = (result: CorpusResult, more: { plan?: CrawlPlan; error?: unknown; seconds: number }) => void;

function checkOptions({ headers = {}, githubToken, zip, url, limit }: UpdateOptions): void {
  if (Object.keys(headers).length || githubToken)
    throw new UsageError(
      'A header or a token would go to the hosts of all these corpora. Name the one corpus that needs it.',
    );
  if (url || limit || typeof zip === 'string')
    throw new UsageError("A new address, or a zip's name, is for one corpus. Name it.");
}

/** Such as a source that was copied out of spec-snapshot-scraper's output. */
const isForeign = (dir: string): boolean => {
  const listing = tryOr(() => listingIn(dir), undefined);
  return !!listing && listing.formatVersion === undefined;
};

function whySkipped(dir: string, roots: string[], offline = false): string | undefined {
  const repository = fs.existsSync(dir) && repositoryOf(dir);
  // Such a repository is somebody else's, as a submodule or a clone that is only looked at.
  if (
    repository &&
    !roots.some((root) => pathBelow(repository, root) !== undefined && pathBelow(root, dir) !== undefined)
  )
    return `It lies in another repository. To refresh it, run: offprint update ${repository}`;
  if (isSnapshotSource(dir)) return "It is a config's source. Refresh it with offprint run.";
  if (isForeign(dir)) return 'Its _manifest.json was not written by Offprint.';
  if (!roots.includes(dir) && isLeftBehind(dir))
    return `It was removed from the project, or is another branch's. To delete its pages, run: offprint remove ${shownPath(dir)}`;
  const settings = offline ? settingsIn(dir) : undefined;
  return offline && !isLocal(settings?.source) && !settings?.dependency?.reference
    ? 'Updating it needs the network.'
    : undefined;
}

/** Refreshes every corpus under some folders, those of one host in turn. One that fails is reported, and the rest go on. */
export async function updateUnder(
  { dirs = [], ...options }: UpdateAllOptions,
  labels?: Record<string, string>,
  onResult?: OnResult,
) {
  checkOptions(options);
  const missing = dirs.filter((dir) => !fs.existsSync(dir));
  const roots =
    missing.length && missing.length === dirs.length ? [] : new CorpusCatalog(dirs.filter(fs.existsSync)).roots;
  const outputs = [...new Set(roots.flatMap(corporaToUpdate)), ...missing];

  async function refresh(output: string): Promise<CorpusResult> {
    const started = performance.now();
    const report = (result: CorpusResult, more = {}) => (
      onResult?.(result, { ...more, seconds: (performance.now() - started) / 1000 }),
      result
    );
    try {
      const skipped = whySkipped(output, roots, options.offline);
      if (skipped) return report({ output, skipped });
      const plan = await planUpdate({ ...options, output }, labels);
      return report({ output, summary: await runPlan(plan) }, { plan });
    } catch (error) {
      options.signal?.throwIfAborted();
      return report({ output, error: messageOf(error) }, { error });
    }
  }

  const hostOf = (dir: string) => tryOr(() => new URL(sourceFor(settingsIn(dir)!.source).address).host, '');
  const [turns, atOnce] = [new Map<string, ReturnType<typeof pLimit>>(), pLimit(HOSTS_AT_ONCE)];
  const settled = await Promise.allSettled(
    outputs.map((output) => {
      const host = hostOf(output);
      if (!turns.has(host)) turns.set(host, pLimit(1));
      return turns.get(host)!(() => atOnce(refresh, output));
    }),
  );
  // After a stop, each crawl has let go of its folder by now.
  return settled.map((one) => {
    if (one.status === 'rejected') throw one.reason;
    return one.value;
  });
}

/** Refreshes every corpus under `dirs`. One that fails has an `error`, and the rest go on. */
export const updateAll = (options: UpdateAllOptions = {}): Promise<CorpusResult[]> => updateUnder(options);
