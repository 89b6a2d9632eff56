// Puts a page that has passed its checks into the store and the frontier.
import { toBytes } from '../base/bytes.ts';
import { partAddress } from '../formats/parts.ts';
import { type Entry, readLinks, readMarkdown, type StoredLink } from '../model/entry.ts';
import { type CorpusPage, latestResponseOf, type PageRecord, recordOf } from '../model/page.ts';
import { withoutLinkSecrets } from '../read/link-secrets.ts';
import { httpError, type PageReply } from '../read/reply.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { attachmentAsPage } from './attachments.ts';
import type { Crawl } from './context.ts';
import { type Described, describePage } from './page-record.ts';

/** A page with all that belongs to it, whether it was just converted or is confirmed as stored. */
export interface ReadyPage {
  record: PageRecord;
  parts: PageRecord[];
  links: StoredLink[];
  markdown(): Promise<string>;
}

async function addBlobs(
  { journal }: Crawl,
  { record, markdown, original }: Described,
  links: StoredLink[],
): Promise<PageRecord> {
  await journal.addBlob(toBytes(markdown), record.contentSha256);
  if (original) await journal.addBlob(original, record.sha256);
  return { ...record, linksBlob: await journal.addBlob(toBytes(JSON.stringify(links))) };
}

export async function convertedPage(
  crawl: Crawl,
  reply: PageReply,
  described: Described,
  links: StoredLink[],
): Promise<ReadyPage> {
  const { record, markdown } = described;
  const parts: PageRecord[] = [];
  for (const { name, ...page } of reply.page!.parts ?? []) {
    const url = partAddress(name, record.sourceUrl);
    const part = await describePage(
      url,
      { ...reply, page: withoutLinkSecrets(page, reply.loaded.url) },
      crawl.previous.get(pageKey(url)),
      crawl.clock.now(),
      latestResponseOf(record).sha256,
    );
    parts.push({ ...(await addBlobs(crawl, part, [])), partOf: record.key });
  }
  return { record: await addBlobs(crawl, described, links), parts, links, markdown: async () => markdown };
}

export async function confirmedPage({ store, previous }: Crawl, page: CorpusPage): Promise<ReadyPage> {
  return {
    record: recordOf(page),
    parts: previous.partsOf(page.key).map(recordOf),
    links: (await readLinks(page, store.readBlob)) ?? [],
    markdown: () => readMarkdown(page, store.readBlob),
  };
}

/** The page that the source gives by itself, or knows to be unchanged. Undefined leaves the URL to the reader. */
export async function pageFromSource(crawl: Crawl, entry: Entry): Promise<ReadyPage | undefined> {
  const { source, previous, reader, clock } = crawl;
  const storedPage = async () =>
    (await previous.confirmable(entry.url))?.key === entry.key ? previous.get(entry.key) : undefined;
  const unchanged = entry.version && previous.get(entry.key)?.version === entry.version && (await storedPage());
  if (unchanged) return confirmedPage(crawl, { ...unchanged, ...entry.place });
  const validatorsFor = async (url: string) => (await storedPage()) && previous.validatorsFor(url);
  const context = { ...crawl.sourceContext, validatorsFor };
  const file = await (entry.isAttachment ? attachmentAsPage(crawl, entry, context) : source.load?.(entry, context));
  if (!file) return undefined;
  const reply = await reader.convert(entry.url, file.loaded, 'fetch', { url: cleanUrl(entry.url), ...file.conversion });
  const { page } = reply;
  if (!page) {
    const confirmed = file.loaded.status === 304 && (await storedPage());
    if (confirmed) return confirmedPage(crawl, { ...confirmed, ...entry.place });
    throw httpError(file.loaded);
  }
  const described = await describePage(
    entry.url,
    { ...reply, page: withoutLinkSecrets(page, reply.loaded.url) },
    previous.get(entry.key),
    clock.now(),
  );
  // Without its text's hash, no check compares it with other pages.
  const record = {
    ...described.record,
    textHash: undefined,
    passwordField: undefined,
    version: entry.version,
    ...entry.place,
    ...file.fields,
  };
  const links = entry.isAttachment ? [] : crawl.admission.linksToStore(page.links, entry.url);
  return convertedPage(crawl, reply, { ...described, record }, links);
}
