import { FetchError, OffprintError, returnIfAboutPage } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { isTransientReply } from '../../load/retry.ts';
import { pageOf, readMarkdown, reasonOf } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { classifyWall, LoginNeeded } from '../../read/login-wall.ts';
import { type PageReply, wasRedirected } from '../../read/reply.ts';
import { stepsAtOnce } from '../../sources/settings.ts';
import { cleanUrl } from '../../url/identity.ts';
import type { Crawl } from '../context.ts';
import { byHost, type Doubt, doubtsIn, lookalikesIn, withoutCleared, witnessFor } from './doubts.ts';
import { isSamePage, looksLikeOutage, saysNotFound } from './error-page.ts';
import { LoginCheck } from './login-check.ts';
import { THRESHOLDS } from './thresholds.ts';

const SAME_EVERYWHERE = 'the same page at every address';

/** What stands in place of a page that was good, in words that follow "it answered with". */
function wallIn(reply: PageReply, witness: PageRecord): string | undefined {
  const known = { hasUsualPasswordField: witness.passwordField, previous: witness };
  const { sign, form, replacesPage } = classifyWall(reply, known);
  const isForm = replacesPage || (form && reply.page!.signals.passwordField && !witness.passwordField);
  return (
    sign ?? (isForm ? 'a form in place of its pages' : wasRedirected(reply) ? 'a redirect to another page' : undefined)
  );
}

/** Tells the failure of some pages from a wall or an outage of the whole site, by asking again for a page that was good. */
export class SiteReview {
  /** Once it has stopped the crawl, nothing that is in doubt can be trusted. */
  hasStopped = false;
  private doubtsAsked = 0;
  private readonly askedAgain = new Set<string>();

  readonly login: LoginCheck;

  constructor(private readonly crawl: Crawl) {
    this.login = new LoginCheck(crawl);
  }

  /** Throws if the crawl must stop. Before the end it only saves requests: it never clears or fails a page. */
  async check(when: 'early' | 'atEnd'): Promise<void> {
    try {
      await this.checkDoubts(when);
      await this.login.check(when);
    } catch (error) {
      this.hasStopped = error instanceof LoginNeeded || error instanceof FetchError;
      throw error;
    }
  }

  private async checkDoubts(when: 'early' | 'atEnd'): Promise<void> {
    const { frontier, previous, run } = this.crawl;
    const all = doubtsIn(frontier.all(), previous);
    const doubts =
      when === 'early'
        ? all.filter(({ why }) => why !== 'thin')
        : withoutCleared(all, frontier.all(), stepsAtOnce(run.settings));
    if (when === 'early' && doubts.length < Math.max(THRESHOLDS.earlyDoubts, this.doubtsAsked * 2)) return;
    this.doubtsAsked = doubts.length;
    let error: Error | undefined;
    for (const some of byHost(doubts)) error ??= await this.errorOfSite(some);
    const walled = doubts.filter((doubt) => reasonOf(doubt) === 'login');
    if (!error && !run.askedToSignIn && walled.length >= Math.max(THRESHOLDS.walled[when], frontier.tally.pages)) {
      run.askedToSignIn = true;
      error = new LoginNeeded(cleanUrl(walled[0]!.url), 'a sign-in for most pages');
    }
    if (error) throw error;
  }

  /** Queues again each group of lookalikes whose first now shows another title. Returns whether there is any. */
  async askAgain(): Promise<boolean> {
    const { frontier, previous, probes, secrets, privacy } = this.crawl;
    const { queued } = frontier.tally;
    frontier.reopen(privacy?.masks.takeMisjudged().map((key) => ({ key })) ?? []);
    for (const group of lookalikesIn(doubtsIn(frontier.all(), previous))) {
      const { canonicalUrl, title } = group[0]!;
      if (this.askedAgain.has(title)) continue;
      this.askedAgain.add(title);
      const page = (await probes.read(secrets.asWritten(canonicalUrl)))?.page;
      if (page && page.title !== title) frontier.reopen(group);
    }
    await this.login.reopenTeasers();
    return frontier.tally.queued > queued;
  }

  private async errorOfSite(all: Doubt[]): Promise<Error | undefined> {
    const { frontier, reader, secrets } = this.crawl;
    const counts = groupBy(all, ({ why }) => why);
    const doubts = all.filter(({ why }) => counts.get(why)!.length >= THRESHOLDS.doubts[why]);
    const witness = doubts.length ? witnessFor(doubts, frontier.all()) : undefined;
    if (!witness) return undefined;
    const request = { mayFollow: () => false, render: witness.loader === 'render', isProbe: true };
    const reply = await reader.read(secrets.asWritten(witness.canonicalUrl), request).catch(returnIfAboutPage);
    const hasFailed = reply instanceof OffprintError;
    const isDown = hasFailed
      ? reply.code !== 'hidden-redirect'
      : isTransientReply(reply.loaded) ||
        reply.loaded.status === 404 ||
        (reply.page && looksLikeOutage(reply, witness));
    const same = hasFailed ? undefined : await this.doubtLike(reply, witness, doubts);
    // A short page proves nothing unless the good page now looks like it, and a closed one is no sign of an outage.
    const first = same ?? doubts.find(({ why }) => why !== 'thin' && !(isDown && why === 'closed'));
    if (!first) return undefined;
    const { url, outcome } = first;
    const cause = outcome.state === 'problem' ? outcome.problem.message : SAME_EVERYWHERE;
    const outage = `${new URL(url).host} has stopped serving its pages: ${cause}. Crawl again later to resume.`;
    if (isDown) return new FetchError('network', outage);
    const wall = hasFailed ? 'a redirect to another site' : (wallIn(reply, witness) ?? (same && SAME_EVERYWHERE));
    return wall ? new LoginNeeded(cleanUrl(url), wall) : undefined;
  }

  /** The doubtful entry that shows what a good page has now turned into. */
  private async doubtLike(reply: PageReply, { title, tokens }: PageRecord, doubts: Doubt[]) {
    const { store, probes, run } = this.crawl;
    const now = reply.page;
    if (!now || (now.title === title && Math.abs(now.tokens - tokens) <= tokens * THRESHOLDS.sizeNoise))
      return undefined;
    for (const doubt of doubts) {
      const page = pageOf(doubt);
      const shown = page && { title: page.title, markdown: await readMarkdown(page, store.readBlob) };
      if (isSamePage(reply, { asked: doubt.url, page: shown })) return doubt;
      if (doubt.why === 'missing' && (saysNotFound(reply) || (await probes.isCatchAll(reply, run.scope)))) return doubt;
    }
    return undefined;
  }
}
