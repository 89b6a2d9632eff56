import { FetchError } from '../../base/errors.ts';
import type { Entry } from '../../corpus/store.ts';
import type { PageRecord } from '../../model/page.ts';
import { failed, isTransient, type ProblemOutcome } from '../../model/problem.ts';
import { hasLoginAddress, isThin, LoginNeeded, wallSign, wasRedirected } from '../../read/login-wall.ts';
import { hasContent, type PageReply, whyEmpty } from '../../read/reply.ts';
import { cleanUrl, pageKey, twinKey } from '../../url/identity.ts';
import type { Crawl } from '../crawl-state.ts';
import { skipped } from '../frontier/admission.ts';
import { looksLikeOutage, namesError, saysNotFound } from './error-page.ts';

const SOFT_404_WORDS = 400;
const FAULTS_IN_A_ROW = 15;
const WALLS_IN_A_ROW = 5;
const LOSSES_UNCHECKED = 2;

/** Judges whether a reply is the page that was asked for, and stops the crawl when the whole site is at fault. */
export class Verdict {
  private faultsInARow = 0;
  private wallsInARow = 0;
  private losses = 0;
  private readonly titles = new Map<string, number>();
  /** The titles and text hashes of what has turned out to be a wall. */
  private readonly walls = new Set<string | undefined>();

  constructor(private readonly crawl: Crawl) {}

  noteGood(page: PageRecord): void {
    this.crawl.witness.noteGood(page);
    this.faultsInARow = this.wallsInARow = 0;
  }

  /** Whether a page's text has turned out to be a wall since it was judged. */
  isWall(page: PageRecord): boolean {
    return this.walls.has(page.textHash) || this.walls.has(page.title);
  }

  /** A long run of passing faults, or the loss of several pages, is an outage if a page that was good fails too. */
  async noteFault(entry: Entry, { problem }: ProblemOutcome): Promise<void> {
    if (problem.reason === 'redirected-away') await this.checkSite(entry, 'a redirect to another page');
    const isLoss = problem.reason === 'not-found' && this.crawl.earlier.get(entry.key);
    const isDoubtful = isLoss
      ? ++this.losses > LOSSES_UNCHECKED
      : isTransient(problem) && ++this.faultsInARow % FAULTS_IN_A_ROW === 0;
    if (isDoubtful && (await this.crawl.witness.stateOf(entry.url)) === 'down')
      throw this.outage(entry, problem.message);
  }

  /** A fault that the status, the address or a wall shows. */
  async ofReply(entry: Entry, reply: PageReply): Promise<ProblemOutcome | undefined> {
    const { status, url } = reply.loaded;
    const sign = wallSign(reply);
    const formIsUsual = reply.page && !wasRedirected(reply) && this.crawl.witness.showsPasswordField(entry.url);
    if (sign && !formIsUsual && !this.isStart(entry)) {
      const fault = await this.ofWall(entry, reply, sign);
      if (fault) return fault;
    }
    if (status === 404 || status === 410) return failed(entry, 'not-found', `HTTP ${status}`);
    if (status >= 400 || (status >= 300 && status !== 304 && url === reply.asked))
      return failed(entry, 'http', `HTTP ${status}`);
    return undefined;
  }

  /** A fault that only the content shows. `timesSeen` counts the pages of this run with the same text. */
  async ofContent(
    entry: Entry,
    reply: PageReply,
    textHash: string,
    timesSeen: number,
  ): Promise<ProblemOutcome | undefined> {
    const { witness, earlier, run } = this.crawl;
    const { signals, links } = reply.page!;
    if (!hasContent(reply)) {
      const isFrameset =
        !reply.renderError && links.some((link) => link.kind === 'frame' && this.crawl.admission.covers(link.url));
      return isFrameset
        ? skipped(entry, 'not-a-page', 'Only holds frames, which are read as pages of their own')
        : failed(entry, 'empty', whyEmpty(reply));
    }
    const before = earlier.get(entry.key);
    if (before && looksLikeOutage(reply, before))
      return failed(entry, 'error-page', `Shows an error page: "${reply.page!.title}"`);
    const hasNewForm = signals.passwordField && !witness.showsPasswordField(entry.url);
    const isBareForm = isThin(reply) && (signals.form || hasNewForm);
    const replacesPage =
      before &&
      before.title !== reply.page!.title &&
      (signals.passwordField ? !before.passwordField : isBareForm && reply.page!.tokens * 2 < before.tokens);
    if (this.isStart(entry) && (replacesPage || (isBareForm && (await this.isOnlyPage(reply))))) {
      throw new LoginNeeded(entry.url, 'a form in place of the page');
    }
    const isRepeat = this.recurs(reply, timesSeen);
    // A wall without a form shows by recurring, which the very last page cannot.
    const isLastAndThin =
      this.crawl.frontier.tally.queued === 1 && isThin(reply) && !run.onlyFailed && before?.textHash !== textHash;
    if (hasNewForm || isRepeat || isBareForm || isLastAndThin) {
      await this.checkSite(
        entry,
        signals.form || signals.passwordField ? 'a form in place of its pages' : 'the same page at every address',
        reply,
        textHash,
      );
    }
    if (replacesPage)
      return failed(entry, 'login', 'Needs a sign-in: the site answered with a form in place of the page');
    if (await this.isSoft404(entry, reply, textHash)) {
      // A wall or an outage also answers every address alike.
      await this.checkSite(entry, 'the same page at every address', reply, textHash);
      return failed(entry, 'soft-404', 'The site shows its "not found" page, with status 200');
    }
    return undefined;
  }

