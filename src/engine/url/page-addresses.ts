import { decodeLeniently } from './web-url.ts';

export interface Address {
  /** Absolute where the page's own address is known. */
  url: string;
  /** Set when it leads to a place on this page: the decoded fragment, empty for the top. */
  local?: string;
}

const ROUTE = /^#[/!]/;

function parse(href: string, base: string | undefined): string | undefined {
  try {
    // Runtimes disagree on whether to encode these few.
    return new URL(href, base).href.replace(/[|^`]/g, encodeURIComponent);
  } catch {
    return undefined;
  }
}

function split(url: string): [page: string, fragment: string] {
  const at = url.indexOf('#');
  return at < 0 ? [url, ''] : [url.slice(0, at), url.slice(at)];
}

const withoutIndex = (page: string) => page.replace(/\/index\.html?$/, '/');

/** Resolves the addresses written on one page. */
export class Addresses {
  readonly #own: [page: string, fragment: string] | undefined;
  readonly #base: string | undefined;
  readonly #resolved = new Map<string, string | undefined>();

  constructor(pageUrl: string | undefined, baseHref?: string) {
    const own = pageUrl && parse(pageUrl, undefined);
    this.#own = own ? split(own) : undefined;
    const base = baseHref && parse(baseHref, own || undefined);
    this.#base = (base && /^(?:https?|file):/.test(base) && base) || own || undefined;
  }

  /** What an address adds to the page's own, such as `.pdf` or `/history`. */
  suffixOf(url: string): string | undefined {
    const [page = ''] = this.#own ?? [];
    return page && url.startsWith(page) ? url.slice(page.length) : undefined;
  }

  /** Undefined for what cannot be followed from a Markdown file: scripts, inline data and malformed addresses. */
  resolve(written: string): Address | undefined {
    const href = written.trim().replace(/[\t\n\r]/g, '');
    if (/^[\0- ]*(?:javascript|vbscript|data|blob|about):/i.test(href)) return undefined;
    if (/^(?!https?:|file:)[a-z][a-z\d+.-]*:/i.test(href)) return { url: href };
    const [path, fragment] = split(href);
    if (!path && !ROUTE.test(fragment) && (fragment || !this.#base))
      return { url: fragment, local: decodeLeniently(fragment.slice(1)) };

    // Most links of a page differ only in their fragments.
    if (!this.#resolved.has(path)) this.#resolved.set(path, parse(path.replace(/ $/, '%20'), this.#base));
    const page = this.#resolved.get(path);
    if (!page) return this.#base || /^https?:/i.test(href) ? undefined : { url: href };
    const url = page + (/[^!-~]|["<>`]/.test(fragment) ? split(parse(fragment, 'http://x/')!)[1] : fragment);
    return { url, local: this.#placeOf(page, fragment) };
  }

  isOwn({ url, local }: Address): boolean {
    return local !== undefined || url === this.#own?.join('');
  }

  #placeOf(page: string, fragment: string): string | undefined {
    if (!this.#own || (page !== this.#own[0] && withoutIndex(page) !== withoutIndex(this.#own[0]))) return undefined;
    if (!ROUTE.test(fragment)) return fragment ? decodeLeniently(fragment.slice(1)) : undefined;
    // Hash routers name a place within the route as `#/route?id=place` or `#/route#place`.
    const [, route, place] = /^(.+?)(?:\?id=|#)(.+)$/.exec(fragment) ?? [];
    const ownRoute = this.#own[1].replace(/(?<=.)(?:\?id=|#).*/, '') || '#/';
    return route === ownRoute ? decodeLeniently(place!) : undefined;
  }
}
