import { DRIFT_KINDS } from '../../../src/engine/corpus/changes.ts';
import type { CrawlSummary } from '../../operations/summary.ts';
import { say } from './terminal.ts';

const DRIFTED = 3;

/** Says how the stored docs stand against their sites, and gives the exit status of `--check`. */
export function checkStatus(summaries: CrawlSummary[], aSourceFailed = false): number {
  const drift = summaries.flatMap(({ changes }) =>
    DRIFT_KINDS.flatMap((kind) => changes[kind].map((url) => `${kind} ${url}`)),
  );
  for (const line of drift) say(line);
  if (drift.length) {
    say('The docs have drifted.', 'yellow');
    return DRIFTED;
  }
  const isUnsure = aSourceFailed || summaries.some(({ errors }) => errors.some(({ kept }) => kept));
  if (isUnsure) say('No drift was seen, but some stored pages could not be checked.', 'red');
  else say('The docs are up to date.', 'green');
  return isUnsure ? 1 : 0;
}
