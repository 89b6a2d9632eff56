import { getOrCreate, groupBy } from '../../base/maps.ts';
import type { Run } from '../../corpus/corpus.ts';
import { isTransientStatus } from '../../load/retry.ts';
import { cutFromLinks, findLinks } from '../../markdown/scan/links.ts';
import { textOf } from '../../markdown/words.ts';
import { type ConvertedPage, withMarkdown } from '../../model/converted-page.ts';
import { secretTest, withoutLinkSecrets } from '../../read/link-secrets.ts';
import { classifyWall } from '../../read/login-wall.ts';
import { isFeed, type PageReply } from '../../read/reply.ts';
import { nameOfParameter, parametersIn, withoutFragment, withoutParameters } from '../../url/identity.ts';
import { mayBeKey, mayBeSecret, mayBeSession, withoutSecrets } from '../../url/secrets.ts';
import { isUnsafeLink } from '../../url/unsafe-link.ts';
import type { Probes } from '../probes.ts';

const SIGNATURE = /sig(nature)?$|^(hm|hmac|token|jwt)$/i;
const EXPIRY = /^(x-\w+-)?(expires?|expiry|exp|ex|se|policy)=|=1\d{9}(\d{3})?$/i;
const JSON_WEB_TOKEN = /=eyJ[\w-]+\.[\w-]+\./;
const SIGNING_DETAIL = /^(x-(amz|goog|oss)-.*|key-pair-id|\w*access(key)?id|s[vrpt]|spr|sk[a-z]{1,3}|is)=/i;
/** Shorter values, such as a width, are no tokens. */
const OPAQUE_VALUE = /=.{8}/;
/** On how many addresses a value must have proved a session before the others are taken on trust. */
const SESSION_PROOFS = 2;

