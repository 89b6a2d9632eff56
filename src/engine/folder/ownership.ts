import { toText, withUnixEndings } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import { tryOr } from '../base/try-or.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { CorpusFile } from '../corpus/files/files.ts';
import { assetsOf } from '../model/page.ts';
import { type FileSystem, STATE_FOLDER } from './file-system.ts';

/** A line for each file. Each starts anew, so one that a kill cut short does not spoil the next. */
const LEDGER = `${STATE_FOLDER}/written.jsonl`;

type Claim = [path: string, hash: string];

/**
 * Which files Offprint wrote, and with what content: those that the manifest lists, and those that a run
 * noted before writing and did not live to list.
 */
export class Ownership {
  private readonly hashes = new Map<string, string[]>();
  private readonly unsettled = new Set<string>();

  private constructor(private readonly files: FileSystem) {}

  static async of(files: FileSystem, previous: Corpus | undefined): Promise<Ownership> {
    const ownership = new Ownership(files);
    for (const page of previous?.pages ?? []) ownership.add([page.outputPath, page.fileSha256 ?? '']);
    for (const asset of assetsOf(previous?.pages ?? [])) ownership.add([asset.outputPath, asset.sha256]);
    for (const line of toText((await files.read(LEDGER)) ?? new Uint8Array()).split('\n')) {
      const claim = tryOr(() => JSON.parse(line) as Claim, undefined);
      if (!claim) continue;
      ownership.add(claim);
      ownership.unsettled.add(claim[0]);
    }
    return ownership;
  }

  get paths(): string[] {
    return [...this.hashes.keys()];
  }

  owns(path: string): boolean {
    return this.hashes.has(path);
  }

  async wrote(path: string, bytes: Uint8Array): Promise<boolean> {
    // A browser makes a new file empty, and may be closed before it has filled it.
    if (!bytes.length && this.unsettled.has(path)) return true;
    const hashes = this.hashes.get(path);
    return !!hashes && (hashes.includes(await sha256(bytes)) || hashes.includes(await sha256(withUnixEndings(bytes))));
  }

  /** Call before writing the files. */
  async claim(files: CorpusFile[]): Promise<void> {
    const claims: Claim[] = [];
    for (const { path, bytes, hash } of files) claims.push([path, hash ?? (await sha256(bytes))]);
    if (claims.length) await this.files.append(LEDGER, claims.map((claim) => `\n${JSON.stringify(claim)}`).join(''));
    for (const claim of claims) this.add(claim);
  }

  /** Call once the manifest lists every file. */
  settle(): Promise<void> {
    return this.files.remove(LEDGER);
  }

  private add([path, hash]: Claim): void {
    this.hashes.set(path, [hash].concat(this.hashes.get(path) ?? []));
  }
}
