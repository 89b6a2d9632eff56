import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { StorageError } from '../../src/engine/base/errors.ts';
import { isSafePath } from '../../src/engine/url/file-path.ts';

export const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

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
  if (is('ENOTDIR', 'EEXIST', 'EISDIR'))
    return caused('foreign', `${path} is in the way: a file stands where a folder is needed, or the reverse.`);
  return is('ELOOP') ? linkInTheWay(path) : error;
}

export const linkInTheWay = (path: string): StorageError =>
  new StorageError(
    'unsafe-path',
    `${path} is a symbolic link, and Offprint does not write through one. Remove it or choose another folder.`,
  );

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

/** Checks that `path` stays inside `root`, with no symbolic link and no file on the way. `checked` saves repeats. */
export function checkPath(root: string, path: string, checked = new Set<string>()): void {
  if (!isSafePath(path))
    throw new StorageError('unsafe-path', `${JSON.stringify(path)} is not a path inside the folder.`);
  for (let part = path; part !== '.' && !checked.has(part); part = dirname(part)) {
    const stat = statOf(join(root, part));
    if (stat?.isSymbolicLink()) throw linkInTheWay(join(root, part));
    if (stat && (part === path ? !stat.isFile() : !stat.isDirectory()))
      throw diskError({ code: 'EEXIST', path: join(root, part) }, root);
    checked.add(part);
  }
}

/** A reader sees the old file or the new one, never a part. `scratch` is a folder on the same disk. */
export function writeAtomically(path: string, bytes: Uint8Array | string, scratch = dirname(path)): void {
  const draft = join(scratch, `.draft-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, bytes, { flag: 'wx' });
    fs.renameSync(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Each record starts on a line of its own, so one that a kill cut short does not spoil the next. */
export function appendRecord(path: string, record: unknown): void {
  const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW = 0 } = fs.constants;
  const file = fs.openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW);
  try {
    fs.writeFileSync(file, `\n${JSON.stringify(record)}`);
  } finally {
    fs.closeSync(file);
  }
}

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
