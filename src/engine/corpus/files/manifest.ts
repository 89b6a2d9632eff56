import { sortedBy } from '../../base/order.ts';
import { VERSION } from '../../base/version.ts';
import { assetsOf, type CorpusPage } from '../../model/page.ts';
import type { Problem } from '../../model/problem.ts';
import { publicTypeOf } from '../../sources/index.ts';
import type { Corpus } from '../corpus.ts';

export const MANIFEST = '_manifest.json';
export const ASSET_LIST = '_assets.json';
export const ACCOUNT_FILES = ['_urls.txt', '_urls.json', '_changes.json', MANIFEST];

export const jsonFile = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const manifestPage = (page: CorpusPage, order: number, fileSha256: string | undefined) => ({
  sourceUrl: page.sourceUrl,
  canonicalUrl: page.canonicalUrl,
  title: page.title,
  fetchedAt: page.fetchedAt,
  contentType: page.contentType,
  status: page.status,
  sha256: page.sha256,
  outputPath: page.outputPath,
  repoPath: page.repoPath,
  githubRef: page.githubRef,
  contentSha256: page.contentSha256,
  blobSha: page.blobSha,
  fileSha256,
  tokens: page.tokens,
  aliases: page.aliases,
  strategy: page.strategy,
  loader: page.loader,
  warnings: page.warnings,
  order,
  etag: page.etag,
  lastModified: page.lastModified,
  firstSeen: page.firstSeen,
  partOf: page.partOf,
  assets: page.assets?.map((asset) => asset.sourceUrl),
});

function problemsOf(corpus: Corpus, kind: Problem['kind']) {
  const problems = sortedBy(corpus.problems, (problem) => problem.url).filter((problem) => problem.kind === kind);
  const textKey = kind === 'error' ? 'error' : 'message';
  return problems.map(({ url, message, reason, linkedFrom, depth, kept }) => ({
    url,
    [textKey]: message,
    reason,
    linkedFrom,
    depth,
    kept,
  }));
}

export const countChanges = ({ changes }: Pick<Corpus, 'changes'>) => ({
  added: changes.added.length,
  changed: changes.changed.length,
  unchanged: changes.unchanged.length,
  removed: changes.removed.length,
});

/** The four `_` files, the manifest last. `fileHashes` has the hash of each page's file by its path. */
export function accountFiles(corpus: Corpus, fileHashes: Map<string, string>): [path: string, text: string][] {
  const pages = sortedBy(
    corpus.pages.map((page, order) => manifestPage(page, order, fileHashes.get(page.outputPath) ?? page.fileSha256)),
    (page) => page.sourceUrl,
  );
  const assets = sortedBy(assetsOf(corpus.pages), (asset) => asset.sourceUrl);
  const urls = [
    ...pages.map(({ sourceUrl, outputPath, sha256 }) => ({ type: 'page', sourceUrl, outputPath, sha256 })),
    ...assets.map(({ sourceUrl, outputPath, sha256, byteLength }) => ({
      type: 'asset',
      sourceUrl,
      outputPath,
      sha256,
      byteLength,
    })),
  ];
  const manifest = {
    sourceName: corpus.name,
    sourceType: publicTypeOf(corpus.settings.source),
    runStartedAt: corpus.runStartedAt,
    completedAt: corpus.completedAt,
    pageCount: pages.length,
    assetCount: assets.length,
    pages,
    assets,
    errors: problemsOf(corpus, 'error'),
    skipped: problemsOf(corpus, 'skipped'),
    formatVersion: corpus.formatVersion,
    generator: `offprint ${VERSION}`,
    complete: corpus.complete,
    notices: corpus.notices,
    scope: corpus.scope,
    commit: corpus.commit,
    settings: corpus.settings,
  };
  return [
    ...(corpus.settings.layout === 'snapshot' ? [[ASSET_LIST, jsonFile(assets)] as [string, string]] : []),
    ['_urls.txt', urls.map((url) => `${url.sourceUrl}\n`).join('')],
    ['_urls.json', jsonFile(urls)],
    ['_changes.json', jsonFile({ ...corpus.changes, counts: countChanges(corpus) })],
    [MANIFEST, jsonFile(manifest)],
  ];
}