  /** True the second, fourth and eighth time, and so on. A wall that shows a request number recurs only by its title. */
  private recurs(reply: PageReply, timesSeen: number): boolean {
    const { title, signals } = reply.page!;
    const titleSeen = isThin(reply) || signals.form ? (this.titles.get(title) ?? 0) + 1 : 0;
    if (titleSeen) this.titles.set(title, titleSeen);
    return [timesSeen, titleSeen].some((times) => times > 1 && Number.isInteger(Math.log2(times)));
  }

  private async isSoft404(entry: Entry, reply: PageReply, textHash: string): Promise<boolean> {
    const { witness, run, source } = this.crawl;
    if (saysNotFound(reply)) return true;
    if (!source.covers || entry.depth === 1 || reply.page!.signals.words >= SOFT_404_WORDS) return false;
    // Many hosts serve a front page in place of any that they lack.
    const isFront = [run.startUrl, run.scope].some((url) => url && twinKey(pageKey(url)) === twinKey(entry.key));
    if (textHash === this.startText() || (isFront && !namesError(reply))) return false;
    return witness.isCatchAll(reply, run.scope);
  }

  private isStart(entry: Entry): boolean {
    return entry.key === this.crawl.startKey;
  }

  /** Whether the site shows this page at every address, and it leads to no text. */
  private async isOnlyPage(reply: PageReply): Promise<boolean> {
    const { admission, witness, run } = this.crawl;
    const leadsOn = reply.page!.links.filter((link) => admission.covers(link.url)).length > 3;
    return !leadsOn && witness.isCatchAll(reply, run.scope);
  }

  private startText(): string | undefined {
    const outcome = this.crawl.frontier.get(pageKey(this.crawl.run.startUrl))?.outcome;
    return outcome?.state === 'page' ? outcome.page.textHash : undefined;
  }

  private async ofWall(entry: Entry, reply: PageReply, sign: string): Promise<ProblemOutcome | undefined> {
    const { run, frontier } = this.crawl;
    await this.checkSite(entry, sign);
    if (reply.loaded.status === 403) return failed(entry, 'forbidden', 'HTTP 403');
    if (reply.page && !wasRedirected(reply) && hasLoginAddress(entry.url))
      return skipped(entry, 'not-a-page', 'A sign-in page');
    // The front page of a private manual is often public.
    if (!run.askedToSignIn && ++this.wallsInARow >= Math.max(WALLS_IN_A_ROW, frontier.tally.pages)) {
      run.askedToSignIn = true;
      throw new LoginNeeded(entry.url, sign);
    }
    return failed(entry, 'login', `Needs a sign-in: the site answered with ${sign}`);
  }

  private async checkSite(entry: Entry, sign: string, reply?: PageReply, textHash?: string): Promise<void> {
    const { witness, frontier } = this.crawl;
    const state = await witness.stateOf(entry.url, reply && { reply, textHash });
    if (state === 'fine' || state === 'unknown' || (state === 'down' && !reply)) return;
    if (reply) this.walls.add(textHash).add(reply.page!.title);
    for (const { key, outcome } of frontier.all()) {
      if (outcome.state === 'page' && this.isWall(outcome.page)) frontier.settle(key, { state: 'queued' });
    }
    throw state === 'down' ? this.outage(entry, sign) : new LoginNeeded(cleanUrl(entry.url), sign);
  }

  private outage(entry: Entry, cause: string): FetchError {
    return new FetchError(
      'network',
      `${new URL(entry.url).host} has stopped serving its pages: ${cause}. Crawl again later to resume.`,
    );
  }
}
