import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import type { IndexHome } from '../../src/engine/search/open-indexes.ts';
import type { SearchIndex } from '../../src/engine/search/search-index.ts';
import { isSnapshotSource } from './find.ts';
import { openDatabase, openIndexFile } from './index-file.ts';
import { type CorpusReader, stampOf } from './reader.ts';

function followFiles(corpus: CorpusReader, index: SearchIndex): Promise<void> {
  const revision = stampOf(join(corpus.dir, MANIFEST));
  // Checking a big manifest takes longer than the search.
  const paths = revision && revision === index.revision ? index.paths : [...corpus.contents().pages.keys()];
  const stamps = new Map(paths.map((path) => [path, stampOf(`${corpus.dir}/${path}`)]));
  return index.update(revision, stamps, async (path) => {
    await nextTurn();
    const page = corpus.contents().pages.get(path);
    return { title: page?.title ?? '', url: page?.sourceUrl ?? '', file: page && corpus.read(path) };
  });
}

export const indexHomeOf = (corpus: CorpusReader, deadline: number): IndexHome & { corpus: CorpusReader } => ({
  corpus,
  key: corpus.dir,
  // A snapshot's layout is another tool's, and has no room for an index.
  openFile: async () => (isSnapshotSource(corpus.dir) ? undefined : openIndexFile(corpus.dir, deadline)),
  openInMemory: async () => openDatabase(),
  update: (index) => followFiles(corpus, index),
});
