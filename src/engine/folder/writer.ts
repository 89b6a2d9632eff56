import { areEqual, toText, withUnixEndings } from '../base/bytes.ts';
import { count } from '../base/plural.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { type CorpusFile, corpusFiles } from '../corpus/files/files.ts';
import { INDEX, isIndexFile } from '../corpus/files/index-file.ts';
import { ACCOUNT_FILES, MANIFEST } from '../corpus/files/manifest.ts';
import { hasMergeConflict } from '../corpus/files/read-manifest.ts';
import { UNTRACKED_FILES } from '../corpus/files/untracked.ts';
import { assetsOf, type ReadBlob } from '../model/page.ts';
import { foldName } from '../url/portable-name.ts';
import { type ReformatTest, setAside } from './edits.ts';
import { checkPaths, type FileSystem, removeWithFolders } from './file-system.ts';
import type { Ownership } from './ownership.ts';
import { whyRewritten } from './why-rewritten.ts';

/** A browser copies the ledger to add to it, and waits long for each file. So files are claimed and written in groups. */
const GROUP = { files: 64, bytes: 4_000_000 };

export interface WriteReport {
  /** Paths of the page and image files that were written or removed. */
  written: string[];
  removed: string[];
  /** What was done about files that the user had edited or put in the way. */
  notices: string[];
}

interface Writing {
  corpus: Corpus;
  previous: Corpus | undefined;
  discardEdits: boolean | undefined;
  isReformatted: ReformatTest;
  /** Whether `llms.txt` or a `_` file is to stay as it is, provided that no page is written. */
  mayStay(path: string): Promise<boolean>;
}

/** Brings a folder's files in line with a corpus, touching only those that differ. */
export class FolderWriter {
  private readonly report: WriteReport = { written: [], removed: [], notices: [] };
  private waiting: CorpusFile[] = [];
  private readonly reformatted: string[] = [];
  private readonly discarded: string[] = [];
  private readonly listedHashes: Map<string, string | undefined>;
  private pagesAreAsListed = true;

  constructor(
    private readonly files: FileSystem,
    private readonly ownership: Ownership,
    private readonly writing: Writing,
  ) {
    this.listedHashes = new Map(writing.previous?.pages.map((page) => [page.outputPath, page.fileSha256]));
  }

  async write(readBlob: ReadBlob): Promise<WriteReport> {
    const { corpus, previous } = this.writing;
    const wanted = new Set([...corpus.pages, ...assetsOf(corpus.pages)].map((file) => file.outputPath));
    const stale = this.ownership.paths.filter((path) => !wanted.has(path) && !ACCOUNT_FILES.includes(path));
    const refused = await checkPaths(this.files, [...wanted, ...stale, ...ACCOUNT_FILES]);
    for (const path of refused)
      this.report.notices.push(`The browser may not touch a file named ${path}. The zip and the command can.`);

    // Where letter case is ignored, `API.md` must go before `api.md` comes.
    const folded = new Set([...wanted].map(foldName));
    const removeStale = async (isRespelled: boolean) => {
      for (const path of stale)
        if (folded.has(foldName(path)) === isRespelled && !refused.has(path)) await this.remove(path);
    };
    await removeStale(true);
    for await (const file of corpusFiles(corpus, readBlob, previous)) {
      if (UNTRACKED_FILES.includes(file.path)) continue;
      if (!wanted.has(file.path)) {
        await this.writeWaiting();
        if (file.path === MANIFEST) await removeStale(false);
        await this.writeListing(file);
      } else if (!refused.has(file.path)) await this.writePage(file);
    }
    await this.ownership.settle();
    this.tell(this.reformatted, 'Replaced', 'that had only been reformatted or emptied');
    this.tell(this.discarded, 'Discarded', 'that you had edited');
    return this.report;
  }

  private tell(paths: string[], verb: string, what: string): void {
    if (paths.length)
      this.report.notices.push(
        `${verb} ${count(paths.length, 'file')} ${what}${paths.length > 1 ? ', such as' : ':'} ${paths[0]}.`,
      );
  }

  /** Deals with a file that is not as Offprint wrote it. Returns whether it stays in place of `next`. */
  private async keepsEdit(path: string, present: Uint8Array, next?: Uint8Array): Promise<boolean> {
    const { corpus, previous, discardEdits, isReformatted } = this.writing;
    if (await isReformatted(path, present, next)) {
      if (next) this.reformatted.push(path);
    } else if (discardEdits) {
      this.discarded.push(path);
    } else {
      const isConflict = !!next && hasMergeConflict(toText(present)) && !hasMergeConflict(toText(next));
      if (next && !isConflict && (await this.ownership.wrote(path, next))) {
        this.report.notices.push(`${path} has your edits, and was left as it is.`);
        return true;
      }
      const why = !next
        ? 'is no longer part of the corpus'
        : isConflict
          ? 'had a merge conflict'
          : whyRewritten(path, corpus, previous);
      this.report.notices.push(
        `${path} ${why}. Your edited version is now ${await setAside(this.files, path, present)}.`,
      );
    }
    return false;
  }

  private async writePage(file: CorpusFile): Promise<void> {
    const { path, bytes, hash } = file;
    if (hash && hash !== this.listedHashes.get(path)) this.pagesAreAsListed = false;
    const present = await this.files.read(path);
    if (present && (areEqual(present, bytes) || areEqual(withUnixEndings(present), bytes))) return;
    if (present && !(await this.ownership.wrote(path, present))) {
      if (await this.keepsEdit(path, present, bytes)) return;
      // If it outlived a kill, it would pass for an edit of the new version.
      await this.files.remove(path);
    }
    this.waiting.push(file);
    const size = this.waiting.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (this.waiting.length >= GROUP.files || size >= GROUP.bytes) await this.writeWaiting();
  }

  private async writeWaiting(): Promise<void> {
    const group = this.waiting;
    this.waiting = [];
    await this.ownership.claim(group);
    const writes = group.map(({ path, bytes }) => this.files.write(path, bytes));
    // None may still be going on when the lock is given up.
    await Promise.allSettled(writes).then(() => Promise.all(writes));
    this.report.written.push(...group.map(({ path }) => path));
  }

  private async writeListing(file: CorpusFile): Promise<void> {
    const { path, bytes } = file;
    const kind = await this.files.kindOf(path);
    const present = kind === 'file' ? withUnixEndings((await this.files.read(path))!) : undefined;
    if (present && areEqual(present, bytes)) return;
    const text = present ? toText(present) : '';
    if (path === INDEX && kind && present?.length !== 0 && !isIndexFile(text)) {
      return void this.report.notices.push(`${INDEX} is not Offprint's, so the index of pages was not written.`);
    }
    if (hasMergeConflict(text)) this.report.notices.push(`${path} had a merge conflict, and was written anew.`);
    else if (text && this.pagesAreAsListed && !this.report.written.length && (await this.writing.mayStay(path))) return;
    // These are replaced whatever they hold. Hashing a large manifest would copy it for nothing.
    if (path !== INDEX) await this.ownership.claim([ACCOUNT_FILES.includes(path) ? { ...file, hash: '' } : file]);
    await this.files.write(path, bytes);
  }

  private async remove(path: string): Promise<void> {
    const present = await this.files.read(path);
    if (!present) return;
    if (!(await this.ownership.wrote(path, present))) await this.keepsEdit(path, present);
    await removeWithFolders(this.files, path);
    this.report.removed.push(path);
  }
}
