import { type Changes, type Corpus, isHeldBack } from '../../src/engine/corpus/corpus.ts';
import { secretsWarning } from '../../src/engine/corpus/secrets.ts';
import type { Problem } from '../../src/engine/model/problem.ts';
import type { WriteReport } from '../folder/writer.ts';

export interface CrawledPage {
  url: string;
  /** Relative to the corpus folder. */
  path: string;
  title: string;
  tokens: number;
  warnings: string[];
}

export interface CrawlSummary {
  /** The corpus folder, as an absolute path. */
  output: string;
  scope: string;
  /** False when a limit cut the crawl short, or changes were held back. */
  complete: boolean;
  pageCount: number;
  tokens: number;
  pages: CrawledPage[];
  errors: Problem[];
  skipped: Problem[];
  changes: Changes;
  /** The page and image files that this run wrote and removed. */
  files: { written: string[]; removed: string[] };
  notices: string[];
  /** The zip files that were written. */
  zips: string[];
}

export function summaryOf(output: string, corpus: Corpus, report?: WriteReport, zips: string[] = []): CrawlSummary {
  return {
    output,
    scope: corpus.scope,
    complete: corpus.complete,
    pageCount: corpus.pages.length,
    tokens: corpus.pages.reduce((sum, page) => sum + page.tokens, 0),
    pages: corpus.pages.map(({ sourceUrl, outputPath, title, tokens, warnings }) => ({
      url: sourceUrl,
      path: outputPath,
      title,
      tokens,
      warnings,
    })),
    errors: corpus.problems.filter((problem) => problem.kind === 'error'),
    skipped: corpus.problems.filter((problem) => problem.kind === 'skipped'),
    changes: corpus.changes,
    files: { written: report?.written ?? [], removed: report?.removed ?? [] },
    notices: [corpus.notices, report?.notices ?? [], secretsWarning(corpus) ?? []].flat(),
    zips,
  };
}

export const verdictOf = ({ complete, errors }: CrawlSummary): string =>
  isHeldBack(errors) ? 'Held back' : !complete ? 'Incomplete' : errors.length ? 'Done with failures' : 'Done';

export function problemLine({ kind, url, message, linkedFrom, kept }: Problem): string {
  const notes = [linkedFrom && `linked from ${linkedFrom}`, kept && 'the earlier version is kept']
    .filter(Boolean)
    .join('; ');
  return `${kind === 'error' ? 'failed' : 'skipped'} ${url}: ${message}${notes && ` (${notes})`}`;
}
