// What `.offprint/` keeps of the pages is gzipped, so that grep finds a page's text once, and damage shows.
import fs from 'node:fs';
import { promisify } from 'node:util';
import { gunzipSync, gzip, gzipSync } from 'node:zlib';
import { removeFile, statOf, writeAtomically } from './disk.ts';

const ENDING = '.gz';
const FASTEST = { level: 1 };
/** Below this size, packing takes less time than handing the bytes to another thread. */
const PACKED_APART_BYTES = 16 * 1024;

const isFile = (path: string): boolean => !!statOf(path)?.isFile();

export const unpackedName = (name: string): string => (name.endsWith(ENDING) ? name.slice(0, -ENDING.length) : name);

const pack = (bytes: Uint8Array | string): Buffer => gzipSync(bytes, FASTEST);

/** As `writePacked`, but the crawl's own thread is free for the network while a long page is packed. */
export async function writePackedApart(path: string, bytes: Uint8Array, scratch: string): Promise<void> {
  replace(path, bytes.length < PACKED_APART_BYTES ? pack(bytes) : await promisify(gzip)(bytes, FASTEST), scratch);
}

/** A long text may come in pieces, since gzip reads joined files as one. */
export function writePacked(path: string, content: Uint8Array | Generator<string>, scratch?: string): void {
  replace(path, content instanceof Uint8Array ? pack(content) : Buffer.concat(Array.from(content, pack)), scratch);
}

function replace(path: string, packed: Buffer, scratch?: string): void {
  writeAtomically(path + ENDING, packed, scratch);
  if (statOf(path)) removeFile(path);
}

/** Undefined when the file is missing or damaged. The first release wrote it plain. */
export function readPacked(path: string): Buffer | undefined {
  if (isFile(path)) return fs.readFileSync(path);
  const packed = isFile(path + ENDING) ? fs.readFileSync(path + ENDING) : undefined;
  try {
    return packed && gunzipSync(packed);
  } catch {
    return undefined;
  }
}

export function packIfPlain(path: string): void {
  if (isFile(path)) writePacked(path, fs.readFileSync(path));
}
