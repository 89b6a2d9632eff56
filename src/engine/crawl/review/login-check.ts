// A login may end at any moment, and what the site shows then may pass for pages: teasers, a welcome, a 404. So a page
// that was good is asked for again. What has been read since the last such answer is not trusted until the next.
import { FetchError, OffprintError, returnIfAboutPage } from '../../base/errors.ts';
import { PLACEHOLDER } from '../../base/looks-random.ts';
import { groupBy } from '../../base/maps.ts';
import { sortedBy } from '../../base/order.ts';
import { isTransientReply } from '../../load/retry.ts';
import { phrasesIn } from '../../markdown/words.ts';
import { type Entry, pageOf, readMarkdown } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { PHRASES_OF_A_PASSAGE } from '../../privacy/stranger.ts';
import { LoginNeeded } from '../../read/login-wall.ts';
import { wasRedirected } from '../../read/reply.ts';
import { readsWebPages } from '../../sources/source.ts';
import { pageKey } from '../../url/identity.ts';
import type { Crawl } from '../context.ts';
import { THRESHOLDS } from './thresholds.ts';

export class LoginCheck {
  private signsAsked = 0;
  private readonly endingsAsked = new Set<string>();

  constructor(private readonly crawl: Crawl) {}

  /** Throws if the login has ended. */
  async check(when: 'early' | 'atEnd'): Promise<void> {
    const { run, clock } = this.crawl;
    // The page that showed the login last time may be gone. Another then becomes the witness.
    if (when === 'atEnd' && this.isMissing) await this.isPrivateElsewhere();
    const witness = this.witness();
    const unconfirmed = witness ? this.unconfirmed().filter(({ key }) => key !== witness.page.key) : [];
    if (!witness || run.acceptsChanges || !unconfirmed.length || (when === 'early' && !this.isDue(unconfirmed))) return;
    const askedAt = new Date(clock.now()).toISOString();
    const holds = (await this.shows(witness.page, witness.isPrivate)) || (await this.isPrivateElsewhere(witness.page));
    if (holds) return void (run.loginHeldAt = askedAt);
    throw new LoginNeeded(witness.page.sourceUrl, 'less than it had shown of this page while you were signed in');
  }

  /**
   * Puts back what was read since the login last held, and the `doubts`: at a stop, and when a run resumes that may have
   * been cut off unawares. The witness stays, as the proof of what the login shows.
   */
  reopenUnconfirmed(doubts: Entry[] = []): void {
    const witness = this.witness();
    const suspects = witness ? [...doubts, ...this.unconfirmed()] : doubts;
    this.crawl.frontier.reopen(suspects.filter(({ key }) => key !== witness?.page.key));
  }

  /**
   * A login may also lapse and come back, as when the user signs in in another tab. Teasers all end alike, so one new
   * page with each shared ending is asked for again. If that has more now, they all are.
   */
  async reopenTeasers(): Promise<void> {
    const { frontier, probes, secrets } = this.crawl;
    const groups = this.witness() ? sharedEndings(this.changedPages()) : [];
    for (const group of sortedBy(groups, ([first]) => first!.ending!)) {
      const [shortest] = group.toSorted((a, b) => a.tokens - b.tokens);
      if (this.endingsAsked.has(shortest!.ending!) || this.endingsAsked.size >= THRESHOLDS.login.endings) continue;
      this.endingsAsked.add(shortest!.ending!);
      const now = (await probes.read(secrets.asWritten(shortest!.canonicalUrl), shortest))?.page;
      if (now && now.tokens > shortest!.tokens * (1 + THRESHOLDS.sizeNoise)) frontier.reopen(group);
    }
  }

  /** Whether the corpus was read with a login, and nothing in this refresh has shown one. */
  get isMissing(): boolean {
    const { previous, source } = this.crawl;
    return !!previous.corpus?.privatePage && readsWebPages(source) && !this.witness()?.isPrivate;
  }

  /** A page of this run that showed the login, or else the one that did last time and is as it was. */
  private witness(): { page: PageRecord; isPrivate: boolean } | undefined {
    const { run, previous, frontier, source } = this.crawl;
    const pageAt = (url?: string) => (url ? pageOf(frontier.get(pageKey(url))) : undefined);
    const [own, earlier] = [pageAt(run.witness?.url), pageAt(previous.corpus?.privatePage)];
    if (!readsWebPages(source)) return undefined;
    if (own && run.witness!.isPrivate) return { page: own, isPrivate: true };
    if (earlier && earlier.contentSha256 === previous.get(earlier.key)?.contentSha256)
      return { page: earlier, isPrivate: true };
    return own && { page: own, isPrivate: false };
  }

  private changedPages(): PageRecord[] {
    const { frontier, previous } = this.crawl;
    return frontier
      .pages()
      .filter((page) => page.textHash && page.contentSha256 !== previous.get(page.key)?.contentSha256);
  }

