import { type Entry, readLinks, type StoredLink } from '../model/entry.ts';
import { originalOf } from '../model/page.ts';
import { outcomeOfError, skipped } from '../model/problem.ts';
import { followForwards } from '../read/follow-forwards.ts';
import { httpError, type PageReply } from '../read/reply.ts';
import { cleanUrl, pageKey, withoutSecrets } from '../url/identity.ts';
import { withoutTokens } from '../url/unsafe-link.ts';
import { type Crawl, lacksRendering } from './context.ts';
import { notAPage } from './links/downloads.ts';
import type { Decision, Facts } from './review/reply-check.ts';
import { withoutFiles } from './images.ts';
import { confirmedPage, convertedPage, pageFromSource, type ReadyPage } from './keep-page.ts';
import { describePage } from './page-record.ts';
import { viewsOutside } from './links/views/own-views.ts';

/** One step of the crawl: loads a URL, and settles it together with the links that it leads to. */
export class Visitor {
  private readonly reloaded = new Set<string>();

  constructor(private readonly crawl: Crawl) {}

  async visit(entry: Entry): Promise<void> {
    const { source, robots, traps, frontier, previous } = this.crawl;
    const { policy } = source;
    const original = policy.mergesDuplicates && !previous.get(entry.key) && traps.parameters.pageRepeatedBy(entry.key);
    if (original && frontier.get(original)?.outcome.state === 'page')
      return frontier.settle(entry.key, { state: 'alias', of: original });
    let reply: PageReply;
    try {
      if (policy.obeysRobots && !(await robots.allows(entry.url)))
        return this.fail(entry, skipped(entry, 'robots', "Forbidden by the site's robots.txt"));
      const given = await pageFromSource(this.crawl, entry);
      if (given) return this.keep(entry, given);
      if (previous.get(entry.key)?.strategy === 'pdf' && this.skipsPdf(entry))
        return this.fail(entry, { ...notAPage(entry), gone: true });
      if (await this.isDownload(entry)) return this.fail(entry, notAPage(entry));
      reply = await this.read(entry);
    } catch (error) {
      const outcome = outcomeOfError(entry, error);
      // The attachment itself is stored, so nothing is lost.
      const isStored = entry.isAttachment && entry.file;
      const message = `Stored only as a file. ${outcome.problem.message}`;
      return this.fail(entry, isStored ? { ...skipped(entry, 'not-a-page', message), gone: true } : outcome);
    }
    const decision = await this.crawl.replyCheck.ofReply(entry, reply, this.factsOf(entry));
    if (decision) return this.fail(entry, decision);
    const { url } = reply.loaded;
    const hasMoved = pageKey(url) !== entry.key && !(policy.trustsListedUrls && (await this.mayGoTo(url, entry.url)));
    if (hasMoved || (!reply.page && reply.loaded.status !== 304)) return this.followRedirect(entry, reply);
    return this.accept(entry, reply);
  }

  /** The user has to name a PDF, or ask for all that are linked. */
  private skipsPdf({ url, depth }: Entry): boolean {
    const { run, admission } = this.crawl;
    return depth > 1 && !run.settings.pdfs && !admission.isDeclared(url);
  }

  private async isDownload({ key, url, depth }: Entry): Promise<boolean> {
    const { downloads, previous, admission, secrets } = this.crawl;
    if (depth === 1 || !downloads.mayBeOne(url) || previous.get(key) || admission.isDeclared(url)) return false;
    return downloads.isOne(secrets.asWritten(url), { mayFollow: (target) => this.mayGoTo(target, url) });
  }

  private async read(entry: Entry): Promise<PageReply> {
    const { key, url } = entry;
    const { preloaded, secrets } = this.crawl;
    const reply = preloaded.get(key) ?? (await this.readAt(url, this.skipsPdf(entry)));
    preloaded.delete(key);
    const arrived = reply.loaded.url === secrets.asWritten(url) ? url : await secrets.withoutSession(reply.loaded.url);
    return { ...reply, asked: url, loaded: { ...reply.loaded, url: arrived } };
  }

  private async readAt(url: string, skipsOptional: boolean): Promise<PageReply> {
    const { reader, previous, source, secrets } = this.crawl;
    const written = secrets.asWritten(url);
    const request = {
      skipsOptional,
      mayFollow: (target: string) => this.mayGoTo(target, url),
      render: previous.get(pageKey(url))?.loader === 'render',
    };
    const reply = await followForwards(reader, written, { ...request, validators: await previous.validatorsFor(url) });
    if (reply.loaded.status !== 304) return reply;
    const confirmed = await previous.confirmable(url);
    const isThatPage =
      confirmed &&
      pageKey(confirmed.canonicalUrl) === pageKey(reply.loaded.url === written ? url : reply.loaded.url) &&
      (!source.policy.trustsListedUrls || confirmed.key === pageKey(url));
    return isThatPage ? reply : followForwards(reader, written, request);
  }

  private async mayGoTo(url: string, from?: string): Promise<boolean> {
    const { source, frontier, mayVisit } = this.crawl;
    const isSeed = from && source.policy.trustsListedUrls && frontier.get(pageKey(from))?.depth === 1;
    return !source.policy.followsLinks || !!isSeed || mayVisit(url);
  }

