export type { Changes } from '../src/engine/corpus/corpus.ts';
export type { Problem } from '../src/engine/model/problem.ts';
export type { CrawlEvent, Progress } from '../src/engine/crawl/events.ts';
export {
  ExtractionError,
  FetchError,
  OffprintError,
  StorageError,
  UnsupportedContentError,
  UsageError,
} from '../src/engine/base/errors.ts';
export type { PageDiff, SourceDiff } from './changes/compare.ts';
export { diff, type DiffOptions, type DiffResult } from './operations/diff.ts';
export type { CrawledPage, CrawlSummary } from './operations/summary.ts';
export { crawl, type CrawlOptions, update, type UpdateOptions } from './operations/crawl.ts';
export type { RunReport, SourceReport } from './snapshots/report.ts';
export { run, type RunOptions, type SourceEvent } from './operations/run.ts';
export type { RenderMode } from './loaders/render-mode.ts';
export {
  type HtmlOptions,
  htmlToMarkdown,
  type MarkdownOptions,
  toMarkdown,
  type UrlOptions,
} from './operations/page.ts';
export { search, type SearchHit, type SearchOptions } from './operations/search.ts';
