import { UsageError } from '../../engine/base/errors.ts';
import type { Corpus } from '../../engine/corpus/corpus.ts';
import { countChanges } from '../../engine/corpus/files/manifest.ts';
import { readable } from './corpus-store.ts';
import { keysOf, read } from './database.ts';

export interface RunSummary {
  /** Counts the corpus's finished runs from 1. */
  number: number;
  completedAt: string;
  pages: number;
  changes: ReturnType<typeof countChanges>;
}

/** The runs that are kept, newest first. */
export const listRuns = (id: string): Promise<RunSummary[]> =>
  read(['published'], async (tx) => {
    const runs: RunSummary[] = [];
    for await (const { key, value } of tx.objectStore('published').iterate(keysOf(id), 'prev')) {
      const corpus = readable(value);
      runs.push({
        number: key[1],
        completedAt: corpus.completedAt,
        pages: corpus.pages.length,
        changes: countChanges(corpus),
      });
    }
    return runs;
  });

/** A run, and the last one before it that is kept. */
export const readRun = (id: string, number: number): Promise<{ corpus: Corpus; before: Corpus | undefined }> =>
  read(['published'], async (tx) => {
    const published = tx.objectStore('published');
    const corpus = await published.get([id, number]);
    if (!corpus) throw new UsageError('This run is no longer kept.');
    const before = await published.openCursor(IDBKeyRange.bound([id], [id, number], false, true), 'prev');
    return { corpus: readable(corpus), before: before ? readable(before.value) : undefined };
  });
