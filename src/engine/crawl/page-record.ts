import { toBytes } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import { isInherited } from '../corpus/changes.ts';
import type { ConvertedPage } from '../model/converted-page.ts';
import type { PageRecord } from '../model/page.ts';
import { type PageReply, textOf, withoutSessions } from '../read/reply.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { parseWebUrl } from '../url/web-url.ts';

const textHashOf = async (page: ConvertedPage): Promise<string> => (await sha256(toBytes(textOf(page)))).slice(0, 16);

/** A page's record, and the blobs that it names apart from its links. */
export interface Described {
  record: PageRecord;
  markdown: string;
  original?: Uint8Array;
}

/** Describes a converted page that is to be stored as `url`. Content that has not changed keeps its date. */
export async function describePage(
  url: string,
  { loaded, loader, page }: PageReply & { page: ConvertedPage },
  previous: PageRecord | undefined,
  now: number,
): Promise<Described> {
  const markdown = withoutSessions(page.markdown);
  const [bodyHash, contentSha256, textHash] = await Promise.all([
    sha256(loaded.bytes),
    sha256(toBytes(`${page.title}\n${markdown}`)),
    textHashOf(page),
  ]);
  // spec-snapshot-scraper hashed the body after reading it as UTF-8.
  const comparable =
    previous && isInherited(previous) ? await sha256(toBytes(new TextDecoder().decode(loaded.bytes))) : contentSha256;
  const same = previous?.contentSha256 === comparable ? previous : undefined;
  const response = { sha256: bodyHash, etag: loaded.headers['etag'], lastModified: loaded.headers['last-modified'] };
  const first = same && (same.firstSeen ?? { sha256: same.sha256, etag: same.etag, lastModified: same.lastModified });
  const isAsFirstSeen =
    !first ||
    (first.sha256 === response.sha256 && first.etag === response.etag && first.lastModified === response.lastModified);
  const record: PageRecord = {
    key: pageKey(url),
    sourceUrl: cleanUrl(url),
    canonicalUrl: cleanUrl(loaded.url),
    title: page.title,
    fetchedAt: same?.fetchedAt ?? new Date(now).toISOString(),
    contentType: same?.contentType ?? loaded.contentType,
    status: loaded.status,
    ...response,
    firstSeen: isAsFirstSeen ? undefined : first,
    contentSha256,
    textHash,
    tokens: page.tokens,
    strategy: page.strategy,
    loader,
    warnings: page.warnings,
    anchors: page.anchors,
    convertedBy: page.convertedBy,
    passwordField: page.signals.passwordField || undefined,
    namesOther:
      (parseWebUrl(page.signals.canonical ?? '') && pageKey(page.signals.canonical!) !== pageKey(url)) || undefined,
  };
  if (!page.originalType) return { record, markdown };
  // A download's address after redirects is often signed anew each time.
  const {
    sourceUrl,
    canonicalUrl = record.canonicalUrl,
    title,
    fetchedAt,
    status,
  } = { ...record, canonicalUrl: same?.canonicalUrl };
  const file = { sourceUrl, canonicalUrl, title, fetchedAt, contentType: page.originalType, status, sha256: bodyHash };
  const { etag, lastModified } = response;
  const assets = [{ ...file, byteLength: loaded.bytes.length, outputPath: '', etag, lastModified }];
  const unvalidated = { etag: undefined, lastModified: undefined, firstSeen: undefined };
  return { record: { ...record, ...file, ...unvalidated, assets }, markdown, original: loaded.bytes };
}
