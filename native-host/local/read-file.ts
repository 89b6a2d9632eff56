import fs from 'node:fs';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { LIMITS } from '../../src/engine/base/limits.ts';
import { documentNamed } from '../../src/engine/formats/index.ts';
import { readBody, tooLarge } from '../../src/engine/load/read-body.ts';
import type { Resource } from '../../src/engine/model/converted-page.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.xhtml': 'text/html',
  '.md': 'text/markdown',
  '.mdx': 'text/markdown',
  '.markdown': 'text/markdown',
  '.ipynb': 'application/x-ipynb+json',
  '.txt': 'text/plain',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.svg': 'image/svg+xml',
};

/** Debian packs most of what is in /usr/share/doc. */
export const unpackedName = (path: string): string => path.replace(/\.gz$/i, '');

export async function readStream(stream: Readable, contentType: string, maxBytes: number): Promise<Resource> {
  return { bytes: await readBody(Readable.toWeb(stream) as ReadableStream<Uint8Array>, maxBytes), contentType };
}

export async function readFile(path: string): Promise<Resource> {
  const ending = extname(unpackedName(path)).toLowerCase();
  const { type: contentType = TYPES[ending] ?? '', maxBytes = LIMITS.pageBytes } = documentNamed(ending)?.binary ?? {};
  const stats = fs.statSync(path);
  if (stats.size > maxBytes) throw tooLarge(maxBytes);
  const isPacked = unpackedName(path) !== path;
  if (stats.isFile() && !isPacked) return { bytes: fs.readFileSync(path), contentType };
  // The size of a pipe, or of what is packed, shows only as it is read.
  const unpacker = isPacked && (await import('node:zlib')).createGunzip();
  const stream = fs.createReadStream(path);
  return readStream(unpacker ? stream.compose(unpacker) : stream, contentType, maxBytes);
}
