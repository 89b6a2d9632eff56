import { PLACEHOLDER } from '../base/looks-random.ts';
import { decodeLeniently } from './web-url.ts';

const TRACKING =
  /^(utm_\w+|[gd]clid|[gw]braid|fbclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|_hs\w+|__hs\w+|mkt_tok|ref_src|wt\.mc_id|(pk|mtm)_\w+)$/i;
/** Web frameworks reserve these names for their sessions. */
const SESSION = /^(jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|zenid|oscsid)=/i;
const SESSION_IN_PATH = /;(jsessionid|phpsessid|sid|sessionid)=[^/;]*|\/\((?:[A-Z]\([\w-]+\))+\)(?=\/)/gi;
/** What servers usually show for a folder. A manual may also have a page named `default`, or `index`. */
const INDEX_FILE = /\/(index|default)\.(html?|xhtml|shtml|php|aspx?|jsp)$/i;
const PAGE_ENDING = /(\.(html?|xhtml))?(\.(md|mdx|markdown))?$/i;

/** The placeholder for a key of the start address. */
const START_KEY = new RegExp(`=${PLACEHOLDER}\\d+$`);

const isNoise = (pair: string): boolean =>
  !pair || SESSION.test(pair) || START_KEY.test(pair) || TRACKING.test(nameOfParameter(pair));

function dropParameters(url: URL, drop: (pair: string) => boolean): void {
  url.pathname = url.pathname.replace(SESSION_IN_PATH, '');
  const pairs = url.search.slice(1).split('&');
  url.search = pairs.filter((pair) => !drop(pair)).join('&');
}

/** The route in a `#/` or `#!/` fragment, without its own anchor; empty for the root route and for plain fragments. */
export function routeOf(hash: string): string {
  const match = /^#!?(\/[^?#]*)(?:\?([^#]*))?/.exec(hash);
  if (!match) return '';
  // Docsify names a heading with ?id=
  const query = (match[2] ?? '').split('&').filter((pair) => !isNoise(pair) && !/^id=(?!\d+$)/.test(pair));
  const route = match[1] + (query.length ? `?${query.join('&')}` : '');
  return route === '/' ? '' : route;
}

/** The place within the page that an address points to, decoded. */
export function anchorOf(hash: string): string {
  const inRoute = /^#!?\//.test(hash);
  return decodeLeniently(inRoute ? (/(?:[?&]id=(?!\d+$)|.#)([^&]*)/.exec(hash)?.[1] ?? '') : hash.slice(1));
}

/** The address as it is recorded: no anchor, credentials, tracking or session parameters. */
export function cleanUrl(address: string): string {
  const url = new URL(address);
  // Each change to a URL parses it again, and most need none.
  if (!/[?#;(@]/.test(url.href)) return url.href;
  const route = routeOf(url.hash);
  dropParameters(url, isNoise);
  url.hash = route && (url.hash.startsWith('#!') ? '!' : '') + route;
  url.username = url.password = '';
  return url.href;
}

/** The address without the parameters that `isToken` names, and those that are surely a session. */
export function withoutParameters(address: string, isToken: (pair: string) => boolean): string {
  if (!URL.canParse(address)) return address;
  const url = new URL(address);
  const { href } = url;
  dropParameters(url, (pair) => SESSION.test(pair) || isToken(pair));
  return url.href === href ? address : url.href;
}

export const parametersIn = (address: string): string[] => /^[^#?]*\?([^#]+)/.exec(address)?.[1]!.split('&') ?? [];
export const nameOfParameter = (pair: string): string => pair.split('=')[0]!;

/** RFC 3986: an escaped unreserved character is that character, and the case of hex digits means nothing. */
const normaliseEscapes = (text: string): string =>
  text.replace(/%[0-9a-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w~.:@()!*',-]/.test(character) ? character : escape.toUpperCase();
  });

/** Equal for the spellings that are surely one page. The scheme is left out, since sites link to themselves with both. */
export function pageKey(address: string): string {
  const url = new URL(cleanUrl(address));
  const query = url.search.slice(1).split('&').map(normaliseEscapes).sort().join('&');
  const route = normaliseEscapes(routeOf(url.hash));
  return url.host + normaliseEscapes(url.pathname) + (query && `?${query}`) + (route && `#${route}`);
}

/** Equal for addresses that usually are one page but need not be: `run`, `run/`, `run/index.html`, `run.html`, `run.md`. */
export function looseKey(key: string): string {
  const end = key.search(/[?#]|$/);
  const start = key.indexOf('/');
  const path = key
    .slice(start, end)
    .replace(INDEX_FILE, '/')
    .replace(PAGE_ENDING, '')
    .replace(/\/(index)?$/, '');
  return key.slice(0, start) + path + key.slice(end);
}

/** The decoded path as a reader sees it: no index file, and a hash route joined on. Ends in '' for a folder. */
export function segmentsOf(address: string): string[] {
  const url = new URL(address);
  const path = url.pathname
    .replace(SESSION_IN_PATH, '')
    .replace(INDEX_FILE, (file, name) => (/index/i.test(name) ? '/' : file));
  const route = routeOf(url.hash).split('?')[0];
  return (route ? path.replace(/\/$/, '') + route : path).split('/').slice(1).map(decodeLeniently);
}

export const withoutIndexFile = (path: string): string => path.replace(INDEX_FILE, '/');
export const withoutPageEnding = (name: string): string => name.replace(PAGE_ENDING, '');

export const withoutFinalSlash = (address: string): string =>
  address.replace(/^([^?#]*[^/]\/[^/?#][^?#]*?)\/+(?=$|\?)/, '$1');

/** The address without its anchor. A `#/` route stays. */
export const withoutFragment = (url: string): string => url.replace(/#(?!!?\/).*/s, '');
