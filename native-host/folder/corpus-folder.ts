import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import { count } from '../../src/engine/base/plural.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { ACCOUNT_FILES, withRunAsStated } from '../../src/engine/corpus/files/manifest.ts';
import { asIfAt } from '../../src/engine/corpus/moved.ts';
import { placePages } from '../../src/engine/corpus/placement.ts';
import { isSameCorpus, sourceFor, type SourceSettings } from '../../src/engine/sources/index.ts';
import { mirrorPath } from '../../src/engine/url/file-path.ts';
import { inScope } from '../../src/engine/url/scope.ts';
import { keepPreviousRun } from '../changes/previous-run.ts';
import { adoptPages } from './adoption.ts';
import { diskError, statOf } from './disk.ts';
import { lock } from './lock.ts';
import { mirroredPages, otherFiles } from './other-files.ts';
import { Ownership } from './ownership.ts';
import { type FolderStore, manifestIn, storeIn } from './store.ts';
import { FolderWriter, type WriteReport } from './writer.ts';

export interface FolderOptions {
  /** The address that the corpus is known by. */
  address: string;
  /** With it, the corpus of the same source is no stranger, whatever its address. */
  source?: SourceSettings;
  /** The folder's corpus is at another address, and this one succeeds it. */
  moves?: boolean;
  /** Replaces the pages that mdscrape wrote here. */
  takeOver?: boolean;
  /** Called when the pages have their paths, and none has been written. */
  onPlaced?(corpus: Corpus): void;
}

export interface CorpusFolder {
  store: FolderStore;
  /** Writes the corpus's files and publishes it. Its blobs must be in the store. Paths are chosen here. */
  write(corpus: Corpus): Promise<{ corpus: Corpus; report: WriteReport }>;
}

function checkUsable(root: string, { address, source: asked, moves, takeOver }: FolderOptions): void {
  const previous = manifestIn(root);
  if (previous) {
    const { source, layout } = previous.settings;
    if (layout === 'snapshot')
      throw new StorageError('foreign', `${root} is a source of a config. Refresh it with: offprint run --config FILE`);
    const stored = sourceFor(source);
    const overlaps = (url: string) => inScope(url, address) || inScope(address, url);
    const isRelated =
      stored.policy.followsLinks && source.type !== 'folder'
        ? [stored.address, previous.scope].some(overlaps)
        : stored.address === address;
    if (moves || isRelated || (asked?.type === 'folder' && isSameCorpus(asked, source, previous.scope))) return;
    throw new StorageError(
      'foreign',
      `${root} holds the corpus of ${previous.scope || 'a list of URLs'}, which this crawl would replace. Choose another folder${previous.scope && ', or move the corpus with: offprint update DIR --url URL'}.`,
    );
  }
  const ownership = new Ownership(root, undefined);
  const mirrored = mirroredPages(root, otherFiles(root, ownership)).filter(
    ({ url }) => new URL(url).hostname === new URL(address).hostname,
  );
  if (mirrored.length && !takeOver) {
    const message = `${root} holds ${count(mirrored.length, 'page')} that mdscrape or another tool wrote, such as ${mirrored[0]!.path}. Pass --take-over to let Offprint replace them, or choose another folder.`;
    throw new StorageError('foreign', message);
  }
  const inTheWay = ACCOUNT_FILES.find((name) => statOf(join(root, name)) && !ownership.owns(name));
  if (inTheWay && !(takeOver && mirrored.length)) {
    throw new StorageError(
      'foreign',
      `${join(root, inTheWay)} was not written by Offprint, and is in the way. Move it or choose another folder.`,
    );
  }
}

async function write(root: string, store: FolderStore, unplaced: Corpus, { takeOver, moves, onPlaced }: FolderOptions) {
  const previous = manifestIn(root);
  const ownership = new Ownership(root, previous);
  const { readBlob } = store;
  const adopted = await adoptPages({ root, corpus: unplaced, previous, ownership, readBlob, takeOver });
  const others = new Set(otherFiles(root, ownership));
  const pages = placePages(unplaced.pages, unplaced, moves && previous ? asIfAt(previous, unplaced.scope) : previous, [
    ...others,
  ]);
  const corpus = withRunAsStated({ ...unplaced, pages }, previous);
  onPlaced?.(corpus);
  keepPreviousRun(root, corpus);
  const report = await new FolderWriter(root, ownership).write(corpus, readBlob);
  report.notices.push(...adopted);
  for (const page of others.size ? corpus.pages.filter(({ outputPath }) => report.written.includes(outputPath)) : []) {
    const wanted = mirrorPath(page.sourceUrl, corpus.scope);
    if (others.has(wanted))
      report.notices.push(`${wanted} is not Offprint's, so that page went to ${page.outputPath}.`);
  }
  await store.publish(corpus);
  return { corpus, report };
}

/** Locks a corpus folder for `work`. A folder that it made for nothing is removed again. */
export async function withCorpusFolder<T>(
  dir: string,
  options: FolderOptions,
  work: (folder: CorpusFolder) => Promise<T>,
): Promise<T> {
  const root = resolve(dir);
  try {
    const store = storeIn(root);
    checkUsable(root, options);
    const madeRoot = fs.mkdirSync(root, { recursive: true });
    const hadState = statOf(store.dir);
    store.create();
    const unlock = await lock(store.dir, root);
    try {
      return await work({ store, write: (corpus) => write(root, store, corpus, options) });
    } finally {
      unlock();
      const isUnused = !hadState && !fs.readdirSync(store.dir).some((name) => /\.json|^lock-/.test(name));
      if (isUnused) fs.rmSync(store.dir, { recursive: true, force: true });
      if (isUnused && madeRoot && !fs.readdirSync(root).length) fs.rmdirSync(root);
    }
  } catch (error) {
    throw diskError(error, root);
  }
}
