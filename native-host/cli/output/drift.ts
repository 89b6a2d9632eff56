import { DRIFT_KINDS } from '../../../src/engine/corpus/changes.ts';
import { manifestIn } from '../../folder/store.ts';
import type { CrawlSummary } from '../../operations/summary.ts';
import { say } from './terminal.ts';

const DRIFTED = 3;

/** The manifest and AGENTS.md name the version, so they are out of date even where no page is. */
function upgradeOf({ output, dependency }: CrawlSummary): string[] {
  const stored = dependency && manifestIn(output)?.settings.dependency;
  return stored && stored.version !== dependency.version ? [`upgraded ${dependency.name}`] : [];
}

/** Says how the stored docs stand against their sites, and gives the exit status of `--check`. */
export function checkStatus(summaries: CrawlSummary[], aSourceFailed = false): number {
  const drift = summaries.flatMap((summary) => [
    ...DRIFT_KINDS.flatMap((kind) => summary.changes[kind].map((url) => `${kind} ${url}`)),
    ...upgradeOf(summary),
  ]);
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
