import { toBytes } from '../base/bytes.ts';
import type { Entry, Run } from '../corpus/store.ts';
import { originalOf, type PageRecord } from '../model/page.ts';
import { outcomeOfError, type ProblemOutcome } from '../model/problem.ts';
import { followForwards } from '../read/follow-forwards.ts';
import { httpError, type PageReply } from '../read/reply.ts';
import { cleanUrl, pageKey, withoutSession } from '../url/identity.ts';
import { withoutTokens } from '../url/unsafe-link.ts';
import type { Crawl } from './crawl-state.ts';
import { skipped, type StoredLink } from './frontier/admission.ts';
import { Verdict } from './health/reply-check.ts';
import { withoutImages } from './images.ts';
import { describePage, recordOf } from './page-record.ts';
import { readLinks, readMarkdown } from './previous-pages.ts';
import { readSourceFile } from './source-files.ts';

/** One step of the crawl: loads a URL, and settles it together with the links that it leads to. */
export class Visitor {
  readonly verdict: Verdict;
  private readonly reloaded = new Set<string>();

  constructor(private readonly crawl: Crawl) {
    this.verdict = new Verdict(crawl);
  }

  async visit(entry: Entry): Promise<void> {
    const { source, robots, traps, frontier, earlier } = this.crawl;
    const original = source.covers && !earlier.get(entry.key) && traps.pageRepeatedBy(entry.key);
    if (original && frontier.get(original)?.outcome.state === 'page')
      return frontier.settle(entry.key, { state: 'alias', of: original });
    let reply: PageReply;
    try {
      if (source.covers && !(await robots.allows(entry.url)))
        return this.fail(entry, skipped(entry, 'robots', "Forbidden by the site's robots.txt"));
      const file = await readSourceFile(this.crawl, entry);
      if (file) return this.keep(entry, file.record, [], file.markdown);
      reply = await this.read(entry);
    } catch (error) {
      return this.fail(entry, outcomeOfError(entry, error));
    }
    const fault = await this.verdict.ofReply(entry, reply);
    if (fault) return this.fail(entry, fault);
    const { url } = reply.loaded;
    const hasMoved =
      source.covers && pageKey(url) !== entry.key && !(source.keepsAddresses && (await this.mayGoTo(url, entry.url)));
    if (hasMoved || (!reply.page && reply.loaded.status !== 304)) return this.followRedirect(entry, reply);
    return this.accept(entry, reply);
  }

  private async read(entry: Entry): Promise<PageReply> {
    const { preloaded, frontier } = this.crawl;
    let reply = preloaded.get(entry.key) ?? (await this.readAt(entry.url));
    preloaded.delete(entry.key);
    const refused = [entry.url];
    while (reply.loaded.status === 404 || reply.loaded.status === 403) {
      const other = frontier.get(entry.key)!.spellings?.find((url) => !refused.includes(url));
      if (!other) return reply;
      refused.push(other);
      reply = await this.readAt(other);
    }
    if (refused.length > 1)
      frontier.put({ ...frontier.get(entry.key)!, url: reply.asked, refused: refused.slice(0, -1).map(cleanUrl) });
    return reply;
  }

  private async readAt(url: string): Promise<PageReply> {
    const { reader, earlier, source } = this.crawl;
    const request = {
      mayFollow: (target: string) => this.mayGoTo(target, url),
      render: earlier.get(pageKey(url))?.loader === 'render',
    };
    const reply = await followForwards(reader, url, { ...request, validators: await earlier.validatorsFor(url) });
    if (reply.loaded.status !== 304) return reply;
    const confirmed = await earlier.confirmable(url);
    const isThatPage =
      confirmed &&
      pageKey(confirmed.canonicalUrl) === pageKey(reply.loaded.url) &&
      ((source.covers && !source.keepsAddresses) || confirmed.key === pageKey(url));
    return isThatPage ? reply : followForwards(reader, url, request);
  }

  private async mayGoTo(url: string, from?: string): Promise<boolean> {
    const { source, admission, robots, frontier } = this.crawl;
    const isSeed = from && source.keepsAddresses && frontier.get(pageKey(from))?.depth === 1;
    if (!source.covers || isSeed) return true;
    return (
      admission.covers(url) &&
      !admission.isExcluded(url) &&
      frontier.problemOf(pageKey(url))?.reason !== 'unsafe' &&
      robots.allows(url)
    );
  }

