import { join } from 'node:path';
import { messageOf, StorageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import type { ListedPage, Listing } from '../../src/engine/corpus/files/listing.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { statOf } from '../folder/disk.ts';
import { manifestIn } from '../folder/store.ts';
import { type CorpusLabel, labelInManifest } from './label.ts';
import { listedFile, listingIn } from './listing.ts';

const LARGEST_FILE = 64 * 1024 * 1024;

/** Empty for what is not a plain file. The change time also shows an edit that keeps the size and the date. */
export function stampOf(path: string): string {
  const stat = tryOr(() => statOf(path), undefined);
  return stat?.isFile() && stat.size <= LARGEST_FILE ? `${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : '';
}

interface Contents {
  stamp: string;
  listing: Listing;
  pages: Map<string, ListedPage>;
}

/** One corpus folder, for reading. Every call sees the files as they are now. */
export class CorpusReader {
  private manifest?: Contents;
  private labelled?: { stamp: string; label: CorpusLabel };

  constructor(readonly dir: string) {}

  /** Throws StorageError when the manifest cannot be used. */
  contents(): Contents {
    const stamp = stampOf(join(this.dir, MANIFEST));
    if (this.manifest?.stamp === stamp) return this.manifest;
    const listing = stamp ? listingIn(this.dir) : undefined;
    if (!listing) throw new StorageError('damaged', `${join(this.dir, MANIFEST)} is missing, too large or not a file.`);
    // A manifest can come from anywhere, and must not pass off the project's other files as pages.
    const pages = listing.pages.filter(({ outputPath }) => /\.md$/i.test(outputPath));
    return (this.manifest = { stamp, listing, pages: new Map(pages.map((page) => [page.outputPath, page])) });
  }

  label(): CorpusLabel {
    const stamp = stampOf(join(this.dir, MANIFEST));
    if (this.labelled?.stamp !== stamp) this.labelled = { stamp, label: stamp ? labelInManifest(this.dir) : {} };
    return this.labelled.label;
  }

  /** The scope, the failures and the site's order of pages, which only Offprint's own manifests tell. */
  account(): Corpus | undefined {
    return this.contents().listing.formatVersion === undefined ? undefined : manifestIn(this.dir);
  }

  /** Undefined when the file is gone or cannot be read, or a symbolic link leads out of the corpus. */
  read(path: string): string | undefined {
    return stampOf(join(this.dir, path)) ? tryOr(() => listedFile(this.dir, path)?.toString(), undefined) : undefined;
  }
}

export const unusable = ({ dir }: CorpusReader, error: unknown): string => `${dir} is left out: ${messageOf(error)}`;
