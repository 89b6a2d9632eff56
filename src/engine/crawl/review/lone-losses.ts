// Losses that are held back although they hit only a page or two.
import type { Corpus } from '../../corpus/corpus.ts';
import { isRetitled } from '../../corpus/snapshot-scraper/inherited.ts';
import { storedText } from '../../corpus/store.ts';
import { phrasesIn, shareIn } from '../../markdown/words.ts';
import { readMarkdown } from '../../model/entry.ts';
import type { CorpusPage, PageRecord } from '../../model/page.ts';
import { pageKey } from '../../url/identity.ts';
import type { Crawl } from '../context.ts';
import { LoginCheck } from './login-check.ts';
import { THRESHOLDS } from './thresholds.ts';

/** A stored page, and the page that its address gives now. */
export interface Revision {
  before: CorpusPage;
  after: PageRecord;
}

/** Without the login that the corpus was read with, every loss may be what only that login is shown. */
export async function lostWithLogin(
  crawl: Crawl,
  revisions: Revision[],
  previous: Corpus,
  corpus: Corpus,
): Promise<CorpusPage[]> {
  const { store, admission } = crawl;
  if (!new LoginCheck(crawl).isMissing) return [];
  const removed = new Set(corpus.changes.removed);
  const pages = previous.pages.filter(
    ({ partOf, sourceUrl }) => !partOf && removed.has(sourceUrl) && !admission.isExcluded(sourceUrl),
  );
  for (const { before, after } of revisions) {
    const [now, stored] = [phrasesIn(await readMarkdown(after, store.readBlob)), await storedText(before, store)];
    if (!stored || shareIn(phrasesIn(stored), now) < 1) pages.push(before);
  }
  return pages;
}

/**
 * A page whose title and text have given way to a few lines may be a notice, in any language. It is taken when the next
 * update finds the same.
 */
export async function replacedByFewLines(crawl: Crawl, revisions: Revision[], previous: Corpus) {
  const told = new Map(previous.problems.map(({ url, message }) => [pageKey(url), message]));
  const { leastTokens, retitled } = THRESHOLDS.shrunk;
  const held: { page: CorpusPage; message: string }[] = [];
  for (const { before, after } of revisions) {
    const isFewLines = after.thin && before.tokens >= leastTokens && after.tokens < before.tokens * retitled;
    const isKnownPage =
      before.key !== after.key && crawl.previous.get(after.key)?.contentSha256 === after.contentSha256;
    if (!isFewLines || isKnownPage || !isRetitled(after, before)) continue;
    const [now, stored] = [await readMarkdown(after, crawl.store.readBlob), await storedText(before, crawl.store)];
    const message = `Has become a few lines titled "${after.title}". If the next update finds the same, it is taken`;
    if (shareIn(phrasesIn(now), phrasesIn(stored)) < THRESHOLDS.text.kept && told.get(before.key) !== message)
      held.push({ page: before, message });
  }
  return held;
}