  private async followRedirect(entry: Entry, reply: PageReply): Promise<void> {
    const { frontier } = this.crawl;
    const { url, status } = reply.loaded;
    if ((!reply.page && status !== 304) || !(await this.mayGoTo(url))) {
      const fault = skipped(
        entry,
        'redirected-away',
        `Redirects to ${withoutTokens(cleanUrl(url))}, which is not part of this crawl`,
      );
      return this.fail(entry, status === 301 || status === 308 ? { ...fault, gone: true } : fault);
    }
    const key = pageKey(url);
    if (!frontier.get(key) || frontier.problemOf(key)?.reason === 'depth-limit') {
      frontier.put({ key, url, depth: entry.depth, linkedFrom: entry.linkedFrom, outcome: { state: 'queued' } });
    }
    if (frontier.isWaiting(key)) {
      frontier.claim(key);
      try {
        await this.accept(frontier.get(key)!, reply);
      } finally {
        frontier.release(key);
      }
    }
    frontier.settle(entry.key, { state: 'alias', of: key });
  }

  private async accept(entry: Entry, reply: PageReply): Promise<void> {
    const { earlier, store, admission, journal, traps, clock, frontier } = this.crawl;
    const before = earlier.get(entry.key);
    const { page } = reply;
    if (!page) {
      if (!before) return this.fail(entry, outcomeOfError(entry, httpError(reply.loaded)));
      const markdown = () => readMarkdown(before, store.readBlob);
      if (before.textHash) await traps.note(entry.key, before.textHash, markdown);
      return this.keep(entry, recordOf(before), (await readLinks(before, store.readBlob)) ?? [], markdown);
    }
    const { record, markdown } = await describePage(
      frontier.get(entry.key)!.url,
      { ...reply, page },
      before,
      clock.now(),
    );
    const links = admission.linksToStore(page.links, reply.loaded.url);
    const timesSeen = await traps.note(entry.key, record.textHash!, async () => markdown);
    const fault = await this.verdict.ofContent(entry, reply, record.textHash!, timesSeen);
    if (fault) return this.fail(entry, fault, fault.gone ? [] : links, record.textHash);
    await journal.addBlob(toBytes(markdown), record.contentSha256);
    const linksBlob = await journal.addBlob(
      toBytes(JSON.stringify(links.map((link) => (typeof link === 'string' ? withoutSession(link) : link)))),
    );
    return this.keep(entry, { ...record, linksBlob }, links, async () => markdown);
  }

  private async keep(
    entry: Entry,
    record: PageRecord,
    links: StoredLink[],
    markdown: () => Promise<string>,
  ): Promise<void> {
    const { images, frontier, run, emit } = this.crawl;
    const bare = originalOf(record) ? record : withoutImages(record);
    const page = images && !originalOf(record) ? await images.addTo(bare, await markdown()) : bare;
    // The site turned out to need rendering while this page was on its way. Unsettled, it is loaded again.
    if (isStale(page, run) && !this.reloaded.has(entry.key)) return void this.reloaded.add(entry.key);
    if (this.verdict.isWall(page)) return;
    frontier.settle(entry.key, { state: 'page', page });
    this.admit(links, entry, page.textHash);
    this.verdict.noteGood(page);
    emit({ type: 'page', url: page.sourceUrl, title: page.title, tokens: page.tokens });
  }

  /** The earlier version's links are followed, so that a failed page does not cut off those behind it. */
  private async fail(entry: Entry, fault: ProblemOutcome, links: StoredLink[] = [], textHash?: string): Promise<void> {
    const { earlier, store, frontier, emit } = this.crawl;
    await this.verdict.noteFault(entry, fault);
    const before = fault.gone ? undefined : earlier.get(entry.key);
    const earlierLinks = (before && (await readLinks(before, store.readBlob))) ?? [];
    frontier.settle(entry.key, fault);
    this.admit([...links, ...earlierLinks], entry, textHash);
    emit({ type: 'problem', problem: fault.problem });
  }

  private admit(links: StoredLink[], { key, url }: Entry, textHash?: string): void {
    const from = { key, url: cleanUrl(url), depth: this.crawl.frontier.get(key)!.depth, textHash };
    for (const link of links) this.crawl.admission.admit(link, from);
  }
}

/** A fetched HTML page of a site that is known to need rendering. */
export const isStale = (page: PageRecord, run: Run): boolean =>
  page.loader !== 'render' &&
  page.strategy !== 'verbatim' &&
  run.loaders[new URL(page.canonicalUrl).origin] === 'render';
