// What is done about a page that may have been read with a login, before anything of it is recorded.
import { returnIfAboutPage } from '../../base/errors.ts';
import type { Loaded } from '../../load/loader.ts';
import type { Load } from '../../load/retry.ts';
import type { ConvertedPage, PageLink } from '../../model/converted-page.ts';
import type { Entry } from '../../model/entry.ts';
import { StrangerRequests } from '../../privacy/ask.ts';
import { withPlaceholders } from '../../privacy/placeholders.ts';
import { suspectsOf } from '../../privacy/secrets.ts';
import type { Comparison } from '../../privacy/stranger.ts';
import { classifyWall, LoginNeeded } from '../../read/login-wall.ts';
import { isThin, type PageReply, wasRedirected } from '../../read/reply.ts';
import { Client } from '../../sources/client.ts';
import { asListed, followsLinks } from '../../sources/source.ts';
import { cleanUrl } from '../../url/identity.ts';
import { siteOf } from '../../url/site-of.ts';
import type { CrawlParts } from '../context.ts';
import { Controls } from './controls.ts';
import { Masks } from './masks.ts';
import { Sample } from './sample.ts';

export interface Login {
  /** Loads without it. */
  loadAsStranger: Load;
  /** The user has given it for this crawl. A browser may as well have none. */
  isCertain: boolean;
  mayReach(url: string): boolean;
  secrets: string[];
}

type Read = PageReply & { page: ConvertedPage };

export class Privacy {
  readonly masks = new Masks();
  private readonly stranger: StrangerRequests;
  private readonly controls: Controls;
  private readonly sample = new Sample();
  private hasCompared = false;

  constructor(
    private readonly crawl: CrawlParts,
    private readonly login: Login,
  ) {
    this.stranger = new StrangerRequests(login.loadAsStranger);
    this.controls = new Controls(
      (url, isStrict) => this.opensForStranger(url, isStrict),
      (key) => !!crawl.previous.get(key),
    );
  }

  /**
   * The page with its links judged and its secrets masked. `withoutSessions` runs between the two, since it requests
   * the links that may be requested, and takes out of them what would otherwise be masked.
   */
  async checked(entry: Entry, reply: Read, withoutSessions: (page: ConvertedPage) => Promise<ConvertedPage>) {
    const { run, source, admission, secrets } = this.crawl;
    const isFollowed = ({ url }: { url: string }) => followsLinks(source) && admission.covers(url);
    const suspectsOn = (page: ConvertedPage) => {
      const acting = new Set(page.links.flatMap(({ url, acts }) => (acts ? url : [])));
      const isNeeded = (url: string) =>
        siteOf(url) !== siteOf(entry.url) ||
        (!acting.has(url) && (isFollowed({ url }) || !!source.attachments?.isOne(url, run.scope)));
      const others = page.links.filter(isFollowed).map(({ url }) => url);
      return run.settings.keepSecrets ? [] : suspectsOf(page, this.login.secrets, { others, isNeeded });
    };
    let compared: Promise<Comparison> | undefined;
    const valuesOn = (page: ConvertedPage) => suspectsOn(page).map(({ value }) => value);
    const compare = () => (compared ??= this.compare(entry, reply, valuesOn(reply.page)));
    if (this.isSampled(entry, reply)) await compare();

    const links = source.kind === 'linked' ? reply.page.links.filter(isFollowed) : [];
    const place = { url: secrets.asWritten(entry.url), scope: run.scope, isStart: entry.depth === 1 };
    const judged = await this.controls.judged({ ...place, links, compare });
    const judgedOne = (link: PageLink) => judged.get(link) ?? link;
    const page = await withoutSessions({ ...reply.page, links: reply.page.links.map(judgedOne) });

    const suspects = suspectsOn(page);
    const comparison = await (this.masks.areInDoubt(suspects) ? compare() : compared);
    return withPlaceholders(page, this.masks.secretsAmong(suspects, entry.key, comparison));
  }

  /** Also notes the first page that shows the login, by which the run can later tell that it still holds. */
  async compare(entry: Entry, reply: Read, values: string[] = []): Promise<Comparison> {
    const { run } = this.crawl;
    this.hasCompared = true;
    const comparison = await this.stranger.compare(entry.url, reply, values, this.readerOfSource(entry));
    if (comparison.knowsUser && !run.witness?.isPrivate && (comparison.isPrivate || !run.witness))
      run.witness = { url: cleanUrl(entry.url), isPrivate: comparison.isPrivate || undefined };
    return comparison;
  }

  /** Until one page has turned out to be private, others are asked for although nothing on them is in doubt. */
  private isSampled({ key, url }: Entry, { loaded, page }: Read): boolean {
    const { run, previous, source } = this.crawl;
    if (!this.login.mayReach(url) || run.witness?.isPrivate || previous.corpus?.privatePage) return false;
    if (!this.hasCompared) return true;
    // A repository is open or closed as a whole.
    if (asListed(source).repository || previous.get(key)?.contentSha256 === page.digest?.contentSha256) return false;
    return this.login.isCertain || !!run.witness || this.sample.takes(key, loaded);
  }

  /** A wiki's page comes from its API, which a stranger may be able to use where the page itself is a mere shell. */
  private readerOfSource(entry: Entry): (() => Promise<Loaded | undefined>) | undefined {
    const { source, sourceContext } = this.crawl;
    const { read, token, documents } = asListed(source);
    if (!read || token || entry.isAttachment || documents?.formatOf(entry)) return undefined;
    const load = this.login.loadAsStranger;
    const context = { ...sourceContext, load, client: new Client(load, source.address) };
    return async () => {
      const content = await read(entry, context).catch((error: unknown) =>
        error instanceof LoginNeeded ? error : returnIfAboutPage(error),
      );
      return content instanceof Error ? undefined : { url: entry.url, status: 200, headers: {}, ...content };
    };
  }

  /** With `isStrict`, a few lines do not count on a site that knows the user: they may be a request to sign in. */
  private async opensForStranger(url: string, isStrict: boolean): Promise<boolean> {
    const { reader, robots, run } = this.crawl;
    // The crawl then lists it as forbidden, and does not request it either.
    if (!(await robots.allows(url))) return true;
    const loaded = await this.stranger.get(url);
    const reply = loaded && (await reader.convert(url, loaded, 'fetch').catch(returnIfAboutPage));
    if (!reply || reply instanceof Error || classifyWall(reply).sign) return false;
    return !wasRedirected(reply) && !(isStrict && run.witness && isThin(reply));
  }
}
