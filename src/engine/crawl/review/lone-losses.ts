// Losses that are held back although they hit only a page or two.
import type { Corpus } from '../../corpus/corpus.ts';
import { isRetitled } from '../../corpus/snapshot-scraper/inherited.ts';
import { storedText } from '../../corpus/store.ts';
import { phrasesIn, shareIn, textOf } from '../../markdown/words.ts';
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

/** Whether `now` is the beginning of `stored`, and ends inside one of its sentences. */
function isCutOff(now: string, stored: string): boolean {
  const [start, whole] = [textOf({ markdown: now }).trimEnd(), textOf({ markdown: stored })];
  return /[\p{L}\d,]$/u.test(start) && whole.startsWith(start) && /^ ?[\p{L}\d]/u.test(whole.slice(start.length));
}

/**
 * A page whose title and text have given way to a few lines may be a notice, in any language, and one that breaks off
 * may come from a broken cache. Each is taken when the next update finds the same.
 */
export async function awaitingConfirmation(crawl: Crawl, revisions: Revision[], previous: Corpus) {
  const told = new Map(previous.problems.map(({ url, message }) => [pageKey(url), message]));
  const { leastTokens, retitled } = THRESHOLDS.shrunk;
  async function doubtAbout({ before, after }: Revision): Promise<string | undefined> {
    const isKnownPage =
      before.key !== after.key && crawl.previous.get(after.key)?.contentSha256 === after.contentSha256;
    if (isKnownPage || after.tokens >= before.tokens) return undefined;
    const [now, stored] = [await readMarkdown(after, crawl.store.readBlob), await storedText(before, crawl.store)];
    if (isCutOff(now, stored)) return 'Breaks off in mid-sentence';
    const isFewLines = after.thin && before.tokens >= leastTokens && after.tokens < before.tokens * retitled;
    const isReplaced =
      isFewLines && isRetitled(after, before) && shareIn(phrasesIn(now), phrasesIn(stored)) < THRESHOLDS.text.kept;
    return isReplaced ? `Has become a few lines titled "${after.title}"` : undefined;
  }
  const held: { page: CorpusPage; message: string }[] = [];
  for (const revision of revisions) {
    const doubt = await doubtAbout(revision);
    const message = `${doubt}. If the next update finds the same, it is taken`;
    if (doubt && told.get(revision.before.key) !== message) held.push({ page: revision.before, message });
  }
  return held;
}
