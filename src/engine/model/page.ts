import type { LoaderKind, Validators } from '../load/loader.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import type { Strategy } from './converted-page.ts';

export const CORPUS_FORMAT = 1;

/** What was learned from loading one URL. Its Markdown and its links are blobs in the store. */
export interface PageRecord extends Validators {
  /** The URL's identity. */
  key: string;
  /** The address asked for, less tracking and session parameters. */
  sourceUrl: string;
  /** The address after redirects. */
  canonicalUrl: string;
  title: string;
  /** When this content was first seen. */
  fetchedAt: string;
  contentType: string;
  status: number;
  /** Hash of the fetched body. */
  sha256: string;
  /** Hash of title and Markdown before links are made local. Changes are judged by it, and it names the blob. */
  contentSha256: string;
  /** The blob of the page's links. Unknown for a page that was read back from a manifest. */
  linksBlob?: string;
  /** Hash of the text alone, without link targets. */
  textHash?: string;
  /** The response that first brought this content, where a later one differs in markup alone. */
  firstSeen?: Validators & { sha256: string };
  tokens: number;
  strategy: Strategy;
  loader: LoaderKind;
  warnings: string[];
  anchors: Record<string, string>;
  /** Files that this page shows or is a stub for, when they are stored. */
  assets?: AssetRecord[];
  passwordField?: true;
  /** Its `rel=canonical` is another address. That only decides which of two equal pages stands for both. */
  namesOther?: true;
  repoPath?: string;
  githubRef?: string;
  /** git's name for the file's bytes. While it stays the same, the file is not requested again. */
  blobSha?: string;
}

export interface AssetRecord extends Validators {
  sourceUrl: string;
  canonicalUrl: string;
  title: string;
  fetchedAt: string;
  contentType: string;
  status: number;
  /** Hash of the bytes; it names the blob. */
  sha256: string;
  byteLength: number;
  outputPath: string;
}

export interface CorpusPage extends PageRecord {
  outputPath: string;
  /** Other addresses that redirect here or have equal content. */
  aliases: string[];
  /** Hash of the file as it was written. Known only when read from a manifest. */
  fileSha256?: string;
}

export type SkipReason =
  | 'excluded'
  | 'robots'
  | 'unsafe'
  | 'not-a-page'
  | 'redirected-away'
  | 'trap'
  | 'depth-limit'
  | 'page-limit'
  /** The crawl is not finished. */
  | 'pending';

export type ErrorReason =
  | 'not-found'
  | 'soft-404'
  | 'forbidden'
  | 'login'
  | 'http'
  | 'error-page'
  | 'network'
  | 'timeout'
  | 'redirect-loop'
  | 'too-large'
  | 'unconvertible'
  | 'empty';

/** A URL in scope that did not become a page in this run. */
export type Problem = ({ kind: 'skipped'; reason: SkipReason } | { kind: 'error'; reason: ErrorReason }) & {
  url: string;
  message: string;
  linkedFrom?: string;
  depth?: number;
  /** The earlier version of the page is still in the corpus. */
  kept?: true;
};

/** Source URLs, sorted. */
export interface Changes {
  added: string[];
  changed: string[];
  unchanged: string[];
  removed: string[];
}

/** The result of one run. With the blobs that it names, it is all that the corpus's files are made from. */
export interface Corpus {
  formatVersion: typeof CORPUS_FORMAT;
  name: string;
  settings: CrawlSettings;
  /** The URL prefix that file paths are relative to. */
  scope: string;
  runStartedAt: string;
  completedAt: string;
  /** False when a limit cut the run short or it has not ended. Such a run removes nothing. */
  complete: boolean;
  /** What the user should know about the run as a whole: a limit that was hit, why there is only one page. */
  notices: string[];
  /** Changes when the same bytes might convert differently, so that a 304 cannot be trusted. */
  conversion?: string;
  /** The commit that a repository's files come from. */
  commit?: string;
  /** In the site's own order. */
  pages: CorpusPage[];
  problems: Problem[];
  changes: Changes;
}

export const assetsOf = (pages: PageRecord[]): AssetRecord[] => [
  ...new Map(pages.flatMap((page) => page.assets ?? []).map((asset) => [asset.sourceUrl, asset])).values(),
];

/** The PDF that a page is the stub of. */
export const originalOf = (page: PageRecord): AssetRecord | undefined =>
  page.assets?.find((asset) => asset.sourceUrl === page.sourceUrl);

/** The blobs that must stay in the store for as long as these pages do. */
export const blobsOf = (pages: PageRecord[]): Set<string> =>
  new Set(
    pages.flatMap((page) => [
      page.contentSha256,
      ...(page.linksBlob ? [page.linksBlob] : []),
      ...(page.assets ?? []).map((asset) => asset.sha256),
    ]),
  );

export type ReadBlob = (id: string) => Promise<Uint8Array | undefined>;
