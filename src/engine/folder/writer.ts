import { areEqual, toText, withUnixEndings } from '../base/bytes.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { type CorpusFile, corpusFiles } from '../corpus/files/files.ts';
import { INDEX, isIndexFile } from '../corpus/files/index-file.ts';
import { ACCOUNT_FILES, MANIFEST } from '../corpus/files/manifest.ts';
import { hasMergeConflict } from '../corpus/files/read-manifest.ts';
import { UNTRACKED_FILES } from '../corpus/files/untracked.ts';
import { assetsOf, type ReadBlob } from '../model/page.ts';
import { foldName } from '../url/portable-name.ts';
import { checkPaths, type FileSystem, parentOf } from './file-system.ts';
import type { Ownership } from './ownership.ts';

/** A browser copies the ledger to add to it, and waits long for each file. So files are claimed and written in groups. */
const GROUP = { files: 64, bytes: 4_000_000 };

export interface WriteReport {
  /** Paths of the page and image files that were written or removed. */
  written: string[];
  removed: string[];
  /** What was done about files that the user had edited or put in the way. */
  notices: string[];
}

/** Keeps a file's bytes under a free name beside it, and returns that name. */
export async function setAside(files: FileSystem, path: string, bytes: Uint8Array): Promise<string> {
  for (let n = 1; ; n++) {
    const aside = path.replace(/(\.\w+)?$/, `${n > 1 ? `.${n}` : ''}.edited$1`);
    if (await files.kindOf(aside)) continue;
    await files.write(aside, bytes);
    return aside;
  }
}

/** Brings a folder's files in line with a corpus, touching only those that differ. */
export class FolderWriter {
  private readonly report: WriteReport = { written: [], removed: [], notices: [] };
  private waiting: CorpusFile[] = [];

  constructor(
    private readonly files: FileSystem,
    private readonly ownership: Ownership,
  ) {}

  async write(corpus: Corpus, readBlob: ReadBlob): Promise<WriteReport> {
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
    for await (const file of corpusFiles(corpus, readBlob)) {
      if (UNTRACKED_FILES.includes(file.path)) continue;
      if (!wanted.has(file.path)) {
        await this.writeWaiting();
        if (file.path === MANIFEST) await removeStale(false);
        await this.writeListing(file);
      } else if (!refused.has(file.path)) await this.writePage(file);
    }
    await this.ownership.settle();
    return this.report;
  }

  private async writePage(file: CorpusFile): Promise<void> {
    const { path, bytes } = file;
    const present = await this.files.read(path);
    if (present && (areEqual(present, bytes) || areEqual(withUnixEndings(present), bytes))) return;
    if (present && !(await this.ownership.wrote(path, present))) {
      const isConflict = hasMergeConflict(toText(present)) && !hasMergeConflict(toText(bytes));
      if (!isConflict && (await this.ownership.wrote(path, bytes)))
        return void this.report.notices.push(`${path} has your edits, and was left as it is.`);
      this.report.notices.push(
        `${path} ${isConflict ? 'had a merge conflict' : 'changed on the site'}. Your edited version is now ${await setAside(this.files, path, present)}.`,
      );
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
    // These are replaced whatever they hold. Hashing a large manifest would copy it for nothing.
    if (path !== INDEX) await this.ownership.claim([ACCOUNT_FILES.includes(path) ? { ...file, hash: '' } : file]);
    await this.files.write(path, bytes);
  }

  private async remove(path: string): Promise<void> {
    const present = await this.files.read(path);
    if (!present) return;
    if (!(await this.ownership.wrote(path, present))) {
      this.report.notices.push(
        `${path} is no longer part of the corpus. Your edited version is now ${await setAside(this.files, path, present)}.`,
      );
    }
    await this.files.remove(path);
    this.report.removed.push(path);
    for (let folder = parentOf(path); folder && !(await this.files.list(folder)).length; folder = parentOf(folder))
      await this.files.remove(folder);
  }
}