  /** What is as it was last time needs no trust. A redirect or a failure has no time, so each new one is in doubt. */
  private unconfirmed(): Entry[] {
    const { frontier, previous, run } = this.crawl;
    const since = run.loginHeldAt ?? '';
    const fresh = new Set(this.changedPages().flatMap(({ key, fetchedAt }) => (fetchedAt >= since ? key : [])));
    const aliasesBefore = new Set(previous.corpus?.pages.flatMap(({ aliases }) => aliases.map(pageKey)));
    const failedBefore = new Set(previous.corpus?.problems.map(({ url, reason }) => `${pageKey(url)} ${reason}`));
    return frontier.all().filter(({ key, outcome, isGuess }) => {
      if (outcome.state === 'alias') return fresh.has(outcome.of) || !aliasesBefore.has(key);
      if (outcome.state !== 'problem') return fresh.has(key);
      const { kind, reason } = outcome.problem;
      return (
        (kind === 'error' || reason === 'redirected-away') &&
        !failedBefore.has(`${key} ${reason}`) &&
        (!isGuess || !!previous.get(key))
      );
    });
  }

  /** After many pages, and sooner where they begin to shrink or to end alike. */
  private isDue(unconfirmed: Entry[]): boolean {
    const pages = unconfirmed.flatMap((entry) => pageOf(entry) ?? []);
    const hasShrunk = ({ key, tokens }: PageRecord) =>
      tokens < (this.crawl.previous.get(key)?.tokens ?? 0) * THRESHOLDS.smaller;
    const signs = new Set([...pages.filter(hasShrunk), ...sharedEndings(pages).flat()]).size;
    if (signs < Math.max(THRESHOLDS.earlyDoubts, this.signsAsked * 2)) return pages.length >= THRESHOLDS.login.pages;
    this.signsAsked = signs;
    return true;
  }

  /** Whether the page still shows the login. A page that has lost a passage may also have been edited, which a stranger can tell. */
  private async shows(good: PageRecord, isPrivate: boolean, asksStranger = !isPrivate): Promise<boolean> {
    const { reader, secrets, store, privacy, frontier } = this.crawl;
    const request = { mayFollow: () => false, render: good.loader === 'render', isProbe: true };
    const reply = await reader.read(secrets.asWritten(good.canonicalUrl), request).catch(returnIfAboutPage);
    const hasFailed = reply instanceof OffprintError;
    if (hasFailed ? reply.code !== 'hidden-redirect' : isTransientReply(reply.loaded))
      throw new FetchError(
        'network',
        `${new URL(good.canonicalUrl).host} has stopped serving its pages. Crawl again later to resume.`,
      );
    if (hasFailed || !reply.page || wasRedirected(reply)) return false;
    const { page } = reply;
    const [before, now] = [phrasesIn(await readMarkdown(good, store.readBlob)), phrasesIn(page.markdown)];
    const lost = [...before].filter((phrase) => !now.has(phrase) && !phrase.includes(PLACEHOLDER.toLowerCase())).length;
    if (lost < PHRASES_OF_A_PASSAGE && !asksStranger) return true;
    // A box with a random article loses its words too, and gains about as many.
    const isRestless = page.title === good.title && [...now].filter((phrase) => !before.has(phrase)).length * 2 >= lost;
    if (lost >= PHRASES_OF_A_PASSAGE && lost > before.size * THRESHOLDS.sizeNoise && !isRestless) return false;
    const comparison = await privacy?.compare(frontier.get(good.key)!, { ...reply, page });
    return !!(isPrivate ? comparison?.isPrivate : comparison?.knowsUser);
  }

  /**
   * The witness itself may have been removed, or opened to all. Another page serves only if it is known to be good: it
   * is as it was last time, or was read before the login last held. The start page may come from a cache, so it
   * vouches for no more than one other.
   */
  private async isPrivateElsewhere(witness?: PageRecord): Promise<boolean> {
    const { frontier, privacy, run } = this.crawl;
    const unconfirmed = this.unconfirmed().map(({ key }) => key);
    const doubted = new Set([
      witness?.key,
      unconfirmed.length > 1 && run.startUrl && pageKey(run.startUrl),
      ...unconfirmed,
    ]);
    const others = privacy ? frontier.pages().filter(({ key, textHash }) => textHash && !doubted.has(key)) : [];
    for (const page of others.toSorted((a, b) => b.tokens - a.tokens).slice(0, THRESHOLDS.login.otherWitnesses))
      if (await this.shows(page, true, true)) return true;
    return false;
  }
}

const sharedEndings = (pages: PageRecord[]): PageRecord[][] =>
  [...groupBy(pages, ({ ending }) => ending).values()].filter((group) => group.length > 1);
