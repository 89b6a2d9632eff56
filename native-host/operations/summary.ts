import { count } from '../../src/engine/base/plural.ts';
import { type Changes, type Corpus, isHeldBack } from '../../src/engine/corpus/corpus.ts';
import { labelIn } from '../../src/engine/corpus/label.ts';
import { maskedNotice } from '../../src/engine/corpus/secrets.ts';
import { storedPatterns } from '../../src/engine/corpus/stored-patterns.ts';
import type { WriteReport } from '../../src/engine/folder/writer.ts';
import { groupedByKind, type Problem } from '../../src/engine/model/problem.ts';
import type { Dependency } from '../../src/engine/sources/settings.ts';
import { lacksStartKeys } from '../../src/engine/url/start-keys.ts';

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
  title?: string;
  /** Of the docs themselves, where that is known. */
  version?: string;
  /** The installed package that they are for, and whether they are `exact`ly that version's. */
  dependency?: Dependency;
  /** False when a limit cut the crawl short, or changes were held back. */
  complete: boolean;
  /** Its folder has ignore files that keep its pages out of git. */
  untracked: boolean;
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

function privacyNotices(corpus: Corpus): string[] {
  const { privatePage, untracked, settings, changes, pages } = corpus;
  const [masked, isUnchosen] = [maskedNotice(corpus), privatePage && settings.tracked === undefined];
  return [
    masked && `${masked} --keep-secrets leaves such values as they are.`,
    lacksStartKeys(settings.source) &&
      changes.added.length === pages.length &&
      'The start URL seems to hold a key, which only this machine keeps. If it is public, crawl with --keep-secrets.',
    isUnchosen &&
      untracked &&
      changes.added.length === pages.length &&
      'Untracked: these docs need a login, so their folder keeps them out of git. Pass --tracked if the repository may hold them.',
    isUnchosen &&
      !untracked &&
      `Some pages need a login, such as ${privatePage}, and git may take them. Choose with --untracked or --tracked.`,
  ].filter((notice) => typeof notice === 'string');
}

const kindNotices = ({ pages, scope, settings }: Corpus): string[] =>
  storedPatterns(pages, scope)
    .filter(({ kind }) => !settings.kinds?.[kind])
    .map(
      ({ kind, count: pages }) =>
        `Stored ${count(pages, 'page')} like '${kind}', a kind that hangs off most pages. If they are no pages, drop it (--drop '${kind}').`,
    );

export function summaryOf(output: string, corpus: Corpus, report?: WriteReport, zips: string[] = []): CrawlSummary {
  return {
    output,
    scope: corpus.scope,
    title: labelIn(corpus).title,
    version: labelIn(corpus).version,
    dependency: corpus.settings.dependency,
    complete: corpus.complete,
    untracked: !!corpus.untracked,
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
    notices: [corpus.notices, kindNotices(corpus), report?.notices ?? [], privacyNotices(corpus)].flat(),
    zips,
  };
}

export const verdictOf = ({ complete, errors }: CrawlSummary): string =>
  isHeldBack(errors) ? 'Held back' : !complete ? 'Incomplete' : errors.length ? 'Done with failures' : 'Done';

/** One line for each problem, or for each kind of address. */
export const problemLines = (problems: Problem[]): string[] =>
  groupedByKind(problems).map(([first, ...rest]) =>
    !rest.length && (first!.like === undefined || first!.reason === 'unsafe')
      ? problemLine(first!)
      : `skipped ${count(rest.length + 1, 'URL')} like '${first!.like}': ${first!.message} (${rest.length ? 'such as ' : ''}${first!.url})`,
  );

export function problemLine({ kind, url, message, linkedFrom, kept }: Problem): string {
  const notes = [linkedFrom && `linked from ${linkedFrom}`, kept && 'the earlier version is kept']
    .filter(Boolean)
    .join('; ');
  return `${kind === 'error' ? 'failed' : 'skipped'} ${url}: ${message}${notes && ` (${notes})`}`;
}
