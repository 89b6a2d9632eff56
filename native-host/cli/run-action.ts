import { messageOf } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import { isHeldBack } from '../../src/engine/corpus/corpus.ts';
import { run, type SourceEvent } from '../operations/run.ts';
import { type CrawlSummary, problemLine } from '../operations/summary.ts';
import { interruptible } from './interrupt.ts';
import { checkStatus } from './output/drift.ts';
import { remedyFor } from './output/remedies.ts';
import { printSummary } from './output/summary.ts';
import { printJson, say } from './output/terminal.ts';

export interface RunFlags {
  config: string;
  source?: string[];
  keep?: number;
  check?: boolean;
  acceptChanges?: boolean;
  strict?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

const PROGRESS_EVERY_MS = 5000;
const REMEDIES = {
  login: 'To use the login of your browser, give the source "browser": true. For a token, give it "headers".',
  robots: 'If the site is yours to read, "ignoreRobots": true crawls it in spite of robots.txt.',
};

/** Sources run side by side, so each line names its own. */
function narrator({ quiet, verbose, check }: RunFlags): (source: string, event: SourceEvent) => void {
  const times = new Map<string, { started: number; reported: number }>();
  return (source, event) => {
    const now = Date.now();
    if (event.type === 'start') times.set(source, { started: now, reported: now });
    const time = times.get(source)!;
    const tell = (line: string) => say(`${source}: ${line}`);
    if (event.type === 'start' && !quiet) tell('reading');
    if (event.type === 'notice') tell(event.message);
    if (event.type === 'page' && verbose) tell(`page ${event.url}`);
    if (event.type === 'problem' && verbose) tell(problemLine(event.problem));
    if (event.type === 'progress' && !quiet && now - time.reported >= PROGRESS_EVERY_MS) {
      const { pages, queued, errors, waitingUntil } = event.progress;
      const wait = waitingUntil ? `, the site asks to wait ${Math.ceil((waitingUntil - now) / 1000)} s` : '';
      tell(`${pages}/${pages + queued} pages, ${count(errors, 'error')}${wait}`);
      time.reported = now;
    }
    if (event.type === 'done') {
      say(`${source}: finished`, 'bold');
      printSummary(event.summary, { verbose, dryRun: check, seconds: (now - time.started) / 1000 }, REMEDIES);
    }
    if (event.type === 'failed') {
      say(`${source}: failed; its earlier pages, if any, are kept. ${messageOf(event.error)}`, 'red');
      const remedy = remedyFor(event.error, REMEDIES);
      if (remedy) tell(remedy);
    }
  };
}

export async function runAction(flags: RunFlags): Promise<void> {
  const narrate = narrator(flags);
  const summaries: CrawlSummary[] = [];
  const report = await interruptible(false, (signal) =>
    run({
      ...flags,
      dryRun: flags.check,
      signal,
      onWarning: (message) => say(`warning: ${message}`, 'yellow'),
      onEvent(source, event) {
        if (event.type === 'done') summaries.push(event.summary);
        narrate(source, event);
      },
    }),
  );
  printJson(report);
  const hasFailed =
    summaries.some(({ errors }) => isHeldBack(errors)) ||
    report.sources.some(
      ({ status, errorCount, complete }) =>
        status === 'failed' || (flags.strict && (errorCount > 0 || complete === false)),
    );
  process.exitCode = flags.check ? checkStatus(summaries, hasFailed) : Number(hasFailed);
}
