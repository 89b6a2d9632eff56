import { join } from 'node:path';
import { count } from '../../src/engine/base/plural.ts';
import { isHeldBack } from '../../src/engine/corpus/corpus.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { mayBePage } from '../../src/engine/model/problem.ts';
import { shownPath } from '../corpora/catalog.ts';
import { problemLines, verdictOf } from '../operations/summary.ts';
import type { CrawlOutcome } from './crawl-into.ts';
import { oneLine, type Reply } from './reply.ts';
import { ASK_FOR_BROWSER } from './route.ts';

const LISTED = { errors: 25, others: 10 };

export function crawlReport(summary: CrawlOutcome): Reply {
  const { output, scope, errors, notices, pages, changes } = summary;
  const skipped = summary.skipped.filter(mayBePage);
  const everything = `${shownPath(join(output, MANIFEST))} lists every failed and skipped URL and every warning.`;
  const some = (lines: string[], most: number) =>
    lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
  const warnings = pages.flatMap(({ path, warnings }) => warnings.map((warning) => `warning ${path}: ${warning}`));
  const lines = [
    `Section: ${scope}`,
    ...notices,
    ...some(problemLines(errors), LISTED.errors),
    ...some(problemLines(skipped), LISTED.others),
    ...some(warnings, LISTED.others),
  ];
  const isWalled = !summary.usedBrowser && errors.some(({ reason }) => reason === 'login' || reason === 'forbidden');
  const next = [
    summary.untracked && 'The folder keeps these pages out of git. Only the user can change that.',
    isHeldBack(errors) && 'Try again later. If the user says that the change is real, add accept_changes=true.',
    isWalled && `Some pages may need a login. ${ASK_FOR_BROWSER}`,
    'search_docs searches the corpus, and docs_changes shows what changed.',
    lines.length > 1 && everything,
  ];
  const verdict = verdictOf(summary);
  const totals = Object.entries({ ...changes, failed: errors, skipped }).map(
    ([kind, urls]) => `${urls.length} ${kind}`,
  );
  return {
    head: `${verdict}: ${count(pages.length, 'page')} in ${JSON.stringify(shownPath(output))} (${totals.join(', ')}). ${next.filter(Boolean).join(' ')}`,
    untrusted: { source: scope, text: lines.map(oneLine).join('\n'), rest: () => `${MANIFEST} has the rest.` },
  };
}
