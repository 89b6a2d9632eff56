import fs from 'node:fs';
import { join } from 'node:path';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { assetsOf } from '../../src/engine/model/page.ts';
import { appendRecord, hashOf, readRecords } from './disk.ts';
import { STATE_FOLDER } from './store.ts';

/** git may check a file out with Windows line endings. */
export const withUnixEndings = (bytes: Buffer): Buffer =>
  bytes.includes('\r\n') ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : bytes;

/**
 * Which files Offprint wrote, and with what content: those that the manifest lists, and those that a run
 * noted before writing and did not live to list.
 */
export class Ownership {
  private readonly hashes = new Map<string, Set<string>>();
  private readonly ledger: string;

  constructor(root: string, previous: Corpus | undefined) {
    this.ledger = join(root, STATE_FOLDER, 'written.jsonl');
    for (const page of previous?.pages ?? []) this.add(page.outputPath, page.fileSha256 ?? '');
    for (const asset of assetsOf(previous?.pages ?? [])) this.add(asset.outputPath, asset.sha256);
    for (const [path, hash] of readRecords<[string, string]>(this.ledger)) this.add(path, hash);
  }

  get paths(): string[] {
    return [...this.hashes.keys()];
  }

  owns(path: string): boolean {
    return this.hashes.has(path);
  }

  wrote(path: string, bytes: Buffer): boolean {
    const hashes = this.hashes.get(path);
    return !!hashes && (hashes.has(hashOf(bytes)) || hashes.has(hashOf(withUnixEndings(bytes))));
  }

  /** Call before writing the file. */
  claim(path: string, bytes: Uint8Array): void {
    const hash = hashOf(bytes);
    appendRecord(this.ledger, [path, hash]);
    this.add(path, hash);
  }

  /** Call once the manifest lists every file. */
  settle(): void {
    fs.rmSync(this.ledger, { force: true });
  }

  private add(path: string, hash: string): void {
    this.hashes.set(path, (this.hashes.get(path) ?? new Set<string>()).add(hash));
  }
}
