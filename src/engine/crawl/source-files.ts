// What the crawl does for a source whose URLs are not all web pages.
import { toText } from '../base/bytes.ts';
import type { Entry } from '../corpus/store.ts';
import { originalOf, type PageRecord } from '../model/page.ts';
import type { Seed } from '../sources/source.ts';
import type { Crawl } from './crawl-state.ts';
import { recordOf } from './page-record.ts';
import { readMarkdown } from './previous-pages.ts';

/** The page for a repository's file or a PDF. Undefined for an ordinary page. */
export async function readSourceFile(
  crawl: Crawl,
  entry: Entry,
): Promise<{ record: PageRecord; markdown(): Promise<string> } | undefined> {
  const { source, earlier, store, journal, clock, files } = crawl;
  if (!source.readFile) return undefined;
  const stored = await earlier.confirmable(entry.url);
  const paper = stored && originalOf(stored);
  const isWhole = stored?.key === entry.key && (!paper || (await store.hasBlob(paper.sha256)));
  const record = await source.readFile(entry, {
    ...files,
    before: earlier.get(entry.key),
    reusable: isWhole ? recordOf(stored) : undefined,
    addBlob: (bytes, name) => journal.addBlob(bytes, name),
    now: clock.now(),
  });
  if (!record) return undefined;
  const markdown = async () => {
    await journal.flush();
    return readMarkdown(record, store.readBlob);
  };
  return { record, markdown };
}

/** The URLs that the source wants once its pages are read. A failed page's earlier version stands in for it. */
export async function extraSeedsOf({ source, frontier, earlier, store, run }: Crawl): Promise<Seed[]> {
  async function* pages() {
    for (const { key, outcome } of frontier.all()) {
      const isKept = outcome.state === 'problem' && !outcome.gone;
      const page = outcome.state === 'page' ? outcome.page : isKept ? earlier.get(key) : undefined;
      if (!page || originalOf(page)) continue;
      const markdown = await store.readBlob(page.contentSha256);
      if (markdown) yield { url: page.canonicalUrl, markdown: toText(markdown) };
      else run.partialListing = true;
    }
  }
  return (await source.extraSeeds?.(pages())) ?? [];
}
