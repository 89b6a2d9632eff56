import { FetchError } from '../base/errors.ts';
import { getOrCreate } from '../base/maps.ts';
import { documentOf } from '../formats/index.ts';
import { partAddress, withPartsAt } from '../formats/parts.ts';
import type { ConvertedPage } from '../model/converted-page.ts';
import { type Entry, pageOf, readLinks, readMarkdown, type StoredLink } from '../model/entry.ts';
import { latestResponseOf, type PageRecord, recordOf } from '../model/page.ts';
import { noPage, outcomeOfError, type ProblemOutcome, skipped } from '../model/problem.ts';
import { followForwards } from '../read/follow-forwards.ts';
import { withoutLinkSecrets } from '../read/link-secrets.ts';
import type { ReadRequest } from '../read/page-reader.ts';
import { httpError, type PageReply } from '../read/reply.ts';
import { takesDocuments } from '../sources/settings.ts';
import { asListed, type Content, followsLinks } from '../sources/source.ts';
import { cleanUrl, pageKey, withoutParameters } from '../url/identity.ts';
import { isToken, withoutSecrets } from '../url/secrets.ts';
import { withoutTokens } from '../url/unsafe-link.ts';
import { problemInContent, problemInReply } from './check.ts';
import { type Crawl, lacksRendering } from './context.ts';
import { afterLoginCheck, type Files } from './files.ts';
import { asDownload, DOWNLOAD, downloadTest } from './links/downloads.ts';
import { viewsOutside } from './links/views/own-views.ts';
import { bodyHashOf, recordPage } from './page-record.ts';
import { chooseParts } from './parts.ts';

/** A reply that has `vouched`, even an empty one, came from the source itself. It is not checked, and gets these fields. */
type Reading = PageReply & { vouched?: Content['fields'] };

/** A page's Markdown, which an unchanged page has to read from the store. */
type Text = () => Promise<string>;

/** One step of the crawl: gets a URL's bytes, converts and checks them, stores the page, and admits its links. */
export class Visitor {
  private readonly reloaded = new Set<string>();
  private readonly isDownload: ReturnType<typeof downloadTest>;

  constructor(
    private readonly crawl: Crawl,
    private readonly files: Files,
  ) {
    this.isDownload = downloadTest(crawl.sourceContext.load);
  }

  async visit(entry: Entry): Promise<void> {
    const { source, admission, frontier, previous } = this.crawl;
    const { key, url } = entry;
    const original = followsLinks(source) && !previous.get(key) && admission.traps.parameters.pageRepeatedBy(key);
    if (original && pageOf(frontier.get(original))) return frontier.settle(key, { state: 'alias', of: original });
    const reply = await this.read(entry).catch((error: unknown): ProblemOutcome => {
      const outcome = outcomeOfError(entry, error);
      if (!entry.isAttachment || !entry.file) return outcome;
      // The attachment itself is stored, so nothing is lost.
      return { ...skipped(entry, 'not-a-page', `Stored only as a file. ${outcome.problem.message}`), gone: true };
    });
    if ('problem' in reply) return this.fail(entry, reply);
    if (reply.vouched) return this.accept(entry, reply);
    const problem = problemInReply(this.crawl, entry, reply);
    if (problem) return this.fail(entry, problem);
    const arrived = reply.loaded.url;
    const hasMoved = pageKey(arrived) !== key && (source.isSection || !(await this.mayGoTo(arrived, url)));
    const isRedirect = !reply.page && reply.loaded.status !== 304;
    return hasMoved || isRedirect ? this.followRedirect(entry, reply) : this.accept(entry, reply);
  }

  /** Takes note of a page, whether it was just read or this run resumes with it. */
  async note({ key, textHash, canonicalUrl, passwordField }: PageRecord, markdown: Text) {
    if (!textHash) return;
    getOrCreate(this.crawl.passwordFields, new URL(canonicalUrl).origin, () => !!passwordField);
    await this.crawl.admission.traps.note(key, textHash, markdown);
  }

  private async read(entry: Entry): Promise<Reading | ProblemOutcome> {
    const { robots, previous, admission, preloaded, secrets, privacy, run } = this.crawl;
    const { key, url } = entry;
    if (!(await robots.allows(url))) return skipped(entry, 'robots', "Forbidden by the site's robots.txt");
    const vouched = await this.readFromSource(entry);
    if (vouched) return vouched;
    const [stored, written] = [previous.get(key), secrets.asWritten(url)];
    const isMereLink = entry.depth > 1 && !admission.isDeclared(url);
    // The user has to name such a document, or ask for all that are linked.
    const skipsOptional = isMereLink && !takesDocuments(run.settings);
    if (skipsOptional && stored && documentOf(stored)?.flag) return noPage(entry, DOWNLOAD);
    const mayFollow = (target: string) => this.mayGoTo(target, url);
    if (isMereLink && !stored && admission.mayBeDownload(url) && (await this.isDownload(written, mayFollow)))
      return asDownload(entry);
    const request = { skipsOptional, mayFollow, render: stored?.loader === 'render' };
    const reply = preloaded.get(key) ?? (await this.readWebPage(entry, written, request));
    preloaded.delete(key);
    const led = reply.loaded.url === written ? url : await secrets.withoutSession(reply.loaded.url);
    // A redirect may add the user's own token to the address.
    const arrived =
      privacy && led !== url ? withoutParameters(led, (pair) => isToken(pair) && !url.includes(pair)) : led;
    return { ...reply, asked: url, loaded: { ...reply.loaded, url: arrived } };
  }

