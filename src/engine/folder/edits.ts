// Tells the user's edits from what a tool has done to a file, and keeps the edits.
import { toBytes, toText } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { pageRenderer } from '../corpus/files/files.ts';
import { unformattedHash } from '../corpus/files/unformatted.ts';
import type { CorpusPage, ReadBlob } from '../model/page.ts';
import type { FileSystem } from './file-system.ts';

/** The folder's own store, which has the text of the pages as they were last written. */
export interface StoredPages {
  readCorpus(): Promise<Corpus | undefined>;
  readBlob: ReadBlob;
}

const isBlank = (bytes: Uint8Array): boolean => !toText(bytes).trim();

/** Keeps a file's bytes under a free name beside it, and returns that name. */
export async function setAside(files: FileSystem, path: string, bytes: Uint8Array): Promise<string> {
  for (let n = 1; ; n++) {
    const aside = path.replace(/(\.\w+)?$/, `${n > 1 ? `.${n}` : ''}.edited$1`);
    if (await files.kindOf(aside)) continue;
    await files.write(aside, bytes);
    return aside;
  }
}

const byPath = (corpus: Corpus | undefined) => new Map(corpus?.pages.map((page) => [page.outputPath, page]));

/** Makes a function that gives a page's file as it was written, where the store can still make the same bytes. */
async function storedFiles(store: StoredPages) {
  const corpus = await store.readCorpus();
  const [pages, render] = [byPath(corpus), corpus && pageRenderer(corpus, store.readBlob)];
  return async ({ outputPath, fileSha256 }: CorpusPage): Promise<string | undefined> => {
    const text = pages.has(outputPath) ? await render!(pages.get(outputPath)!) : undefined;
    return text !== undefined && (await sha256(toBytes(text))) === fileSha256 ? text : undefined;
  };
}

/**
 * Makes a test for a file that is not as Offprint wrote it: whether it was only emptied or reformatted. `next` is the
 * file that would replace it.
 */
export function reformatTest(previous: Corpus | undefined, store?: StoredPages) {
  const pages = byPath(previous);
  let stored: ReturnType<typeof storedFiles> | undefined;

  // An older manifest lacks the hash.
  async function hashAsWritten(page: CorpusPage): Promise<string | undefined> {
    if (page.unformattedSha256 || !store) return page.unformattedSha256;
    const text = await (await (stored ??= storedFiles(store)))(page);
    return text && unformattedHash(text);
  }

  return async (path: string, present: Uint8Array, next?: Uint8Array): Promise<boolean> => {
    if (isBlank(present)) return true;
    if (!pages.has(path)) return false;
    const hash = await unformattedHash(toText(present));
    return (
      hash === (await hashAsWritten(pages.get(path)!)) || (!!next && hash === (await unformattedHash(toText(next))))
    );
  };
}

export type ReformatTest = ReturnType<typeof reformatTest>;
