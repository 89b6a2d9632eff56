import { StorageError } from '../../engine/base/errors.ts';
import { CHANGE_KINDS } from '../../engine/corpus/changes.ts';
import { type Corpus, CORPUS_FORMAT } from '../../engine/corpus/corpus.ts';
import type { CorpusStore } from '../../engine/corpus/store.ts';
import { upgradedCorpus } from '../../engine/corpus/upgrade.ts';
import { blobsOf } from '../../engine/model/page.ts';
import { clock } from '../clock.ts';
import { keysOf, read, type Transaction, write } from './database.ts';

/** A transaction costs far more than a page in it. Steps that end during this gap go into the next one together. */
const COMMIT_GAP_MS = 60;

async function nextKey(tx: Transaction, name: 'steps' | 'published', id: string): Promise<[string, number]> {
  const last = await tx.objectStore(name).openKeyCursor(keysOf(id), 'prev');
  return [id, (last?.key[1] ?? 0) + 1];
}

/** Forgets the run in progress, and the blobs that no published run names. */
async function endRun(tx: Transaction, id: string): Promise<void> {
  const [published, blobs] = [tx.objectStore('published'), tx.objectStore('blobs')];
  await Promise.all([tx.objectStore('runs').delete(id), tx.objectStore('steps').delete(keysOf(id))]);
  const named = new Set<string>();
  for (const key of await published.getAllKeys(keysOf(id))) {
    for (const hash of blobsOf(readable((await published.get(key))!).pages)) named.add(hash);
  }
  const stored = await blobs.getAllKeys(keysOf(id));
  await Promise.all(stored.filter(([, hash]) => !named.has(hash)).map((key) => blobs.delete(key)));
}

/** Makes room for one more run. One that changed nothing repeats the run before it, and must not push that out. */
async function prune(tx: Transaction, id: string, keptRuns: number, next: Corpus): Promise<void> {
  const changesPages = ({ changes }: Corpus) => CHANGE_KINDS.some((kind) => changes[kind]?.length);
  let room = keptRuns - Number(changesPages(next));
  for await (const run of tx.objectStore('published').iterate(keysOf(id), 'prev')) {
    if (!changesPages(readable(run.value)) || room-- <= 0) await run.delete();
  }
}

export function readable(corpus: Corpus): Corpus {
  if (corpus.formatVersion <= CORPUS_FORMAT) return upgradedCorpus(corpus);
  throw new StorageError('newer', `${corpus.name} was written by a newer Offprint. Update the extension.`);
}

export function corpusStore(id: string, keptRuns = Infinity): CorpusStore {
  let lastCommit = 0;
  return {
    readCorpus: () =>
      read(['published'], async (tx) => {
        const latest = await tx.objectStore('published').openCursor(keysOf(id), 'prev');
        return latest ? readable(latest.value) : undefined;
      }),

    readRun: () =>
      read(['runs', 'steps'], async (tx) => {
        const run = await tx.objectStore('runs').get(id);
        if (!run) return undefined;
        const log = (await tx.objectStore('steps').getAll(keysOf(id))).flat();
        return { run, entries: [...new Map(log.map((entry) => [entry.key, entry])).values()] };
      }),

    readBlob: (hash) => read(['blobs'], (tx) => tx.objectStore('blobs').get([id, hash])),

    hasBlob: (hash) => read(['blobs'], async (tx) => (await tx.objectStore('blobs').getKey([id, hash])) !== undefined),

    async commit({ run, entries, blobs }) {
      const since = clock.now() - lastCommit;
      if (since >= 0 && since < COMMIT_GAP_MS) await clock.sleep(COMMIT_GAP_MS - since);
      lastCommit = clock.now();
      return write(['runs', 'steps', 'blobs'], async (tx) => {
        const step = await nextKey(tx, 'steps', id);
        await Promise.all([
          tx.objectStore('steps').put(entries, step),
          run && tx.objectStore('runs').put(run, id),
          ...[...blobs].map(([hash, bytes]) => tx.objectStore('blobs').put(bytes, [id, hash])),
        ]);
      });
    },

    discardRun: () => write(['published', 'runs', 'steps', 'blobs'], (tx) => endRun(tx, id)),

    publish: (corpus) =>
      write(['published', 'runs', 'steps', 'blobs'], async (tx) => {
        const key = await nextKey(tx, 'published', id);
        await prune(tx, id, keptRuns, corpus);
        await tx.objectStore('published').put(corpus, key);
        await endRun(tx, id);
      }),
  };
}
