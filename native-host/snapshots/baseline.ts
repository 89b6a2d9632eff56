import fs from 'node:fs';
import { join } from 'node:path';
import { toText, withUnixEndings } from '../../src/engine/base/bytes.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import type { Listing } from '../../src/engine/corpus/files/listing.ts';
import { ACCOUNT_FILES, ASSET_LIST } from '../../src/engine/corpus/files/manifest.ts';
import { unformatted } from '../../src/engine/corpus/files/unformatted.ts';
import { SOURCE_RECORD, UNTRACKED_FILES } from '../../src/engine/corpus/files/untracked.ts';
import { inheritedCorpus } from '../../src/engine/corpus/snapshot-scraper/inherited.ts';
import type { CorpusPage } from '../../src/engine/model/page.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { withoutFinalSlash } from '../../src/engine/url/identity.ts';
import { listedFile, listingIn } from '../corpora/listing.ts';
import { hashOf, statOf } from '../folder/disk.ts';
import { manifestIn } from '../folder/store.ts';

/** One source as the last run left it. `latest/` may have been edited since, and its snapshot may be gone. */
export class Baseline {
  /** Each file that the run wrote, with its hash where the manifest has one. */
  readonly files: Map<string, string | undefined>;
  private readonly paths: Map<string, string>;

  private constructor(
    private readonly dir: string,
    private readonly snapshotDir: string | undefined,
    readonly listing: Listing,
  ) {
    this.paths = new Map(listing.pages.map((page) => [page.key, page.outputPath]));
    this.files = new Map<string, string | undefined>([
      ...listing.pages.map((page) => [page.outputPath, page.fileSha256] as const),
      ...listing.assets.map((asset) => [asset.outputPath, asset.sha256] as const),
      ...[...(statOf(join(dir, SOURCE_RECORD)) ? UNTRACKED_FILES : []), ASSET_LIST, ...ACCOUNT_FILES].map(
        (name) => [name, undefined] as const,
      ),
    ]);
  }

  static of(name: string, runFolder: string, snapshot: string | undefined): Baseline | undefined {
    const listing = listingIn(join(runFolder, name));
    return listing && new Baseline(join(runFolder, name), snapshot && join(snapshot, name), listing);
  }

  corpus(settings: CrawlSettings): Corpus | undefined {
    return this.listing.formatVersion ? manifestIn(this.dir) : inheritedCorpus(this.listing, settings);
  }

  /** The file as it was written, if a copy of that is left. */
  read(path: string): Buffer | undefined {
    const present = listedFile(this.dir, path);
    if (present && !this.isEdited(path, present)) return present;
    return this.snapshotCopy(path) ?? present;
  }

  /** An inherited page may have had another address, and a name that was not safe. */
  readPage({ key }: CorpusPage): Buffer | undefined {
    const path = this.paths.get(key) ?? this.paths.get(withoutFinalSlash(key));
    return path === undefined ? undefined : this.read(path);
  }

  isEdited(path: string, bytes: Buffer): boolean {
    if (!path.includes('/')) return false;
    const copy = this.files.get(path) ? undefined : this.snapshotCopy(path);
    const hash = this.files.get(path) ?? (copy && hashOf(withUnixEndings(copy)));
    return !!hash && hash !== hashOf(bytes) && hash !== hashOf(withUnixEndings(bytes));
  }

  /** Whether a page was only emptied or laid out anew. `next` is the file that replaces it. */
  isReformatted(path: string, bytes: Buffer, next: Buffer | undefined): boolean {
    if (!this.listing.pages.some(({ outputPath }) => outputPath === path)) return false;
    const copy = this.snapshotCopy(path);
    const known = [copy && !this.isEdited(path, copy) ? copy : undefined, next];
    const text = unformatted(toText(bytes));
    return !toText(bytes).trim() || known.some((other) => other && unformatted(toText(other)) === text);
  }

  private snapshotCopy(path: string): Buffer | undefined {
    return this.snapshotDir && fs.existsSync(this.snapshotDir) ? listedFile(this.snapshotDir, path) : undefined;
  }
}