  /** Undefined where the source leaves the entry to be read as a web page. An unchanged version counts as a 304. */
  private async readFromSource(entry: Entry): Promise<Reading | undefined> {
    const { source, sourceContext, previous, reader } = this.crawl;
    const { key, url, version } = entry;
    const isStored = async () => (await previous.confirmable(url))?.key === key;
    const validators = async () => ((await isStored()) ? previous.validatorsFor(url) : undefined);
    const content: Content | undefined =
      version && previous.get(key)?.version === version && (await isStored())
        ? { status: 304, bytes: new Uint8Array(), contentType: '' }
        : ((await this.files.contentOf(entry, validators)) ??
          (await asListed(source)
            .read?.(entry, sourceContext)
            .catch((error: unknown) => afterLoginCheck(error, this.crawl))));
    if (!content) return undefined;
    const { document, conversion, fields = {}, ...response } = content;
    const loaded = { url, status: 200, headers: {}, ...response };
    if (loaded.status === 200 && document && !document.hasSignature(loaded.bytes))
      throw new FetchError('http', `Not a ${document.label}: the reply is of type ${loaded.contentType || 'unknown'}`);
    const options = { url: cleanUrl(url), keepsOriginal: !!document, ...conversion };
    return { ...(await reader.convert(url, loaded, 'fetch', options)), vouched: fields };
  }

  private async readWebPage({ key, url }: Entry, written: string, request: ReadRequest): Promise<PageReply> {
    const { reader, previous, source } = this.crawl;
    const reply = await followForwards(reader, written, { ...request, validators: await previous.validatorsFor(url) });
    if (reply.loaded.status !== 304) return reply;
    // After a redirect, the 304 may be about another page than the stored one.
    const confirmed = await previous.confirmable(url);
    const arrived = pageKey(reply.loaded.url === written ? url : reply.loaded.url);
    const isThatPage =
      confirmed && pageKey(confirmed.canonicalUrl) === arrived && (source.isSection || confirmed.key === key);
    return isThatPage ? reply : followForwards(reader, written, request);
  }

  private async mayGoTo(url: string, from?: string): Promise<boolean> {
    const { source, frontier, admission } = this.crawl;
    const isListed = from && !source.isSection && frontier.get(pageKey(from))?.depth === 1;
    return !followsLinks(source) || !!isListed || admission.mayVisit(url);
  }

  private async followRedirect(entry: Entry, reply: PageReply): Promise<void> {
    const { frontier, admission } = this.crawl;
    const { url, status } = reply.loaded;
    if ((!reply.page && status !== 304) || !(await this.mayGoTo(url))) {
      const message = `Redirects to ${withoutTokens(withoutSecrets(cleanUrl(url)))}, which is not part of this crawl`;
      const gone = status === 301 || status === 308 || undefined;
      return this.fail(entry, { ...skipped(entry, 'redirected-away', message), gone });
    }
    const key = pageKey(url);
    if (!frontier.get(key) || /^(depth-limit|pending)$/.test(frontier.reasonOf(key) ?? '')) {
      const found = { key, url, depth: entry.depth, linkedFrom: entry.linkedFrom, isGuess: entry.isGuess };
      frontier.put({ ...found, outcome: admission.versionOutcome(found) });
    }
    if (frontier.isWaiting(key)) {
      frontier.claim(key);
      await this.accept(frontier.get(key)!, reply).finally(() => frontier.release(key));
    }
    // A route of a file may be one of the parts that it has just given.
    if (!pageOf(frontier.get(entry.key))) frontier.settle(entry.key, { state: 'alias', of: key });
  }

