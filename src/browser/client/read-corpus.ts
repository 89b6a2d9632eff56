import { currentCorpus } from '../../engine/corpus/assemble.ts';
import type { Corpus } from '../../engine/corpus/corpus.ts';
import { pageRenderer } from '../../engine/corpus/files/files.ts';
import type { CorpusPage, ReadBlob } from '../../engine/model/page.ts';
import { clock } from '../clock.ts';
import { corpusStore } from '../store/corpus-store.ts';

export interface OpenCorpus {
  corpus: Corpus;
  /** The page's file, as it is in the zip. */
  fileOf(page: CorpusPage): Promise<string | undefined>;
  readBlob: ReadBlob;
}

/** The corpus as it stands, also in mid-run. Views read it themselves, because it is too large for a message. */
export async function openCorpus(id: string): Promise<OpenCorpus | undefined> {
  const store = corpusStore(id);
  const corpus = await currentCorpus(store, clock);
  return corpus && { corpus, fileOf: pageRenderer(corpus, store.readBlob), readBlob: store.readBlob };
}

export const storageUsed = async (): Promise<number | undefined> => (await navigator.storage.estimate()).usage;
