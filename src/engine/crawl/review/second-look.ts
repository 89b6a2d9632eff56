// Before a refresh loses a page or a part of one, or takes a small change, it asks for that page again.
import { groupBy } from '../../base/maps.ts';
import { sortedBy } from '../../base/order.ts';
import { asFirstSeen } from '../../corpus/first-seen.ts';
import { storedText } from '../../corpus/store.ts';
import { textOf, wordsIn } from '../../markdown/words.ts';
import { type Entry, pageOf, readMarkdown, reasonOf } from '../../model/entry.ts';
import { type CorpusPage, latestResponseOf, type PageRecord } from '../../model/page.ts';
import { saysNotHere } from '../../model/problem.ts';
import { readsWebPages } from '../../sources/source.ts';
import type { Crawl } from '../context.ts';
import { isOnlyRestless, signatureOf } from './restless.ts';
import { THRESHOLDS } from './thresholds.ts';

/** A page that has changed a little. */
interface Edit {
  key: string;
  page: PageRecord;
  before: CorpusPage;
  signature: string;
}

/** The stored version that a page replaces, if the site itself has changed it. */
function replacedBy({ previous }: Pick<Crawl, 'previous'>, page: PageRecord | undefined): CorpusPage | undefined {
  const before = page?.textHash && !page.partOf ? previous.get(page.key) : undefined;
  if (!before || before.contentSha256 === page!.contentSha256) return undefined;
  return latestResponseOf(before).sha256 === latestResponseOf(page!).sha256 ? undefined : before;
}

const isMuchSmaller = (a: PageRecord, b: PageRecord): boolean =>
  a.tokens + THRESHOLDS.restlessTokens < b.tokens * THRESHOLDS.smaller;

export class SecondLook {
  private readonly looked = new Set<string>();

  /** `visitQueued` reads whatever has been put back into the frontier. */
  constructor(
    private readonly crawl: Crawl,
    private readonly visitQueued: () => Promise<void>,
  ) {}

  /** Each entry is looked at once. Returns whether there was any. */
  async take(): Promise<boolean> {
    const { frontier, clock, signal } = this.crawl;
    const entries = sortedBy(frontier.all(), ({ key }) => key).filter(({ key }) => !this.looked.has(key));
    const losses: Entry[] = [];
    const edits: Edit[] = [];
    for (const entry of entries) {
      if (await this.isLoss(entry)) losses.push(entry);
      else edits.push(...(await this.editOf(entry)));
    }
    const alike = [...groupBy(edits, ({ signature }) => signature).values()];
    if (!losses.length && !alike.length) return false;
    for (const { key } of [...losses, ...edits]) this.looked.add(key);
    // A deployment is over by then, and a clock has moved on.
    await clock.sleep(THRESHOLDS.secondLookMs, signal);
    frontier.reopen([...losses, ...alike.map((some) => some[0]!)]);
    await this.visitQueued();
    for (const first of losses) this.keepFuller(first);
    for (const some of alike) await this.settleEdits(some);
    return true;
  }

  private async isLoss(entry: Entry): Promise<boolean> {
    const { previous, frontier, source } = this.crawl;
    const { key, outcome } = entry;
    const reason = reasonOf(entry);
    if (reason === 'network') return true;
    // What a source says of its own pages, such as that one was renamed, needs no second opinion.
    if (!previous.get(key) || !readsWebPages(source)) return false;
    if (reason) return saysNotHere({ reason }) || ['redirected-away', 'empty', 'error-page'].includes(reason);
    if (outcome.state === 'alias')
      return pageOf(frontier.get(outcome.of))?.contentSha256 !== previous.get(key)!.contentSha256;
    const page = pageOf(entry);
    const before = replacedBy(this.crawl, page);
    if (!before || page!.tokens >= before.tokens) return false;
    if (isMuchSmaller(page!, before)) return true;
    // A reply that was cut off near its end is the beginning of the stored page.
    const [now, stored] = (await this.texts(before, page!)).map(wordsIn);
    return now!.length < stored!.length && now!.slice(0, -1).every((word, at) => word === stored![at]);
  }

  /** A clone has only the page's file, whose links have been made local, so there the texts are compared without them. */
  private async texts(before: CorpusPage, ...pages: PageRecord[]): Promise<string[]> {
    const { store } = this.crawl;
    const all = await Promise.all([
      ...pages.map((page) => readMarkdown(page, store.readBlob)),
      storedText(before, store),
    ]);
    return (await store.hasBlob(before.contentSha256)) ? all : all.map((markdown) => textOf({ markdown }));
  }

  private async editOf(entry: Entry): Promise<Edit[]> {
    const page = pageOf(entry);
    const before = replacedBy(this.crawl, page);
    if (!page || !before || isMuchSmaller(before, page)) return [];
    const [now, stored] = await this.texts(before, page);
    const signature = signatureOf(now!, stored!);
    return signature ? [{ key: entry.key, page, before, signature }] : [];
  }

  /** Of two replies in a row, the one with more of the page counts. */
  private keepFuller(entry: Entry): void {
    const { frontier } = this.crawl;
    const { key, outcome } = entry;
    const [first, second] = [pageOf(entry), frontier.get(key)!];
    const isWorse = first && (pageOf(second)?.tokens ?? 0) < first.tokens;
    if (isWorse || second.outcome.state === 'queued') frontier.settle(key, outcome);
  }

  /** The first of them has been read again, and stands for the others. */
  private async settleEdits(edits: Edit[]): Promise<void> {
    const { frontier } = this.crawl;
    const { key, page, before } = edits[0]!;
    const second = pageOf(frontier.get(key));
    if (second?.contentSha256 === before.contentSha256) return;
    const [now, again, stored] = second ? await this.texts(before, page, second) : [];
    if (!second || !isOnlyRestless(now!, again!, stored!, this.crawl.clock.now()))
      return this.keepFuller({ ...frontier.get(key)!, outcome: { state: 'page', page } });
    for (const edit of edits) {
      const { contentSha256, title, tokens, fileSha256, textHash = edit.page.textHash } = edit.before;
      const kept = { ...asFirstSeen(edit.page, edit.before), contentSha256, title, tokens, textHash, fileSha256 };
      frontier.settle(edit.key, { state: 'page', page: kept });
    }
  }
}
