import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { StorageError } from '../../src/engine/base/errors.ts';
import { fileInTheWay, linkInTheWay } from '../../src/engine/folder/file-system.ts';

export { sha256Of as hashOf } from '../sha256.ts';

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Gives a disk's errors their cause and remedy. Other errors pass unchanged. */
export function diskError(error: unknown, dir: string): unknown {
  const path = (error as NodeJS.ErrnoException | undefined)?.path ?? dir;
  const is = (...codes: string[]) => codes.includes(codeOf(error) ?? '');
  const caused = (code: StorageError['code'], message: string) => new StorageError(code, message, { cause: error });
  if (is('ENOSPC', 'EDQUOT', 'EFBIG'))
    return caused('full', `The disk that holds ${dir} is full. Free some space and run again to resume.`);
  if (is('EROFS', 'EACCES', 'EPERM'))
    return caused('read-only', `${path} is read-only, or you lack permission to write there.`);
  if (is('ENOTDIR', 'EEXIST', 'EISDIR')) return fileInTheWay(path, error);
  return is('ELOOP') ? linkInTheWay(path) : error;
}

export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function readIfThere(path: string): Buffer | undefined {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export const readRecord = (path: string): Record<string, unknown> | undefined => jsonIn(readIfThere(path));

/** The object in a JSON file. Undefined when the file is missing or holds anything else. */
export function jsonIn(bytes: Buffer | undefined): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(bytes?.toString() ?? '');
    return value?.constructor === Object ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** Makes one folder, unless it is there. A symbolic link does not count as one. */
export function ensureFolder(path: string): void {
  if (statOf(path)?.isSymbolicLink()) throw linkInTheWay(path);
  fs.mkdirSync(path, { recursive: true });
}

/** On Windows a virus scanner holds a new file for a moment, and renaming it fails meanwhile. */
export const rename: (from: string, to: string) => void = stubborn.retry.renameSync({ timeout: 5000 });

// `fs.rmSync` fails on paths beyond ASCII on Windows, in Node 23 to 24.13.
export function removeFile(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

export function removeTree(path: string): void {
  if (!statOf(path)?.isDirectory()) return removeFile(path);
  for (const name of fs.readdirSync(path)) removeTree(join(path, name));
  fs.rmdirSync(path);
}

/** A reader sees the old file or the new one, never a part. `scratch` is a folder on the same disk. */
export function writeAtomically(path: string, bytes: Uint8Array | string, scratch = dirname(path)): void {
  const draft = join(scratch, `.draft-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, bytes, { flag: 'wx' });
    rename(draft, path);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
}

export function appendText(path: string, text: string): void {
  const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW = 0 } = fs.constants;
  const file = fs.openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW);
  try {
    fs.writeFileSync(file, text);
  } finally {
    fs.closeSync(file);
  }
}

/** Each record starts on a line of its own, so one that a kill cut short does not spoil the next. */
export const appendRecord = (path: string, record: unknown): void => appendText(path, `\n${JSON.stringify(record)}`);

export function* readRecords<Record>(path: string): Generator<Record> {
  const bytes = readIfThere(path) ?? Buffer.alloc(0);
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf('\n', start);
    if (end < 0) end = bytes.length;
    let record: Record;
    try {
      record = JSON.parse(bytes.toString('utf8', start, end)) as Record;
    } catch {
      continue;
    }
    yield record;
  }
}
