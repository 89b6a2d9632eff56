import { toBytes } from '../../base/bytes.ts';
import { describePage } from '../../crawl/page-record.ts';
import { decodeText } from '../../formats/decode.ts';
import { convertVerbatim, titleLine } from '../../formats/verbatim.ts';
import type { Loaded } from '../../load/loader.ts';
import type { PageRecord } from '../../model/page.ts';
import { fileNameOf } from '../../url/web-url.ts';
import type { FileContext } from '../source.ts';

/** The name that git gives these bytes. */
export async function blobShaOf(bytes: Uint8Array): Promise<string> {
  const object = await new Blob([`blob ${bytes.length}\0`, bytes as Uint8Array<ArrayBuffer>]).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', object));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Stores a repository's file as a page. Nothing that it says makes it a login wall or an error page. */
export async function storeFile(
  url: string,
  repoPath: string,
  reply: Loaded,
  context: FileContext,
): Promise<PageRecord> {
  // The type is left to the file's name and bytes, so that the raw host and the API give the same page.
  const loaded = { ...reply, url, headers: {}, contentType: 'text/plain' };
  let page = await context.convert(loaded, url);
  // An HTML template may have no content but its markup.
  if (!page.markdown) page = convertVerbatim(decodeText(loaded), { kind: 'code', language: 'html' }, { url });
  const title = page.title && page.title !== fileNameOf(url) ? page.title : repoPath;
  page = { ...page, title, markdown: page.markdown || `${titleLine(title).trimEnd()}\n` };
  const { record, markdown } = await describePage(
    url,
    { asked: url, loaded, loader: 'fetch', page },
    context.before,
    context.now,
  );
  await context.addBlob(toBytes(markdown), record.contentSha256);
  return { ...record, textHash: undefined, passwordField: undefined, linksBlob: await context.addBlob(toBytes('[]')) };
}
