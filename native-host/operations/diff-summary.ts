import { StorageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { readManifest } from '../../src/engine/corpus/files/read-manifest.ts';
import { labelIn } from '../../src/engine/corpus/label.ts';
import { committedText, repositoryOf } from '../bridge/repository.ts';
import { previousManifest } from '../changes/previous-run.ts';
import { type CorpusChanges, summaryText } from '../changes/summary-text.ts';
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
  const uncommitted = found.filter(({ isCommitted }) => !isCommitted);
  return summaryText(uncommitted.length ? uncommitted : found, unreadable);
}
