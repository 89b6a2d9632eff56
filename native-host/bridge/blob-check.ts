import type { PageRecord } from '../../src/engine/model/page.ts';
import { bridgeError } from '../../src/protocol/errors.ts';
import { hashOf } from '../folder/disk.ts';

/** A blob is named by its hash. A page's Markdown is named by the hash of the page's title and itself. */
export function isBlob(id: string, bytes: Buffer, page?: PageRecord): boolean {
  return (page && hashOf(Buffer.concat([Buffer.from(`${page.title}\n`), bytes])) === id) || hashOf(bytes) === id;
}

export const wrongBlob = (id: string): Error =>
  bridgeError('protocol', `The content sent for ${id.slice(0, 12)} does not match its hash.`);

export const byContent = (pages: PageRecord[]): Map<string, PageRecord> =>
  new Map(pages.map((page) => [page.contentSha256, page]));
