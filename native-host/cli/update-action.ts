import { UsageError } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import { repositoryOf } from '../bridge/repository.ts';
import { shownPath } from '../corpora/catalog.ts';
import { corporaToUpdate, holdsSnapshots, isSnapshotSource } from '../corpora/find.ts';
import { folderNamed } from '../corpora/named.ts';
import { membershipOf } from '../corpora/workspace.ts';
import { storeIn } from '../folder/store.ts';
import { planUpdate } from '../operations/plan-update.ts';
import { type OnResult, updateUnder } from '../operations/update-all.ts';
import { type CrawlFlags, FLAG_NAMES, optionsOf } from './crawl-flags.ts';
import { interruptible } from './interrupt.ts';
import { checkStatus } from './output/drift.ts';
import { sayError } from './output/remedies.ts';
import { printSummary } from './output/summary.ts';
import { printJson, say } from './output/terminal.ts';
import { hasFailed, runShown } from './run-shown.ts';

async function updateOne(output: string, flags: CrawlFlags): Promise<void> {
  const summary = await runShown(await planUpdate({ ...optionsOf(flags), output }, FLAG_NAMES), flags);
  if (flags.json) printJson(summary);
  if (flags.check) process.exitCode = checkStatus([summary], process.exitCode === 1);
}

async function updateMany(dirs: string[], flags: CrawlFlags): Promise<void> {
  const failed: string[] = [];
  const show: OnResult = ({ output, summary, skipped }, { plan, error, seconds }) => {
    say(`${shownPath(output)}${skipped ? ` is left as it is. ${skipped}` : ''}`, skipped ? 'dim' : 'bold');
    if (summary) printSummary(summary, { ...flags, seconds });
    if (error) sayError(error);
    if (error || (summary && hasFailed(summary, plan!, flags.strict))) failed.push(shownPath(output));
  };
  say(`Refreshing the corpora under ${dirs.join(', ')}`);
  const results = await interruptible(false, (signal) =>
    updateUnder({ ...optionsOf(flags), dirs, signal }, FLAG_NAMES, show),
  );
  if (flags.json) printJson(results);
  const tried = count(results.filter(({ skipped }) => !skipped).length, 'corpus', 'corpora');
  say(
    failed.length
      ? `Of ${tried}, ${failed.length} failed: ${failed.join(', ')}`
      : `${flags.dryRun ? 'Checked' : 'Refreshed'} ${tried}.`,
    failed.length ? 'red' : 'green',
  );
  const summaries = results.flatMap(({ summary }) => summary ?? []);
  process.exitCode = flags.check ? checkStatus(summaries, failed.length > 0) : Number(failed.length > 0);
}

/** A corpus, a first crawl that was stopped, a config's output, or nothing at all. */
const holdsNoOthers = async (dir: string): Promise<boolean> => {
  const corpora = corporaToUpdate(dir);
  return !corpora.length || corpora.includes(dir) || holdsSnapshots(dir) || !!(await storeIn(dir).readRun());
};

/** A workspace member that has no corpus of its own reads those of the workspace, and so updates them. */
async function defaultFolder(): Promise<string> {
  const root = membershipOf(process.cwd())?.root;
  if (!root || corporaToUpdate('.').length || (await storeIn('.').readRun())) return '.';
  return corporaToUpdate(root).length ? root : '.';
}

export async function updateAction(given: string[], options: CrawlFlags): Promise<void> {
  const flags = { ...options, dryRun: options.dryRun || options.check };
  if (flags.limit && !flags.url) throw new UsageError('--limit goes only with --url.');
  const dirs = given.length ? given.map(folderNamed) : [await defaultFolder()];
  const [only, ...others] = Object.keys(flags.header ?? {}).length && !given.length ? corporaToUpdate(dirs[0]!) : [];
  // Headers are for one corpus, and here there is no other.
  if (only && !others.length && !isSnapshotSource(only) && repositoryOf(only) === repositoryOf('.'))
    return updateOne(only, flags);
  return dirs.length === 1 && (await holdsNoOthers(dirs[0]!)) ? updateOne(dirs[0]!, flags) : updateMany(dirs, flags);
}
