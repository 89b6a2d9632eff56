// Brings a corpus from the extension into a linked folder, through the same writer as the command.
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import type { CorpusStore } from '../../src/engine/corpus/store.ts';
import { linkInTheWay } from '../../src/engine/folder/file-system.ts';
import { asSuccessorIn, claimantOf, type Offer, savedResult } from '../../src/engine/folder/offered.ts';
import { blobsOf } from '../../src/engine/model/page.ts';
import { bridgeError } from '../../src/protocol/errors.ts';
import { holdsManifest } from '../corpora/listing.ts';
import { withCorpusFolder } from '../folder/corpus-folder.ts';
import { diskFiles } from '../folder/disk-files.ts';
import { statOf } from '../folder/disk.ts';
import { refreshAgentsBlocks } from '../project/agents-file.ts';
import { refreshIgnores } from '../project/tools/keep-away.ts';
import { patternsOf, rememberChoices } from '../trust/choices.ts';
import { byContent, isBlob, wrongBlob } from './blob-check.ts';

const BLOBS_AT_ONCE = 8;

type FetchBlob = (id: string) => Promise<string | null>;

/** A linked folder holds a folder for each corpus, unless it is a corpus itself. */
export function placeIn(linked: string, name: string): string {
  const own = join(linked, name);
  const path = holdsManifest(linked) && !holdsManifest(own) ? linked : own;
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

export async function syncCorpus(path: string, offer: Offer, fetchBlob: FetchBlob) {
  const files = diskFiles(path);
  return withCorpusFolder(path, await claimantOf(files, offer), async ({ store, write }) => {
    const corpus = await asSuccessorIn(files, offer.corpus, await store.readCorpus());
    await receiveBlobs(offer.corpus, store, fetchBlob);
    await rememberChoices(path, corpus, { settings: corpus.settings, isChosen: true, patterns: patternsOf(corpus) });
    const { report, isNew } = await write(corpus);
    report.notices.push(...refreshAgentsBlocks(path), ...(isNew ? refreshIgnores(path) : []));
    return savedResult(path, report);
  });
}
