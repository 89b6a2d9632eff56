// Brings a corpus from the extension into a linked folder, through the same writer as the command.
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { rebase } from '../../src/engine/corpus/rebase.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { blobsOf } from '../../src/engine/model/page.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import { bridgeError } from '../../src/protocol/errors.ts';
import { holdsManifest } from '../corpora/listing.ts';
import { withCorpusFolder } from '../folder/corpus-folder.ts';
import { linkInTheWay, statOf } from '../folder/disk.ts';
import { refreshAgentsBlocks } from '../project/agents-file.ts';
import { byContent, isBlob, wrongBlob } from './blob-check.ts';

const BLOBS_AT_ONCE = 8;

type FetchBlob = (id: string) => Promise<string | null>;

/** A linked folder holds a folder for each corpus, unless it is a corpus itself. */
export function placeIn(linked: string, name: string): string {
  const path = holdsManifest(linked) ? linked : join(linked, name);
  if (statOf(path)?.isSymbolicLink()) throw linkInTheWay(path);
  return path;
}

/** Each blob is stored as it arrives, so a sync that was cut short does not ask for it again. */
async function receiveBlobs({ pages }: Corpus, store: CorpusStore, fetchBlob: FetchBlob): Promise<void> {
  const owners = byContent(pages);
  const errors: unknown[] = [];
  async function receive(id: string): Promise<void> {
    if (errors.length || (await store.hasBlob(id))) return;
    const base64 = await fetchBlob(id);
    if (base64 === null) throw bridgeError('protocol', 'The browser no longer has a page of this corpus. Update it.');
    const bytes = Buffer.from(base64, 'base64');
    if (!isBlob(id, bytes, owners.get(id))) throw wrongBlob(id);
    await store.commit({ entries: [], blobs: new Map([[id, bytes]]) });
  }
  const inTurn = pLimit(BLOBS_AT_ONCE);
  await Promise.all([...blobsOf(pages)].map((id) => inTurn(receive, id).catch((error) => void errors.push(error))));
  if (errors.length) throw errors[0];
}

export function syncCorpus(path: string, offered: Corpus, fetchBlob: FetchBlob) {
  const { address } = sourceFor(offered.settings.source);
  return withCorpusFolder(path, { address }, async ({ store, write }) => {
    const previous = await store.readCorpus();
    if (previous && previous.completedAt > offered.completedAt)
      throw bridgeError('outdated', `${path} holds a later crawl than this one. Update the corpus, and it is saved.`);
    await receiveBlobs(offered, store, fetchBlob);
    const corpus = rebase(offered, previous);
    // Saving the same crawl again mends missing files, and must not blank what that crawl changed.
    const last = previous?.completedAt === offered.completedAt && store.readCache();
    const { report } = await write(last ? { ...corpus, changes: last.changes } : corpus);
    report.notices.push(...refreshAgentsBlocks(path));
    return { path, written: report.written.length, removed: report.removed.length, notices: report.notices };
  });
}
