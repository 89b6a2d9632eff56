import { FetchError } from '../../base/errors.ts';
import type { Run } from '../../corpus/corpus.ts';
import { findLinks } from '../../markdown/scan/links.ts';
import type { Entry } from '../../model/entry.ts';
import type { PageRecord } from '../../model/page.ts';
import { failed, isTransient, type ProblemOutcome, skipped } from '../../model/problem.ts';
import { classifyWall, hasLoginAddress, LoginNeeded } from '../../read/login-wall.ts';
import { hasContent, isFeed, isThin, type PageReply, wasRedirected, whyEmpty } from '../../read/reply.ts';
import type { Source } from '../../sources/source.ts';
import { cleanUrl, pageKey, looseKey } from '../../url/identity.ts';
import { decodeLeniently, parseWebUrl } from '../../url/web-url.ts';
import { looksLikeOutage, namesError, saysNotFound } from './error-page.ts';
import type { Doubtful, Witness } from './witness.ts';

const SOFT_404_WORDS = 400;
const FAILURES_IN_A_ROW = 15;
const WALLS_IN_A_ROW = 5;
const LOSSES_UNCHECKED = 2;
const SAME_EVERYWHERE = 'the same page at every address';

/** This URL has a problem, or the whole site has one and the crawl must stop. */
export type Decision = ProblemOutcome | { state: 'stop'; error: Error };

/** Where a URL stands in its crawl. */
export interface Facts {
  /** The source has already found it to be no wall. */
  isStart: boolean;
  /** No link to it has been seen. */
  isGuess: boolean;
  /** The user says that it is a page. */
  isDeclared: boolean;
  isLast: boolean;
  pageCount: number;
  startTextHash: string | undefined;
  previous: PageRecord | undefined;
}

interface ContentFacts extends Facts {
  textHash: string;
  /** How many pages of this run have had this text. */
  timesSeen: number;
}

const stop = (error: Error): Decision => ({ state: 'stop', error });

const outage = (url: string, cause: string): Decision =>
  stop(
    new FetchError(
      'network',
      `${new URL(url).host} has stopped serving its pages: ${cause}. Crawl again later to resume.`,
    ),
  );

/** A server's own list of a folder is titled after its path. */
const isFolderListing = ({ page, loaded }: PageReply): boolean =>
  `${page!.title.replace(/\/$/, '')}/`.endsWith(` ${decodeLeniently(new URL(loaded.url).pathname)}`);

/** Decides whether a reply is the page that was asked for. No decision means that it is. */
export class ReplyCheck {
  private failuresInARow = 0;
  private wallsInARow = 0;
  private losses = 0;
  private readonly titles = new Map<string, number>();
  /** The titles and text hashes of what has turned out to be a wall. */
  private readonly walls = new Set<string | undefined>();

  constructor(
    private readonly run: Run,
    private readonly source: Source,
    private readonly witness: Witness,
  ) {}

  noteGood(page: PageRecord): void {
    this.witness.noteGood(page);
    this.failuresInARow = this.wallsInARow = 0;
  }

  /** Whether a page's text has turned out to be a wall since it was checked. */
  isKnownWall(page: PageRecord): boolean {
    return this.walls.has(page.textHash) || this.walls.has(page.title);
  }

  /** Many transient failures in a row, or the loss of several stored pages, are an outage if a good page fails too. */
  async ofFailure({ url }: Entry, outcome: ProblemOutcome, wasStored: boolean): Promise<Decision> {
    const { problem } = outcome;
    if (problem.reason === 'redirected-away') return (await this.ofSite(url, 'a redirect to another page')) ?? outcome;
    const isDoubtful =
      problem.reason === 'not-found' && wasStored
        ? ++this.losses > LOSSES_UNCHECKED
        : isTransient(problem) && ++this.failuresInARow % FAILURES_IN_A_ROW === 0;
    return isDoubtful && (await this.witness.stateOf(url)) === 'down' ? outage(url, problem.message) : outcome;
  }

  /** By the status, the address and the signs of a wall. */
  async ofReply(entry: Entry, reply: PageReply, facts: Facts): Promise<Decision | undefined> {
    const { status, url } = reply.loaded;
    const { sign } = classifyWall(reply, { hasUsualPasswordField: this.witness.showsPasswordField(entry.url) });
    const isOwnForm = facts.isDeclared && !!reply.page && !wasRedirected(reply);
    if (sign && !facts.isStart && !isOwnForm)
      return (await this.ofSite(entry.url, sign)) ?? this.ofClosedPage(entry, reply, sign, facts);
    if (status === 404 || status === 410) return failed(entry, 'not-found', `HTTP ${status}`);
    const isUnusable = status >= 400 || (status >= 300 && status !== 304 && url === reply.asked);
    return isUnusable ? failed(entry, 'http', `HTTP ${status}`) : undefined;
  }