const imagesOf = (page: ConvertedPage): string[] =>
  /!\[.*\?/.test(page.markdown)
    ? findLinks(page.markdown).flatMap(({ kind, url }) => (kind === 'image' ? url : []))
    : [];

/** The parts of an image's query that sign it for a while, and so differ from one refresh to the next. */
function expiringSignature(pairs: string[]): string[] {
  const signs = (pair: string) => SIGNATURE.test(nameOfParameter(pair)) || JSON_WEB_TOKEN.test(pair);
  const expires = (pair: string) => EXPIRY.test(pair) || JSON_WEB_TOKEN.test(pair);
  return pairs.some(signs) && pairs.some(expires)
    ? pairs.filter((pair) => signs(pair) || expires(pair) || SIGNING_DETAIL.test(pair))
    : [];
}

/** The parameters that have the same value in several links of a page, as `visit` in `a?visit=7` and `b?visit=7`. */
function carriedNames(urls: string[]): string[] {
  const pairs = [...new Set(urls.map(withoutFragment))].flatMap(parametersIn);
  return [...groupBy(pairs, nameOfParameter)].flatMap(([name, same]) =>
    new Set(same).size === 1 && (same.length > 1 || mayBeSession(same[0]!)) ? name : [],
  );
}

/** A key whose value is the same in links to several pages, such as `?key=ab12…`, does not select a page. */
function keysCarried(links: { url: string }[]): string[] {
  const uses = links.flatMap(({ url }) => parametersIn(url).flatMap((pair) => (mayBeKey(pair) ? { pair, url } : [])));
  const opensSeveral = (some: typeof uses) => new Set(some.map(({ url }) => url.split('?')[0])).size > 1;
  return [...groupBy(uses, ({ pair }) => pair)].flatMap(([pair, some]) => (opensSeveral(some) ? pair : []));
}

/**
 * Takes sessions, tokens and signatures out of addresses: they change on every run, and may be as secret as a cookie.
 * What only looks like one is tested by a request. Requests still use the address as the site wrote it.
 */
export class LinkSecrets {
  private readonly written = new Map<string, string>();
  /** By a parameter's name: whether its value differs between two loads of the same text. */
  private readonly rotates = new Map<string, Promise<boolean>>();
  private readonly rotating = new Set<string>();
  private readonly tests = new Map<string, Promise<boolean>>();
  private readonly sessionProofs = new Map<string, number>();
  /** Addresses at which a parameter that looks like a session chooses the page. */
  private readonly pageSelectors = new Set<string>();

  /** `address` is the source's, as the user gave it. */
  constructor(
    private readonly crawl: { run: Run; address: string; probes: Probes; admission: { covers(url: string): boolean } },
  ) {}

  asWritten(url: string): string {
    return this.written.get(withoutFragment(url)) ?? url;
  }

  hadKey(bare: string): boolean {
    return this.written.size > 0 && parametersIn(this.written.get(withoutFragment(bare)) ?? '').some(mayBeKey);
  }

  async withoutSession(url: string): Promise<string> {
    if (!/[?;(]/.test(url) || !this.crawl.admission.covers(url)) return url;
    const plain = this.withoutRotating(url);
    const hasSession =
      parametersIn(plain).some((pair) => this.mayBeSecret(pair)) && (await this.isSession(withoutFragment(plain)));
    return this.remember(url, hasSession ? withoutSecrets(plain) : plain);
  }

  /** The reply's page with no session, key or signature in its links or its Markdown. */
  async pageWithoutSessions(reply: PageReply, page: ConvertedPage): Promise<ConvertedPage> {
    const marked = (of: ConvertedPage) =>
      of.links.map(({ url }) => url).filter((url) => /[?;(]/.test(url) && this.crawl.admission.covers(url));
    const [urls, images] = [marked(page), imagesOf(page)];
    if (!urls.length && !images.length) return withoutLinkSecrets(page, reply.loaded.url);
    for (const name of carriedNames(urls)) if (await this.isRotating(name, reply, marked)) this.rotating.add(name);
    for (const key of keysCarried(page.links)) this.sessionProofs.set(key, SESSION_PROOFS);
    // A link that acts is never requested, and keeps its token, by which the crawl knows that it acts.
    const place = { from: reply.loaded.url, scope: this.crawl.run.scope };
    const tested = new Set(urls);
    for (const link of page.links) if (tested.has(link.url) && isUnsafeLink(link, place)) tested.delete(link.url);
    const bare = new Map(
      await Promise.all([...tested].map(async (url) => [url, await this.withoutSession(url)] as const)),
    );
    for (const url of images) bare.set(url, await this.imageWithoutSignature(url, reply));
    const cut = (url: string) =>
      bare.get(url) ?? withoutSecrets(this.withoutRotating(url), secretTest(url, place.from));
    const links = page.links.map((link) => ({ ...link, url: bare.get(link.url) ?? link.url }));
    return withMarkdown({ ...page, links }, cutFromLinks(page.markdown, cut));
  }

  private async imageWithoutSignature(url: string, reply: PageReply): Promise<string> {
    const pairs = parametersIn(url);
    const tokens = expiringSignature(pairs);
    for (const pair of pairs.filter((one) => !tokens.includes(one) && OPAQUE_VALUE.test(one)))
      if (await this.isRotating(nameOfParameter(pair), reply, imagesOf, 'image')) tokens.push(pair);
    return this.remember(
      url,
      withoutParameters(url, (pair) => tokens.includes(pair) || secretTest(url, reply.loaded.url)(pair)),
    );
  }

  /** With `keepSecrets` the start URL keeps its key, which is how the corpus is reached. */
  private mayBeSecret(pair: string): boolean {
    return mayBeSession(pair) || (mayBeKey(pair) && !this.crawl.address.includes(pair));
  }

  private withoutRotating(url: string): string {
    return this.rotating.size ? withoutParameters(url, (pair) => this.rotating.has(nameOfParameter(pair))) : url;
  }

  private remember(url: string, bare: string): string {
    if (bare !== url) this.written.set(withoutFragment(bare), withoutFragment(url));
    return bare;
  }

  /** A value that changes while the page's text does not cannot be what chooses a page. One more load shows it. */
  private isRotating(name: string, reply: PageReply, urlsOf: (page: ConvertedPage) => string[], kind = 'link') {
    const valuesIn = (page: ConvertedPage) =>
      urlsOf(page)
        .flatMap(parametersIn)
        .filter((pair) => nameOfParameter(pair) === name);
    const test = async () => {
      const again = (await this.crawl.probes.read(this.asWritten(reply.asked), reply))?.page;
      if (!again || textOf(again) !== textOf(reply.page!)) return false;
      const values = new Set(valuesIn(again));
      return !valuesIn(reply.page!).some((pair) => values.has(pair));
    };
    return getOrCreate(this.rotates, `${kind} ${name}`, test);
  }

  /** It is a session if the address gives the same text without it, or asks for a login. */
  private isSession(url: string): Promise<boolean> {
    const [bare, value] = [withoutSecrets(url), parametersIn(url).filter(mayBeSecret).join('&')];
    const test = async () => {
      if ((this.sessionProofs.get(value) ?? 0) >= SESSION_PROOFS) return true;
      if (this.pageSelectors.has(bare)) return false;
      const [given, without] = await Promise.all([this.crawl.probes.read(url), this.crawl.probes.read(bare)]);
      // Where the replies tell nothing, it is safer to drop a parameter than to store a secret.
      if (!given?.page || isFeed(given.loaded) || !without || isTransientStatus(without.loaded.status)) return true;
      const isSession = !!classifyWall(without).sign || (!!without.page && textOf(without.page) === textOf(given.page));
      if (isSession) this.sessionProofs.set(value, (this.sessionProofs.get(value) ?? 0) + 1);
      else this.pageSelectors.add(bare);
      return isSession;
    };
    return getOrCreate(this.tests, url, test);
  }
}
