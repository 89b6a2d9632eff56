import { toBytes } from '../base/bytes.ts';
import { sha256 } from '../base/hash.ts';
import { isInherited } from '../corpus/changes.ts';
import { rewriteLinks } from '../markdown/scan/links.ts';
import type { ConvertedPage } from '../model/converted-page.ts';
import type { CorpusPage, PageRecord } from '../model/page.ts';
import { type PageReply, textOf } from '../read/reply.ts';
import { cleanUrl, mayHoldSession, pageKey, withoutSession } from '../url/identity.ts';
import { parseWebUrl } from '../url/web-url.ts';

export const recordOf = ({ outputPath, aliases, fileSha256, ...record }: CorpusPage): PageRecord => record;

/** A session id in a link would change the page on every run, and is as secret as a cookie. */
export const withoutSessions = (markdown: string): string =>
  mayHoldSession(markdown)
    ? rewriteLinks(markdown, (url) => (withoutSession(url) === url ? undefined : withoutSession(url)))
    : markdown;

export const textHashOf = async (page: ConvertedPage): Promise<string> =>
  (await sha256(toBytes(textOf(page)))).slice(0, 16);

/** Describes a converted page that is to be stored as `url`. Content that has not changed keeps its date. */
export async function describePage(
  url: string,
  { loaded, loader, page }: PageReply & { page: ConvertedPage },
  earlier: PageRecord | undefined,
  now: number,
): Promise<{ record: PageRecord; markdown: string }> {
  const markdown = withoutSessions(page.markdown);
  const [bodyHash, contentSha256, textHash] = await Promise.all([
    sha256(loaded.bytes),
    sha256(toBytes(`${page.title}\n${markdown}`)),
    textHashOf(page),
  ]);
  // spec-snapshot-scraper hashed the body after reading it as UTF-8.
  const comparable =
    earlier && isInherited(earlier) ? await sha256(toBytes(new TextDecoder().decode(loaded.bytes))) : contentSha256;
  const same = earlier?.contentSha256 === comparable ? earlier : undefined;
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
    passwordField: page.signals.passwordField || undefined,
    namesOther:
      (parseWebUrl(page.signals.canonical ?? '') && pageKey(page.signals.canonical!) !== pageKey(url)) || undefined,
  };
  return { record, markdown };
}
