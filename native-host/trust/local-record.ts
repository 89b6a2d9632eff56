// What the user has chosen for a corpus on this machine. It lies in `.offprint/`, and a repository could bring one too.
import fs from 'node:fs';
import { join } from 'node:path';
import { STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { realPathOf } from '../bridge/repository.ts';
import { readRecord, statOf, writeAtomically } from '../folder/disk.ts';

/** It stays when a folder is moved, and no copy or clone has it. */
function identityOf(output: string): string {
  const { ino, birthtimeNs } = fs.statSync(join(output, STATE_FOLDER), { bigint: true });
  return `${ino}-${birthtimeNs}`;
}

export function writeLocalRecord(output: string, name: string, fields: object): void {
  const path = join(output, STATE_FOLDER, name);
  const place = { corpus: realPathOf(output), identity: identityOf(output) };
  writeAtomically(path, JSON.stringify({ formatVersion: 1, ...place, ...fields }));
  fs.chmodSync(path, 0o600);
}

export const hasLocalRecord = (output: string, name: string): boolean => !!statOf(join(output, STATE_FOLDER, name));

/** Undefined unless it was written in this very folder. */
export function readLocalRecord(output: string, name: string): Record<string, unknown> | undefined {
  const record = readRecord(join(output, STATE_FOLDER, name));
  if (!record) return undefined;
  return record['corpus'] === realPathOf(output) || record['identity'] === identityOf(output) ? record : undefined;
}
