// Keeps linked folders in step with their corpora. What is due follows from the records, so a sync that the host
// or the browser did not live to finish is simply done again.
import { packError } from '../../engine/base/errors.ts';
import { serving } from '../../protocol/calls.ts';
import { hasCode } from '../../protocol/errors.ts';
import { SYNC_METHODS } from '../../protocol/methods.ts';
import { toBase64 } from '../loaders/tab/base64.ts';
import { listCorpora } from '../runner/library.ts';
import { corpusStore } from '../store/corpus-store.ts';
import type { CorpusSummary } from '../summary.ts';
import { callHost } from './connection.ts';
import { changeRecord, readRecord, type Target } from './records.ts';

/** The crawl of each corpus that was last tried. A sync that failed waits for a new crawl, a new host or the user. */
const tried = new Map<string, string>();

async function send({ id, name }: CorpusSummary, folderId: string): Promise<Target> {
  const store = corpusStore(id);
  const corpus = (await store.readCorpus())!;
  const serve = serving(SYNC_METHODS, {
    async readBlob(hash) {
      const bytes = await store.readBlob(hash);
      return bytes ? toBase64(bytes) : null;
    },
  });
  const result = await callHost('syncCorpus', { folderId, name, corpus }, { serve });
  return { folderId, synced: corpus.completedAt, result };
}

async function syncIfDue(summary: CorpusSummary): Promise<void> {
  const { id, published } = summary;
  const target = (await readRecord('targets'))[id];
  if (!target || !published || [target.synced, tried.get(id)].includes(published.completedAt)) return;
  tried.set(id, published.completedAt);
  const outcome = await send(summary, target.folderId).catch((error): Target => {
    const waits = hasCode(error, 'disconnected') ? ' The folder is brought up to date once it is back.' : '';
    const packed = packError(error);
    return { folderId: target.folderId, error: { ...packed, message: packed.message + waits } };
  });
  await changeRecord('targets', (targets) =>
    targets[id]?.folderId === target.folderId ? { ...targets, [id]: outcome } : targets,
  );
}

const inTurn = (work: () => Promise<void>): Promise<void> => navigator.locks.request('sync-folders', work);

export const syncFolders = (): Promise<void> =>
  inTurn(async () => {
    const corpora = await listCorpora();
    const isKnown = ([id]: [string, Target]) => corpora.some((summary) => summary.id === id);
    if (!Object.entries(await readRecord('targets')).every(isKnown))
      await changeRecord('targets', (targets) => Object.fromEntries(Object.entries(targets).filter(isKnown)));
    for (const summary of corpora) await syncIfDue(summary);
  });

export async function retrySyncs(): Promise<void> {
  await inTurn(async () => tried.clear());
  await syncFolders();
}

/** Saves the corpus to that folder now and after each crawl. Without a folder, it stops doing so. */
export async function setCorpusFolder(id: string, folderId: string | null): Promise<void> {
  await inTurn(async () => {
    tried.delete(id);
    await changeRecord('targets', ({ [id]: _earlier, ...others }) =>
      folderId ? { ...others, [id]: { folderId } } : others,
    );
  });
  await syncFolders();
}
