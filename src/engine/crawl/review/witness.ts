import { OffprintError, returnIfAboutPage } from '../../base/errors.ts';
import { isTransientReply } from '../../load/retry.ts';
import type { Robots } from '../../load/robots.ts';
import type { PageRecord } from '../../model/page.ts';
import { classifyWall } from '../../read/login-wall.ts';
import type { PageReader } from '../../read/page-reader.ts';
import { hasContent, isThin, type PageReply, wasRedirected } from '../../read/reply.ts';
import { routeOf } from '../../url/identity.ts';
import { isSamePage, looksLikeOutage, namesError } from './error-page.ts';

/** `same`: a page that was good now looks just like the doubtful one. */
export type SiteState = 'fine' | 'walled' | 'same' | 'down' | 'unknown';

export interface Doubtful {
  reply: PageReply;
  textHash: string;
}

const GOOD_PAGES_KEPT = 32;
const MISSING_NAME = 'offprint-no-such-page';

/** Tells one page's failure from the whole site's, by asking for a page whose answer is known. */
export class Witness {
  private readonly good = new Map<string, PageRecord[]>();
  private readonly checks = new Map<string, Promise<PageReply | OffprintError>>();
  private readonly missing = new Map<string, Promise<PageReply | undefined>>();

  constructor(
    private readonly reader: PageReader,
    private readonly robots: Robots,
  ) {}

  noteGood(page: PageRecord): void {
    // Only a web page can be read again.
    if (!page.textHash || page.partOf || page.strategy === 'pdf') return;
    const { origin } = new URL(page.canonicalUrl);
    const [first, ...recent] = [...(this.good.get(origin) ?? []), page];
    this.good.set(origin, [first!, ...recent.slice(-GOOD_PAGES_KEPT)]);
  }

  /** Whether the site's good pages have a password field too, as one in every page's header would be. */
  showsPasswordField(url: string): boolean {
    return this.good.get(new URL(url).origin)?.[0]?.passwordField ?? false;
  }

  async stateOf(url: string, doubtful?: Doubtful): Promise<SiteState> {
    const candidates = (this.good.get(new URL(url).origin) ?? []).filter(
      (page) => page.canonicalUrl !== url && (!doubtful?.textHash || page.textHash !== doubtful.textHash),
    );
    const witness = candidates.findLast((page) => page.title !== doubtful?.reply.page?.title) ?? candidates.at(-1);
    if (!witness) return 'unknown';
    const reply = await this.reload(witness);
    if (reply instanceof OffprintError) return reply.code === 'hidden-redirect' ? 'walled' : 'down';
    const { loaded } = reply;
    if (isTransientReply(loaded) || loaded.status === 404 || (reply.page && looksLikeOutage(reply, witness)))
      return 'down';
    const { sign, form } = classifyWall(reply, { hasUsualPasswordField: witness.passwordField });
    if (sign || (form && reply.page!.signals.passwordField && !witness.passwordField) || wasRedirected(reply))
      return 'walled';
    // A date or a token in a link changes a page's size a little.
    const changed =
      reply.page?.title !== witness.title || Math.abs(reply.page.tokens - witness.tokens) * 3 > witness.tokens;
    return doubtful && changed && isSamePage(reply, doubtful.reply) ? 'same' : 'fine';
  }

  /** Whether `reply` is what the site serves, with status 200, at an address that does not exist. */
  async isCatchAll(reply: PageReply, scope: string): Promise<boolean> {
    const { hash, origin } = new URL(reply.asked);
    const address = routeOf(hash)
      ? new URL(`${/^#!?/.exec(hash)![0]}/${MISSING_NAME}`, reply.asked)
      : new URL(MISSING_NAME, scope.startsWith(origin) ? scope : origin);
    if (!this.missing.has(address.href)) this.missing.set(address.href, this.readMissing(address.href));
    const missing = await this.missing.get(address.href);
    if (!missing || !isSamePage(missing, reply)) return false;
    // Some sites send every unknown address on to a real page, such as the first chapter.
    return !wasRedirected(missing) || namesError(missing) || (isThin(reply) && wasRedirected(reply));
  }

  private async readMissing(url: string): Promise<PageReply | undefined> {
    const request = { mayFollow: (target: string) => new URL(target).host === new URL(url).host, isProbe: true };
    const read = async () => (await this.robots.allows(url)) && this.reader.read(url, request);
    const reply = await read().catch(returnIfAboutPage);
    return reply && !(reply instanceof OffprintError) && hasContent(reply) ? reply : undefined;
  }

  /** Checks that overlap share one request. */
  private reload({ canonicalUrl, loader }: PageRecord): Promise<PageReply | OffprintError> {
    if (!this.checks.has(canonicalUrl)) {
      const request = { mayFollow: () => false, render: loader === 'render', isProbe: true };
      const check = this.reader
        .read(canonicalUrl, request)
        .catch(returnIfAboutPage)
        .finally(() => this.checks.delete(canonicalUrl));
      this.checks.set(canonicalUrl, check);
    }
    return this.checks.get(canonicalUrl)!;
  }
}
