import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { corpusFiles } from '../../src/engine/corpus/files/files.ts';
import { INDEX, isIndexFile } from '../../src/engine/corpus/files/index-file.ts';
import { ACCOUNT_FILES, MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { hasMergeConflict } from '../../src/engine/corpus/files/read-manifest.ts';
import { assetsOf, type ReadBlob } from '../../src/engine/model/page.ts';
import { foldName } from '../../src/engine/url/portable-name.ts';
import { checkPath, readIfThere, statOf, writeAtomically } from './disk.ts';
import { type Ownership, withUnixEndings } from './ownership.ts';
import { STATE_FOLDER } from './store.ts';

export interface WriteReport {
  /** Paths of the page and image files that were written or removed. */
  written: string[];
  removed: string[];
  /** What was done about files that the user had edited or put in the way. */
  notices: string[];
}

/** Keeps a file's bytes under a free name beside it, and returns that name. */
export function setAside(root: string, path: string, bytes: Buffer): string {
  for (let n = 1; ; n++) {
    const aside = path.replace(/(\.\w+)?$/, `${n > 1 ? `.${n}` : ''}.edited$1`);
    if (statOf(join(root, aside))) continue;
    writeAtomically(join(root, aside), bytes, join(root, STATE_FOLDER));
    return aside;
  }
}

/** Brings the files under `root` in line with a corpus, touching only those that differ. */
export class FolderWriter {
  private readonly report: WriteReport = { written: [], removed: [], notices: [] };

  constructor(
    private readonly root: string,
    private readonly ownership: Ownership,
  ) {}

  async write(corpus: Corpus, readBlob: ReadBlob): Promise<WriteReport> {
    const wanted = new Set([...corpus.pages, ...assetsOf(corpus.pages)].map((file) => file.outputPath));
    const stale = this.ownership.paths.filter((path) => !wanted.has(path) && !ACCOUNT_FILES.includes(path));
    const checked = new Set<string>();
    for (const path of [...wanted, ...stale, ...ACCOUNT_FILES]) checkPath(this.root, path, checked);

    // Where letter case is ignored, `API.md` must go before `api.md` comes.
    const folded = new Set([...wanted].map(foldName));
    const isRespelled = (path: string) => folded.has(foldName(path));
    for (const path of stale.filter(isRespelled)) this.remove(path);
    for await (const { path, bytes } of corpusFiles(corpus, readBlob)) {
      if (path === MANIFEST) for (const old of stale) if (!isRespelled(old)) this.remove(old);
      if (wanted.has(path)) this.writePage(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      else this.writeListing(path, bytes);
    }
    this.ownership.settle();
    return this.report;
  }

  private writePage(path: string, bytes: Buffer): void {
    const present = readIfThere(join(this.root, path));
    if (present && (present.equals(bytes) || withUnixEndings(present).equals(bytes))) return;
    if (present && !this.ownership.wrote(path, present)) {
      const isConflict = hasMergeConflict(present.toString()) && !hasMergeConflict(bytes.toString());
      if (!isConflict && this.ownership.wrote(path, bytes))
        return void this.report.notices.push(`${path} has your edits, and was left as it is.`);
      this.report.notices.push(
        `${path} ${isConflict ? 'had a merge conflict' : 'changed on the site'}. Your edited version is now ${setAside(this.root, path, present)}.`,
      );
    }
    this.ownership.claim(path, bytes);
    this.put(path, bytes);
    this.report.written.push(path);
  }

  private writeListing(path: string, bytes: Uint8Array): void {
    const stat = statOf(join(this.root, path));
    const present = stat?.isFile() ? withUnixEndings(fs.readFileSync(join(this.root, path))) : undefined;
    if (present?.equals(bytes)) return;
    const text = present?.toString() ?? '';
    if (path === INDEX && stat && !isIndexFile(text)) {
      return void this.report.notices.push(`${INDEX} is not Offprint's, so the index of pages was not written.`);
    }
    if (hasMergeConflict(text)) this.report.notices.push(`${path} had a merge conflict, and was written anew.`);
    if (path !== INDEX) this.ownership.claim(path, bytes);
    this.put(path, bytes);
  }

  private put(path: string, bytes: Uint8Array): void {
    fs.mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeAtomically(join(this.root, path), bytes, join(this.root, STATE_FOLDER));
  }

  private remove(path: string): void {
    const present = readIfThere(join(this.root, path));
    if (!present) return;
    if (!this.ownership.wrote(path, present)) {
      this.report.notices.push(
        `${path} is no longer part of the corpus. Your edited version is now ${setAside(this.root, path, present)}.`,
      );
    }
    fs.rmSync(join(this.root, path));
    this.report.removed.push(path);
    const isEmpty = (folder: string) => folder !== '.' && !fs.readdirSync(join(this.root, folder)).length;
    for (let folder = dirname(path); isEmpty(folder); folder = dirname(folder)) fs.rmdirSync(join(this.root, folder));
  }
}
