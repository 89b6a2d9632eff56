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
export type { ApiChanges } from './reference/changes.ts';
export { diff, type DiffOptions, type DiffResult } from './operations/diff.ts';
export { diffSummary, type DiffSummaryOptions } from './operations/diff-summary.ts';
export type { CrawledPage, CrawlSummary } from './operations/summary.ts';
export { crawl, update } from './operations/crawl.ts';
export type { CrawlOptions, UpdateOptions } from './operations/plan.ts';
export { type CorpusResult, updateAll, type UpdateAllOptions } from './operations/update-all.ts';
export { add, type AddOptions, dependencies, type DependencyInfo } from './operations/add.ts';
export type { CorpusInfo } from './corpora/describe.ts';
export { list, type ListOptions } from './operations/list.ts';
export { init, type InitOptions, type InitResult } from './operations/init.ts';
export { remove, type RemoveOptions, type RemoveResult } from './operations/remove.ts';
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
export type { Doubts } from '../src/engine/search/doubts.ts';
export { search, type SearchHit, type SearchOptions } from './operations/search.ts';
export { read, type ReadOptions, type ReadResult } from './operations/read.ts';
export type { Provenance } from './corpora/provenance.ts';
export type { Stale } from './corpora/stale.ts';
