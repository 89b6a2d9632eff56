import { areEqual, joinBytes, toBytes } from '../../base/bytes.ts';
import { sortedBy } from '../../base/order.ts';
import { VERSION } from '../../base/version.ts';
import { type AssetRecord, assetsOf, type CorpusPage } from '../../model/page.ts';
import type { Problem } from '../../model/problem.ts';
import { publicTypeOf } from '../../sources/index.ts';
import type { Corpus } from '../corpus.ts';
import { jsonPieces } from '../json-pieces.ts';

export const MANIFEST = '_manifest.json';
export const ASSET_LIST = '_assets.json';
export const CHANGES = '_changes.json';
export const ACCOUNT_FILES = ['_urls.txt', '_urls.json', CHANGES, MANIFEST];

export const jsonFile = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The keys of a page in the manifest, in the order in which they are written. */
const PAGE_KEYS = `sourceUrl canonicalUrl title fetchedAt contentType status sha256 outputPath repoPath githubRef
  contentSha256 blobSha fileSha256 unformattedSha256 tokens aliases strategy loader warnings order etag lastModified
  firstSeen partOf pageId description anchored assets`;

const ASSET_KEYS = `sourceUrl canonicalUrl title fetchedAt contentType status sha256 byteLength outputPath etag lastModified`;

const inOrder = <Fields extends object>(keys: string, fields: Fields) =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, fields[key as keyof Fields]])) as Fields;

export type FileHashes = Pick<CorpusPage, 'fileSha256' | 'unformattedSha256'>;

const manifestPage = (page: CorpusPage, order: number, hashes: FileHashes | undefined) =>
  inOrder(PAGE_KEYS, { ...page, ...hashes, order, assets: page.assets?.map((asset) => asset.sourceUrl) });

export const statedRunOf = ({ stated, runStartedAt, completedAt, commit }: Corpus): NonNullable<Corpus['stated']> =>
  stated ?? { runStartedAt, completedAt, commit, generator: `offprint ${VERSION}` };

export const sharedSettings = ({ keepSecrets, ...settings }: Corpus['settings']): Corpus['settings'] => settings;

function problemsOf(corpus: Corpus, kind: Problem['kind']) {
  const problems = sortedBy(corpus.problems, (problem) => problem.url).filter((problem) => problem.kind === kind);
  const textKey = kind === 'error' ? 'error' : 'message';
  return problems.map(({ url, message, kind, reason, linkedFrom, depth, ...flags }) => ({
    url,
    [textKey]: message,
    reason,
    linkedFrom,
    depth,
    ...flags,
  }));
}

export const countChanges = ({ changes }: Pick<Corpus, 'changes'>) => ({
  added: changes.added.length,
  changed: changes.changed.length,
  unchanged: changes.unchanged.length,
  removed: changes.removed.length,
  ...(changes.reconverted && { reconverted: changes.reconverted.length }),
});

const listedAssets = ({ pages }: Corpus) =>
  sortedBy(assetsOf(pages), (asset) => asset.sourceUrl).map((asset) => inOrder(ASSET_KEYS, asset));

function manifestFile(corpus: Corpus, hashesOf: (page: CorpusPage) => FileHashes | undefined): Uint8Array {
  const pages = sortedBy([...corpus.pages.entries()], ([, page]) => page.sourceUrl);
  const assets = listedAssets(corpus);
  const { runStartedAt, completedAt, commit, generator } = statedRunOf(corpus);
  const manifest = {
    sourceName: corpus.name,
    sourceType: publicTypeOf(corpus.settings.source),
    runStartedAt,
    completedAt,
    pageCount: pages.length,
    assetCount: assets.length,
    // Each is made as it is written. All at once would take more memory than the corpus does.
    pages: pages.map(([order, page]) => ({ toJSON: () => manifestPage(page, order, hashesOf(page)) })),
    assets,
    errors: problemsOf(corpus, 'error'),
    skipped: problemsOf(corpus, 'skipped'),
    formatVersion: corpus.formatVersion,
    generator,
    complete: corpus.complete,
    notices: corpus.notices,
    scope: corpus.scope,
    commit,
    signedIn: corpus.signedIn,
    privatePage: corpus.privatePage,
    untracked: corpus.untracked,
    title: corpus.title,
    version: corpus.version,
    settings: sharedSettings(corpus.settings),
  };
  return joinBytes([...Array.from(jsonPieces(manifest, 2), toBytes), toBytes('\n')]);
}

const urlEntry = ({ sourceUrl, outputPath, sha256 }: Omit<AssetRecord, 'byteLength'>) => ({
  sourceUrl,
  outputPath,
  sha256,
});

function* listFiles(corpus: Corpus): Generator<[path: string, text: string]> {
  const assets = listedAssets(corpus);
  const urls = [
    ...sortedBy(corpus.pages, (page) => page.sourceUrl).map((page) => ({ type: 'page', ...urlEntry(page) })),
    ...assets.map((asset) => ({ type: 'asset', ...urlEntry(asset), byteLength: asset.byteLength })),
  ];
  if (corpus.settings.layout === 'snapshot') yield [ASSET_LIST, jsonFile(assets)];
  yield ['_urls.txt', urls.map((url) => `${url.sourceUrl}\n`).join('')];
  yield ['_urls.json', jsonFile(urls)];
  yield [CHANGES, jsonFile({ ...corpus.changes, counts: countChanges(corpus) })];
}

/** The four `_` files, the manifest last. `fileHashes` has the hashes of each page's file by its path. */
export function* accountFiles(corpus: Corpus, fileHashes: Map<string, FileHashes>) {
  for (const [path, text] of listFiles(corpus)) yield { path, bytes: toBytes(text) };
  yield { path: MANIFEST, bytes: manifestFile(corpus, (page) => fileHashes.get(page.outputPath)) };
}

/** Where a run would write the same manifest but for its times, the manifest goes on naming the run before it. */
export function withRunAsStated(corpus: Corpus, previous: Corpus | undefined): Corpus {
  const own = { ...corpus, stated: undefined };
  // A config's snapshots are dated by design.
  if (!previous || corpus.settings.layout === 'snapshot' || corpus.pages.length !== previous.pages.length) return own;
  const stated = statedRunOf(previous);
  const manifestOf = (one: Corpus) =>
    manifestFile({ ...one, stated }, () => ({ fileSha256: '', unformattedSha256: '' }));
  // An older manifest gets its title with the next real change.
  const alike = previous.title ? corpus : { ...corpus, title: undefined, version: undefined };
  return areEqual(manifestOf(alike), manifestOf(previous)) ? { ...alike, stated } : own;
}
