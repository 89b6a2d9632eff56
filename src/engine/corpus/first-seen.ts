import { latestResponseOf, originalOf, type PageRecord } from '../model/page.ts';

/**
 * A page whose content is that of `before` goes on describing the response that first brought it, so that a refresh
 * leaves nothing to commit. The newest response is kept in the store alone, for the next conditional request.
 */
export function asFirstSeen<Page extends PageRecord>(page: Page, before: PageRecord): Page {
  const { fetchedAt, contentType, sha256, etag, lastModified, firstSeen } = before;
  const [original, originalBefore] = [originalOf(page), originalOf(before)];
  // An original with other bytes is another file, whatever its text.
  if (original && original.sha256 !== originalBefore?.sha256) return { ...page, fetchedAt };
  // A download's address after redirects is often signed anew each time.
  const { canonicalUrl } = original ? before : page;
  const known = new Map(before.assets?.map((asset) => [`${asset.sourceUrl} ${asset.sha256}`, asset]));
  const assets = page.assets?.map((asset) => {
    const first = known.get(`${asset.sourceUrl} ${asset.sha256}`);
    return first ? { ...first, version: asset.version } : asset;
  });
  const kept = { ...page, canonicalUrl, fetchedAt, contentType, sha256, etag, lastModified, firstSeen, assets };
  const latest = latestResponseOf(page);
  const isAsFirst = JSON.stringify(latest) === JSON.stringify(latestResponseOf({ ...kept, latest: undefined }));
  return { ...kept, latest: isAsFirst ? undefined : latest };
}