  private async accept(entry: Entry, reply: Reading): Promise<void> {
    const { previous, admission, frontier, secrets, privacy, store, run } = this.crawl;
    const { vouched, loaded } = reply;
    if (!reply.page || (await this.wasChecked(entry, reply))) {
      const stored = (reply.page || loaded.status === 304) && previous.get(entry.key);
      if (!stored) return this.fail(entry, outcomeOfError(entry, httpError(loaded)));
      const [links = [], parts] = [await readLinks(stored, store.readBlob), previous.partsOf(stored.key).map(recordOf)];
      const markdown = () => readMarkdown(stored, store.readBlob);
      return this.keep(entry, { ...recordOf(stored), ...entry.place }, parts, links, markdown);
    }
    const { url } = frontier.get(entry.key)!;
    const withoutSessions = async (one: ConvertedPage) =>
      vouched ? withoutLinkSecrets(one, loaded.url) : secrets.pageWithoutSessions(reply, one);
    const cleaned = await (privacy?.checked(entry, { ...reply, page: reply.page }, withoutSessions) ??
      withoutSessions(reply.page));
    const placed = (one: ConvertedPage) => (cleaned.parts ? withPartsAt(one, cleanUrl(url)) : one);
    const page = placed(cleaned);
    const found = entry.isAttachment ? [] : [page, ...(page.parts ?? [])].flatMap((one) => one.links);
    const links = admission.linksToStore(found, loaded.url, !privacy);
    const bodyHash = await bodyHashOf(loaded, page);
    const record = await recordPage(this.crawl, url, { ...reply, page }, bodyHash, links);
    Object.assign(record, { version: entry.version }, entry.place);
    const markdown = async () => page.markdown;
    if (vouched) {
      // Without the hash of its text, it is never compared with other pages.
      Object.assign(record, { textHash: undefined, passwordField: undefined }, vouched);
    } else {
      const problem = await problemInContent(this.crawl, entry, reply, record.textHash!);
      if (problem) await admission.traps.note(entry.key, record.textHash!, markdown);
      if (problem) return this.fail(entry, problem, links, record.textHash);
      // Its links are stored without their keys and may not open so, which leaves a 304 of no use.
      if (page.links.some((link) => secrets.hadKey(link.url))) record.needsBody = true;
      record.views = viewsOutside(loaded.url, page.links, run.scope);
    }
    const parts: PageRecord[] = [];
    const { chosen, leftOut } = chooseParts(this.crawl, page.parts ?? [], record.sourceUrl, entry.depth);
    for (const one of leftOut) frontier.put(one);
    // Only its body tells which parts there are.
    if (leftOut.length) record.needsBody = true;
    for (const part of chosen) {
      const own = { ...reply, page: placed(withoutLinkSecrets(part, loaded.url)) };
      const address = partAddress(part.name, record.sourceUrl);
      parts.push({ ...(await recordPage(this.crawl, address, own, bodyHash, [])), partOf: record.key });
    }
    return this.keep(entry, record, parts, links, markdown);
  }

  /** The same bytes as last time, from a site that sends no validators. A stranger need not ask for them again. */
  private async wasChecked({ key, url }: Entry, { loaded, page, vouched }: Reading): Promise<boolean> {
    const { privacy, previous } = this.crawl;
    const hasValidators = loaded.headers['etag'] || loaded.headers['last-modified'];
    const stored = privacy && !vouched && !hasValidators && (await previous.confirmable(url));
    return !!stored && stored.key === key && latestResponseOf(stored).sha256 === (await bodyHashOf(loaded, page!));
  }

  private async keep(entry: Entry, record: PageRecord, parts: PageRecord[], links: StoredLink[], markdown: Text) {
    const { frontier, run, emit } = this.crawl;
    await this.note(record, markdown);
    const page = await this.files.withImages(record, markdown);
    // The site turned out to need rendering while this page was on its way. Left unsettled, it is loaded again.
    if (lacksRendering(page, run) && !this.reloaded.has(entry.key)) return void this.reloaded.add(entry.key);
    frontier.settle(entry.key, { state: 'page', page });
    for (const part of parts)
      frontier.put({ key: part.key, url: part.sourceUrl, depth: entry.depth, outcome: { state: 'page', page: part } });
    this.admit(links, entry, page.textHash);
    emit({ type: 'page', url: page.sourceUrl, title: page.title, tokens: page.tokens });
  }

  /** The stored version's links are followed, so that a failed page does not cut off those behind it. */
  private async fail(entry: Entry, outcome: ProblemOutcome, links: StoredLink[] = [], textHash?: string) {
    const { previous, store, frontier, emit, run } = this.crawl;
    const stored = previous.get(entry.key);
    const storedLinks = (stored && (await readLinks(stored, store.readBlob))) ?? [];
    const { problem, gone } = outcome;
    const isAccepted = stored && run.acceptsChanges && ['redirected-away', 'not-a-page'].includes(problem.reason);
    frontier.settle(entry.key, isAccepted ? { ...outcome, gone: true } : outcome);
    if (!gone) this.admit([...(problem.reason === 'error-page' ? [] : links), ...storedLinks], entry, textHash);
    if (!frontier.get(entry.key)!.isGuess) emit({ type: 'problem', problem });
  }

  private admit(links: StoredLink[], { key, url }: Entry, textHash?: string): void {
    const { admission, frontier } = this.crawl;
    admission.admitAll(links, { key, url: cleanUrl(url), depth: frontier.get(key)!.depth, textHash });
  }
}