  private async followRedirect(entry: Entry, reply: PageReply): Promise<void> {
    const { frontier, admission } = this.crawl;
    const { url, status } = reply.loaded;
    if ((!reply.page && status !== 304) || !(await this.mayGoTo(url))) {
      const outcome = skipped(
        entry,
        'redirected-away',
        `Redirects to ${withoutTokens(withoutSecrets(cleanUrl(url)))}, which is not part of this crawl`,
      );
      return this.fail(entry, status === 301 || status === 308 ? { ...outcome, gone: true } : outcome);
    }
    const key = pageKey(url);
    if (!frontier.get(key) || /^(depth-limit|pending)$/.test(frontier.problemOf(key)?.reason ?? '')) {
      const found = { key, url, depth: entry.depth, linkedFrom: entry.linkedFrom, isGuess: entry.isGuess };
      frontier.put({ ...found, outcome: admission.versionOutcome(found) });
    }
    if (frontier.isWaiting(key)) {
      frontier.claim(key);
      try {
        await this.accept(frontier.get(key)!, reply);
      } finally {
        frontier.release(key);
      }
    }
    // A route of a file may be one of the parts that it has just given.
    if (frontier.get(entry.key)!.outcome.state !== 'page') frontier.settle(entry.key, { state: 'alias', of: key });
  }

  private async accept(entry: Entry, reply: PageReply): Promise<void> {
    const { previous, admission, traps, clock, frontier, replyCheck, secrets } = this.crawl;
    const stored = previous.get(entry.key);
    const page = reply.page && (await secrets.pageWithoutSessions(reply, reply.page));
    if (!page) {
      if (!stored) return this.fail(entry, outcomeOfError(entry, httpError(reply.loaded)));
      const confirmed = await confirmedPage(this.crawl, stored);
      if (stored.textHash) await traps.note(entry.key, stored.textHash, confirmed.markdown);
      return this.keep(entry, confirmed);
    }
    const described = await describePage(frontier.get(entry.key)!.url, { ...reply, page }, stored, clock.now());
    const textHash = described.record.textHash!;
    const found = [page, ...(page.parts ?? [])].flatMap((one) => one.links);
    const links = admission.linksToStore(found, reply.loaded.url);
    const timesSeen = await traps.note(entry.key, textHash, async () => described.markdown);
    const decision = await replyCheck.ofContent(entry, reply, { ...this.factsOf(entry), textHash, timesSeen });
    if (decision) return this.fail(entry, decision, links, textHash);
    described.record.version = entry.version;
    // Its links are stored bare and may not open so, which leaves a 304 of no use.
    if (page.links.some(({ url }) => secrets.hadKey(url))) described.record.needsBody = true;
    described.record.views = viewsOutside(reply.loaded.url, page.links, this.crawl.run.scope);
    return this.keep(entry, await convertedPage(this.crawl, reply, described, links));
  }

  private async keep(entry: Entry, { record, parts, links, markdown }: ReadyPage): Promise<void> {
    const { images, frontier, run, emit, replyCheck } = this.crawl;
    let page = originalOf(record) ? record : withoutFiles(record);
    if (images && !originalOf(record)) page = await images.addTo(page, await markdown());
    // The site turned out to need rendering while this page was on its way. Left unsettled, it is loaded again.
    if (lacksRendering(page, run) && !this.reloaded.has(entry.key)) return void this.reloaded.add(entry.key);
    if (replyCheck.isKnownWall(page)) return;
    frontier.settle(entry.key, { state: 'page', page });
    for (const part of parts)
      frontier.put({ key: part.key, url: part.sourceUrl, depth: entry.depth, outcome: { state: 'page', page: part } });
    this.admit(links, entry, page.textHash);
    replyCheck.noteGood(page);
    emit({ type: 'page', url: page.sourceUrl, title: page.title, tokens: page.tokens });
  }

  /** The stored version's links are followed, so that a failed page does not cut off those behind it. */
  private async fail(entry: Entry, found: Decision, links: StoredLink[] = [], textHash?: string): Promise<void> {
    const { previous, store, frontier, emit, replyCheck, run } = this.crawl;
    const stored = previous.get(entry.key);
    const decision = found.state === 'stop' ? found : await replyCheck.ofFailure(entry, found, !!stored);
    if (decision.state === 'stop') {
      frontier.reopenPages((page) => replyCheck.isKnownWall(page));
      throw decision.error;
    }
    const storedLinks = (stored && (await readLinks(stored, store.readBlob))) ?? [];
    const { problem } = decision;
    const isGone = decision.gone || (run.acceptsChanges && ['redirected-away', 'not-a-page'].includes(problem.reason));
    frontier.settle(entry.key, stored && isGone ? { ...decision, gone: true } : decision);
    if (!decision.gone)
      this.admit([...(problem.reason === 'error-page' ? [] : links), ...storedLinks], entry, textHash);
    if (!frontier.get(entry.key)!.isGuess) emit({ type: 'problem', problem });
  }

  private factsOf({ key, url }: Entry): Facts {
    const { frontier, previous, run, startKey, admission } = this.crawl;
    const start = run.startUrl ? frontier.get(pageKey(run.startUrl))?.outcome : undefined;
    return {
      isStart: key === startKey,
      isGuess: !!frontier.get(key)?.isGuess,
      isDeclared: admission.isDeclared(url),
      isLast: frontier.tally.queued === 1,
      pageCount: frontier.tally.pages,
      startTextHash: start?.state === 'page' ? start.page.textHash : undefined,
      previous: previous.get(key),
    };
  }

  private admit(links: StoredLink[], { key, url }: Entry, textHash?: string): void {
    const from = { key, url: cleanUrl(url), depth: this.crawl.frontier.get(key)!.depth, textHash };
    this.crawl.admission.admitAll(links, from);
  }
}