  /** By the content, compared with the page's stored version and with the site's other pages. */
  async ofContent(entry: Entry, reply: PageReply, facts: ContentFacts): Promise<Decision | undefined> {
    const { previous, textHash } = facts;
    const { signals, links, title } = reply.page!;
    // Where no script can be run, a little is all that there is.
    if (!hasContent(reply) && !(this.source.policy.loadsByListing && reply.page!.markdown)) {
      return !reply.renderError && links.some((link) => link.kind === 'frame' && this.covers(link.url))
        ? skipped(entry, 'not-a-page', 'Only holds frames, which are read as pages of their own')
        : failed(entry, 'empty', whyEmpty(reply));
    }
    if (entry.depth > 1 && !facts.isDeclared && isFeed(reply.loaded))
      return { ...skipped(entry, 'not-a-page', 'Not a page: it is a feed'), gone: true };
    if (facts.isGuess && !previous && isFolderListing(reply))
      return { ...skipped(entry, 'not-a-page', 'Not a page: it lists the files of a folder'), gone: true };
    if (previous && !this.run.acceptsChanges && looksLikeOutage(reply, previous))
      return failed(entry, 'error-page', `Shows an error page: "${title}"`);
    const { form, replacesPage } = classifyWall(reply, {
      previous,
      hasUsualPasswordField: this.witness.showsPasswordField(entry.url),
    });
    if (facts.isStart && (replacesPage || (form === 'bare' && (await this.isOnlyPage(reply)))))
      return stop(new LoginNeeded(entry.url, 'a form in place of the page'));
    // A login page with no form is recognised when its text repeats. Nothing repeats the last URL, so that is checked anyway.
    const isLastAndThin = facts.isLast && isThin(reply) && !this.run.onlyFailed && previous?.textHash !== textHash;
    if (this.isRepeat(reply, facts.timesSeen) || form || isLastAndThin) {
      const sign = signals.form || signals.passwordField ? 'a form in place of its pages' : SAME_EVERYWHERE;
      const decision = await this.ofSite(entry.url, sign, { reply, textHash });
      if (decision) return decision;
    }
    if (replacesPage)
      return failed(entry, 'login', 'Needs a sign-in: the site answered with a form in place of the page');
    if (!(await this.isSoft404(entry, reply, facts))) return undefined;
    // A wall or an outage also answers every address alike.
    return (
      (await this.ofSite(entry.url, SAME_EVERYWHERE, { reply, textHash })) ??
      failed(entry, 'soft-404', 'The site shows its "not found" page, with status 200')
    );
  }

  /** True the second, fourth and eighth time, and so on. A wall that shows a request number repeats only its title. */
  private isRepeat(reply: PageReply, timesSeen: number): boolean {
    const { title, signals } = reply.page!;
    const titleSeen = isThin(reply) || signals.form ? (this.titles.get(title) ?? 0) + 1 : 0;
    if (titleSeen) this.titles.set(title, titleSeen);
    return [timesSeen, titleSeen].some((times) => times > 1 && Number.isInteger(Math.log2(times)));
  }

  private async isSoft404(entry: Entry, reply: PageReply, facts: ContentFacts): Promise<boolean> {
    const { startUrl, scope } = this.run;
    if (saysNotFound(reply)) return true;
    const { title, signals, markdown } = reply.page!;
    const isTrusted = facts.isGuess ? facts.previous?.title === title : entry.depth === 1;
    if (!this.source.policy.followsLinks || isTrusted || (signals.words >= SOFT_404_WORDS && !facts.isGuess))
      return false;
    // Many hosts serve a front page in place of any that they lack. Where no link says so, a front page leads on.
    const isAt = (url: string) => !!url && looseKey(pageKey(url)) === looseKey(entry.key);
    const isFront = facts.isGuess
      ? isAt(scope) && findLinks(markdown).some(({ url }) => parseWebUrl(url) && this.covers(url) && !isAt(url))
      : isAt(startUrl) || isAt(scope);
    if (facts.textHash === facts.startTextHash || (isFront && !namesError(reply))) return false;
    return this.witness.isCatchAll(reply, scope);
  }

  /** Whether the site shows this page at every address, and it has few links into the section. */
  private async isOnlyPage(reply: PageReply): Promise<boolean> {
    const leadsOn = reply.page!.links.filter((link) => this.covers(link.url)).length > 3;
    return !leadsOn && this.witness.isCatchAll(reply, this.run.scope);
  }

  private covers(url: string): boolean {
    return !!this.source.covers?.(url, this.run.scope);
  }

  /** For a wall in front of one page, on a site whose other pages are open. */
  private ofClosedPage(entry: Entry, reply: PageReply, sign: string, { pageCount }: Facts): Decision {
    if (reply.loaded.status === 403) return failed(entry, 'forbidden', 'HTTP 403');
    if (reply.page && !wasRedirected(reply) && hasLoginAddress(entry.url))
      return skipped(entry, 'not-a-page', 'A sign-in page');
    // The front page of a private manual is often public.
    if (!this.run.askedToSignIn && ++this.wallsInARow >= Math.max(WALLS_IN_A_ROW, pageCount)) {
      this.run.askedToSignIn = true;
      return stop(new LoginNeeded(entry.url, sign));
    }
    return failed(entry, 'login', `Needs a sign-in: the site answered with ${sign}`);
  }

  /** Stops the crawl if a page that was good now fails in the same way. */
  private async ofSite(url: string, sign: string, doubtful?: Doubtful): Promise<Decision | undefined> {
    const state = await this.witness.stateOf(url, doubtful);
    if (state === 'fine' || state === 'unknown' || (state === 'down' && !doubtful)) return undefined;
    if (doubtful) this.walls.add(doubtful.textHash).add(doubtful.reply.page!.title);
    return state === 'down' ? outage(url, sign) : stop(new LoginNeeded(cleanUrl(url), sign));
  }
}
