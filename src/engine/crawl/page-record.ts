import { toBytes } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import { isInherited } from '../corpus/changes.ts';
import { linkedFragments } from '../corpus/files/link-targets.ts';
import { asFirstSeen } from '../corpus/first-seen.ts';
import { withPartsAt } from '../formats/parts.ts';
import { textOf } from '../markdown/words.ts';
import type { ConvertedPage, Resource } from '../model/converted-page.ts';
import type { PageRecord } from '../model/page.ts';
import type { PageReply } from '../read/reply.ts';
import { cleanUrl, pageKey, withoutSecrets } from '../url/identity.ts';
import { parseWebUrl } from '../url/web-url.ts';

const textHashOf = async (page: ConvertedPage): Promise<string> => (await sha256(toBytes(textOf(page)))).slice(0, 16);

/** A change to a file that the page is made from is a change at the site too. */
async function bodyHashOf({ bytes }: Resource, { linkedHash }: ConvertedPage): Promise<string> {
  const own = await sha256(bytes);
  return linkedHash ? sha256(toBytes(own + linkedHash)) : own;
}

/** A page's record, and the blobs that it names apart from its links. */
export interface Described {
  record: PageRecord;
  markdown: string;
  original?: Uint8Array;
}

/** Describes a converted page that is to be stored as `url`. A file's parts are given the hash of its body. */
export async function describePage(
  url: string,
  { loaded, loader, page }: PageReply & { page: ConvertedPage },
  previous: PageRecord | undefined,
  now: number,
  knownBodyHash?: string,
): Promise<Described> {
  const { markdown } = page.parts || knownBodyHash ? withPartsAt(page, cleanUrl(url)) : page;
  const [bodyHash, contentSha256, textHash] = await Promise.all([
    knownBodyHash ?? bodyHashOf(loaded, page),
    sha256(toBytes(`${page.title}\n${markdown}`)),
    textHashOf(page),
  ]);
  const fetched = {
    sourceUrl: cleanUrl(url),
    canonicalUrl: cleanUrl(pageKey(loaded.url) === pageKey(url) ? loaded.url : withoutSecrets(loaded.url)),
    title: page.title,
    fetchedAt: new Date(now).toISOString(),
    contentType: page.originalType ?? loaded.contentType,
    status: loaded.status,
    sha256: bodyHash,
  };
  const validators = { etag: loaded.headers['etag'], lastModified: loaded.headers['last-modified'] };
  const record: PageRecord = {
    key: pageKey(url),
    ...fetched,
    ...(page.originalType
      ? { assets: [{ ...fetched, byteLength: loaded.bytes.length, outputPath: '', ...validators }] }
      : validators),
    contentSha256,
    textHash,
    tokens: page.tokens,
    strategy: page.strategy,
    loader,
    warnings: page.warnings,
    anchors: page.anchors,
    places: page.places,
    linkedFragments: linkedFragments(markdown),
    convertedBy: page.convertedBy,
    secrets: page.secrets,
    needsBody: page.linkedHash ? true : undefined,
    styles: page.styles,
    siteName: page.signals.siteName,
    passwordField: page.signals.passwordField || undefined,
    form: page.signals.form || undefined,
    namesOther:
      (parseWebUrl(page.signals.canonical ?? '') && pageKey(page.signals.canonical!) !== pageKey(url)) || undefined,
  };
  // spec-snapshot-scraper hashed the body after reading it as UTF-8.
  const comparable =
    previous && isInherited(previous) ? await sha256(toBytes(new TextDecoder().decode(loaded.bytes))) : contentSha256;
  const isSame = previous?.contentSha256 === comparable;
  return {
    record: isSame ? asFirstSeen(record, previous) : record,
    markdown,
    original: page.originalType ? loaded.bytes : undefined,
  };
}
