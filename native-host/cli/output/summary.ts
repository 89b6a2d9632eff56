import { count } from '../../../src/engine/base/plural.ts';
import { mayBePage, type Problem } from '../../../src/engine/model/problem.ts';
import { type CrawlSummary, problemLines, verdictOf } from '../../operations/summary.ts';
import { REMEDIES } from './remedies.ts';
import { say } from './terminal.ts';

const LISTED = { error: 25, skipped: 10, kinds: 15 };

function list(problems: Problem[], kind: Problem['kind']): void {
  const lines = problemLines(problems);
  const most = LISTED[kind] + (problems.some(({ like }) => like) ? LISTED.kinds : 0);
  for (const line of lines.slice(0, most)) say(line, kind === 'error' ? 'red' : 'dim');
  const rest = lines.length - most;
  if (rest > 0) say(`and ${rest} more ${kind === 'error' ? 'failed' : 'skipped'}: --json lists them all`, 'dim');
}

export function printSummary(
  summary: CrawlSummary,
  view: { verbose?: boolean; dryRun?: boolean; seconds: number },
  remedies = REMEDIES,
): void {
  const { changes, errors, files } = summary;
  const skipped = summary.skipped.filter(mayBePage);
  if (view.verbose) {
    for (const path of files.written) say(`wrote ${path}`);
    for (const path of files.removed) say(`removed ${path}`);
  }
  list(skipped, 'skipped');
  list(errors, 'error');
  const warned = summary.pages.filter((page) => page.warnings.length);
  for (const page of warned.slice(0, view.verbose ? Infinity : 3))
    say(`warning ${page.path}: ${page.warnings.join(' ')}`, 'yellow');
  if (!view.verbose && warned.length > 3)
    say(`and ${count(warned.length - 3, 'more page')} with warnings: -v lists them all`, 'dim');
  for (const notice of summary.notices) say(notice, 'yellow');
  if (skipped.some((problem) => problem.reason === 'robots')) say(remedies.robots);
  if (errors.some((problem) => problem.reason === 'login')) say(remedies.login);
  if (remedies.unsafe && skipped.some((problem) => problem.reason === 'unsafe')) say(remedies.unsafe, 'dim');
  if (remedies.view && skipped.some((problem) => problem.reason === 'view')) say(remedies.view, 'dim');
  for (const zip of summary.zips) say(`Packed ${zip}`);

  if (changes.reconverted)
    say(
      `Reconverted: a newer Offprint or a changed style sheet has ${count(changes.reconverted.length, 'page')} written differently, though the site has not changed ${changes.reconverted.length === 1 ? 'it' : 'them'}.`,
    );

  const isRefresh = changes.added.length < summary.pageCount || changes.removed.length > 0;
  const parts = [
    `${count(summary.pageCount, 'page')} (about ${count(summary.tokens, 'token')})`,
    ...(isRefresh ? (['added', 'changed', 'removed'] as const).map((kind) => `${changes[kind].length} ${kind}`) : []),
    ...(changes.reconverted ? [`${changes.reconverted.length} reconverted`] : []),
    `${errors.length} failed`,
    `${skipped.length} skipped`,
  ];
  const verdict = verdictOf(summary);
  say(
    `${verdict}: ${parts.join(', ')}, in ${view.seconds.toFixed(1)} s${view.dryRun ? '. Nothing was written.' : ''}`,
    verdict === 'Done' ? 'green' : 'yellow',
  );
}
