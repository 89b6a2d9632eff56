import { dirname, join } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { readManifest } from '../../src/engine/corpus/files/read-manifest.ts';
import { labelIn } from '../../src/engine/corpus/label.ts';
import { committedText, deletedSinceCommit, repositoryOf } from '../bridge/repository.ts';
import { previousManifest } from '../changes/previous-run.ts';
import { type CorpusChanges, type RemovedCorpus, summaryText } from '../changes/summary-text.ts';
import { CorpusCatalog, pathBelow } from '../corpora/catalog.ts';
import { isSnapshotSource } from '../corpora/find.ts';
import type { CorpusReader } from '../corpora/reader.ts';
import { storeIn } from '../folder/store.ts';
import { diff } from './diff.ts';

export interface DiffSummaryOptions {
  /** The folder to look under. The default is the working directory. */
  dir?: string;
}

const versionOf = (corpus: Corpus): string | undefined =>
  corpus.settings.dependency?.version ?? labelIn(corpus).version;

const corpusOf = (manifest: string | undefined): Corpus | undefined =>
  tryOr(() => readManifest(manifest!, MANIFEST), undefined);

async function changesOf(reader: CorpusReader, path: string): Promise<(CorpusChanges & { isCommitted: boolean })[]> {
  const { dir } = reader;
  const corpus = reader.account();
  // A pull request has no page of an untracked corpus, and must not name one.
  if (!corpus || corpus.untracked) return [];
  const isCommitted = corpusOf(committedText(dir, MANIFEST))?.completedAt === corpus.completedAt;
  // What came with a clone is no news.
  const hasRunHere = isSnapshotSource(dir) || storeIn(dir).readCache()?.stated?.completedAt === corpus.completedAt;
  if (isCommitted && !hasRunHere) return [];
  const changes = (await diff({ dir, text: false })).sources[0]!;
  const before = corpusOf(previousManifest(dir, corpus.runStartedAt));
  const { dependency } = corpus.settings;
  const versions = { from: before && versionOf(before), to: versionOf(corpus) };
  if (!changes.pages.length && (!before || versions.from === versions.to)) return [];
  return [{ path, dependency, versions, changes, isCommitted }];
}

/** The corpora under `root` that the last commit has, and that are gone. Their paths are given from `top`. */
const removedUnder = (root: string, top: string): RemovedCorpus[] =>
  deletedSinceCommit(root, MANIFEST).flatMap((manifest) => {
    const corpus = corpusOf(committedText(root, manifest));
    // A config's old snapshots go without any manual going.
    if (!corpus || corpus.untracked || corpus.settings.layout === 'snapshot') return [];
    const path = pathBelow(top, dirname(join(root, manifest))) || '.';
    const versions = { from: versionOf(corpus), to: undefined };
    return { path, dependency: corpus.settings.dependency, versions, pageCount: corpus.pages.length };
  });

/** What the last update changed in the corpora under a folder, as Markdown for a pull request. */
export async function diffSummary({ dir = '.' }: DiffSummaryOptions = {}): Promise<string> {
  const catalog = new CorpusCatalog([dir]);
  const root = catalog.roots[0]!;
  const repository = repositoryOf(root);
  const found = [];
  const unreadable: string[] = [];
  for (const reader of catalog.corpora().filter((one) => repositoryOf(one.dir) === repository)) {
    const path = pathBelow(repository ?? root, reader.dir) || '.';
    try {
      found.push(...(await changesOf(reader, path)));
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      unreadable.push(path);
    }
  }
  // After an update of one corpus, the others' last updates belong to earlier pull requests.
  const uncommitted = [...found.filter(({ isCommitted }) => !isCommitted), ...removedUnder(root, repository ?? root)];
  return summaryText(uncommitted.length ? uncommitted : found, unreadable);
}
