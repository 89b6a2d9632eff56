// Makes the record of a converted page, and the blobs that it names.
import { toBytes } from '../base/bytes.ts';
import { sha256, shortHash } from '../base/hash.ts';
import { asFirstSeen } from '../corpus/first-seen.ts';
import { isAsStored } from '../corpus/snapshot-scraper/inherited.ts';
import { digestOf } from '../formats/digest.ts';
import type { Loaded } from '../load/loader.ts';
import { textOf } from '../markdown/words.ts';
import type { ConvertedPage } from '../model/converted-page.ts';
import type { StoredLink } from '../model/entry.ts';
import type { PageRecord } from '../model/page.ts';
import { isThin, type PageReply } from '../read/reply.ts';
import { renderingFields } from '../read/request-shapes.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { withoutSecrets } from '../url/secrets.ts';
import { parseWebUrl } from '../url/web-url.ts';
import type { Crawl } from './context.ts';

const ENDING_LENGTH = 2000;

export const responseOf = ({ contentType, status, headers }: Loaded, sha256: string, now: number) => ({
  ...{ fetchedAt: new Date(now).toISOString(), contentType, status, sha256 },
  ...{ etag: headers['etag'], lastModified: headers['last-modified'] },
});

/** A change to a further file that the page is made from is a change at the site too. */
export async function bodyHashOf({ bytes }: Loaded, { bodySha256, linkedHash }: ConvertedPage): Promise<string> {
  const own = bodySha256 ?? (await sha256(bytes));
  return linkedHash ? sha256(toBytes(own + linkedHash)) : own;
}

/** A fence or a rule ends many pages, so it is the last line with words that counts. */
const endingOf = ({ markdown }: ConvertedPage): string =>
  shortHash(
    textOf({ markdown: markdown.slice(-ENDING_LENGTH) })
      .split('\n')
      .findLast((line) => /\p{L}/u.test(line))
      ?.replace(/\d/g, '') ?? '',
  );

/** Adds a page's blobs to the journal, and gives its record under `url`. */
export async function recordPage(
  { journal, previous, clock }: Pick<Crawl, 'journal' | 'previous' | 'clock'>,
  url: string,
  reply: PageReply & { page: ConvertedPage },
  bodyHash: string,
  links: StoredLink[],
): Promise<PageRecord> {
  const { loaded, loader, page } = reply;
  const { title, tokens, strategy, warnings, anchors, places, convertedBy, masked, styles, signals } = page;
  const { contentSha256, textHash, linkedFragments } = await digestOf(page);
  const key = pageKey(url);
  const { etag, lastModified, ...response } = responseOf(loaded, bodyHash, clock.now());
  const canonicalUrl = cleanUrl(pageKey(loaded.url) === key ? loaded.url : withoutSecrets(loaded.url));
  const contentType = page.originalType ?? loaded.contentType;
  const fetched = { sourceUrl: cleanUrl(url), canonicalUrl, title, ...response, contentType };
  const original = { ...fetched, byteLength: loaded.bytes.length, outputPath: '', etag, lastModified };
  await journal.addBlob(toBytes(page.markdown), contentSha256);
  if (page.originalType) await journal.addBlob(loaded.bytes, bodyHash);
  const record: PageRecord = {
    ...{ key, ...fetched, ...(page.originalType ? { assets: [original] } : { etag, lastModified }) },
    ...{ contentSha256, textHash, linkedFragments, tokens, strategy, loader, warnings, anchors, places },
    ...{
      convertedBy,
      masked,
      styles,
      siteName: signals.siteName,
      description: page.description,
      standsFor: page.standsFor,
    },
    ...renderingFields(reply),
    linksBlob: await journal.addBlob(toBytes(JSON.stringify(links))),
    needsBody: page.linkedHash ? true : undefined,
    ending: masked && endingOf(page),
    passwordField: signals.passwordField || undefined,
    thin: isThin(reply) || undefined,
    form: signals.form || undefined,
    namesOther: (parseWebUrl(signals.canonical ?? '') && pageKey(signals.canonical!) !== key) || undefined,
  };
  const stored = previous.get(key);
  return stored && (await isAsStored(record, loaded.bytes, stored)) ? asFirstSeen(record, stored) : record;
}
