import { join } from 'node:path';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { readManifest } from '../../src/engine/corpus/files/read-manifest.ts';
import type { Corpus } from '../../src/engine/model/page.ts';
import { readIfThere } from './disk.ts';
import { StateStore } from './state-store.ts';

export const STATE_FOLDER = '.offprint';

export function manifestIn(dir: string): Corpus | undefined {
  const bytes = readIfThere(join(dir, MANIFEST));
  return bytes && readManifest(bytes.toString(), join(dir, MANIFEST));
}

/** Adds to the pages of a manifest what the state knows of the same versions. */
export function withCachedDetails(corpus: Corpus, cached: Corpus | undefined): Corpus {
  if (!cached) return corpus;
  const known = new Map(cached.pages.map((page) => [page.key, page]));
  const pages = corpus.pages.map((page) => {
    const same = known.get(page.key);
    if (same?.sha256 !== page.sha256 || same.contentSha256 !== page.contentSha256) return page;
    return {
      ...page,
      linksBlob: same.linksBlob,
      textHash: same.textHash,
      anchors: same.anchors,
      passwordField: same.passwordField,
    };
  });
  return { ...corpus, pages, conversion: cached.scope === corpus.scope ? cached.conversion : undefined };
}

/** The store of a corpus folder. The manifest is the truth, since git may have changed it; the state adds what it omits. */
export class FolderStore extends StateStore {
  constructor(private readonly root: string) {
    super(join(root, STATE_FOLDER));
  }

  override async readCorpus(): Promise<Corpus | undefined> {
    const corpus = manifestIn(this.root);
    return corpus && withCachedDetails(corpus, await super.readCorpus());
  }
}
