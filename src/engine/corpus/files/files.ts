import { toBytes, toText } from '../../base/bytes.ts';
import { sha256 } from '../../base/hash.ts';
import { assetsOf, type CorpusPage, type ReadBlob } from '../../model/page.ts';
import { isLocalAddress, withLocalPaths } from '../../url/local-address.ts';
import type { Corpus } from '../corpus.ts';
import { pageFrontmatter } from './frontmatter.ts';
import { IGNORE_CHANGES } from './ignore-changes.ts';
import { INDEX, indexFile } from './index-file.ts';
import { linkTargets } from './link-targets.ts';
import { linkedPlaces, withAnchors } from './linked-places.ts';
import { linkLocaliser } from './local-links.ts';
import { accountFiles, type FileHashes } from './manifest.ts';
import { unformattedHash } from './unformatted.ts';
import { untrackedFiles } from './untracked.ts';

export interface CorpusFile {
  path: string;
  bytes: Uint8Array;
  /** Its SHA-256, where that is at hand. */
  hash?: string;
}

const READ_AHEAD = 16;

/** Makes a function that gives a page's file, or undefined when the store does not hold its Markdown. */
export function pageRenderer(corpus: Corpus, readBlob: ReadBlob): (page: CorpusPage) => Promise<string | undefined> {
  const targets = linkTargets(corpus);
  const localise = linkLocaliser(corpus, targets);
  const anchors = linkedPlaces(corpus, targets);
  return async (page) => {
    const markdown = await readBlob(page.contentSha256);
    const body = markdown && localise(withAnchors(toText(markdown), anchors.get(page.key)), page);
    const file = body === undefined ? undefined : pageFrontmatter(page, corpus) + body;
    return file && isLocalAddress(corpus.scope) ? withLocalPaths(file) : file;
  };
}

async function* pageFiles(corpus: Corpus, readBlob: ReadBlob): AsyncGenerator<Required<CorpusFile>> {
  const render = pageRenderer(corpus, readBlob);
  const pageFile = async (page: CorpusPage) => {
    const text = await render(page);
    if (text === undefined) return [];
    const bytes = toBytes(text);
    return [{ path: page.outputPath, bytes, hash: await sha256(bytes) }];
  };
  for (let at = 0; at < corpus.pages.length; at += READ_AHEAD) {
    yield* (await Promise.all(corpus.pages.slice(at, at + READ_AHEAD).map(pageFile))).flat();
  }
}

/**
 * Every file of the corpus, its ignore files first and the manifest last. A page that failed in a fresh clone has no blob; it is left
 * out, and its file stays as it is. `previous` spares hashing the files that it has too.
 */
export async function* corpusFiles(corpus: Corpus, readBlob: ReadBlob, previous?: Corpus): AsyncGenerator<CorpusFile> {
  const isSnapshot = corpus.settings.layout === 'snapshot';
  yield* corpus.untracked || isSnapshot ? untrackedFiles(corpus) : [IGNORE_CHANGES];
  const known = new Map(previous?.pages.map((page) => [page.fileSha256, page.unformattedSha256]));
  const fileHashes = new Map<string, FileHashes>();
  for await (const file of pageFiles(corpus, readBlob)) {
    const unformattedSha256 = isSnapshot
      ? undefined
      : (known.get(file.hash) ?? (await unformattedHash(toText(file.bytes))));
    fileHashes.set(file.path, { fileSha256: file.hash, unformattedSha256 });
    yield file;
  }
  for (const [path, id] of new Map(assetsOf(corpus.pages).map((asset) => [asset.outputPath, asset.sha256]))) {
    const bytes = await readBlob(id);
    if (bytes) yield { path, bytes };
  }
  if (!isSnapshot) yield { path: INDEX, bytes: toBytes(indexFile(corpus)) };
  yield* accountFiles(corpus, fileHashes);
}
