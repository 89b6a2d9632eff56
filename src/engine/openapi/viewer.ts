// A page of Swagger UI, Redoc, Scalar, Stoplight Elements or RapiDoc holds its API's description, or names it in its markup, a script or a config.
import { tryOr } from '../base/try-or.ts';
import { findAll } from '../html/tree/element.ts';
import { parsePage } from '../html/tree/parse.ts';
import type { Need } from '../model/converted-page.ts';
import { parseWebUrl } from '../url/web-url.ts';
import { isDescription, parseData, parseJson } from './parse.ts';
import type { Linked } from './references.ts';
import type { Node } from './values.ts';

export interface Described {
  root: Node;
  /** What its references are relative to. */
  url: string;
}

const STARTS_VIEWER = /SwaggerUI|Redoc\.(init|hydrate)|createApiReference|apiDescription(Url|Document)/;
const STATES_VERSION = /"(openapi|swagger)"\s*:\s*"[23]\./;
const EMBEDDED = /(?:\b(?:swaggerDoc|apiDescriptionDocument|spec|data|content)["']?\s*[:=]|Redoc\.init\()\s*(?=\{)/g;
const ADDRESS =
  /(?:\b(configUrl|specUrl|apiDescriptionUrl|url)["']?\s*[:=]|Redoc\.init\()\s*(?:[\w.]*origin\s*\+\s*|\w+\()?(["'`])((?:(?!\2)[^\s$])+)\2/g;
/** The script that starts a viewer, as against the viewer itself. */
const OWN_SCRIPT = /(?<!bundle|standalone)[^/]*(init|config|index|app|main)[^/]*\.js$/i;
const MOST_TRIES = 20;
/** From the page to its script, from there to a config, and from there to the description. */
const MOST_STEPS = 3;

function embeddedIn(script: string): Node[] {
  if (!STATES_VERSION.test(script)) return [];
  for (const { 0: before, index } of [...script.matchAll(EMBEDDED)].slice(0, MOST_TRIES)) {
    const data = tryOr(() => parseJson(script.slice(index + before.length), true), undefined);
    if (isDescription(data)) return [data];
  }
  return [];
}

function addressesIn(script: string): string[] {
  const found = [...script.matchAll(ADDRESS)];
  // Beside a config, the address is the example that Swagger UI comes with.
  const configs = found.filter(([, key]) => key === 'configUrl');
  return (configs.length ? configs : found).map(({ 3: text }) => tryOr(() => JSON.parse(`"${text}"`) as string, text!));
}

function cluesIn(html: string, url: string) {
  const elements = findAll(parsePage(html), ({ tag }) => /^(script|redoc|elements-api|rapi-doc|base)$/.test(tag));
  const base = parseWebUrl(elements.find(({ tag }) => tag === 'base')?.attr('href') ?? '', url)?.href ?? url;
  const scalar = elements.find(({ id }) => id === 'api-reference');
  const scripts = elements.map((element) => element.children.join('')).filter((text) => STARTS_VIEWER.test(text));
  const written = elements
    .flatMap((element) => element.firstAttr('spec-url', 'apidescriptionurl') ?? [])
    .concat(scalar?.attr('data-url') ?? []);
  const own = elements
    .flatMap((element) => parseWebUrl(element.attr('src') ?? 'none:', base) ?? [])
    .filter(({ origin, pathname }) => origin === new URL(url).origin && OWN_SCRIPT.test(pathname));
  const held = elements.flatMap((element) => element.attr('apidescriptiondocument') ?? []);
  const texts = [...scripts, ...held, scalar?.attr('data-configuration') ?? '', scalar?.children.join('') ?? ''];
  return { base, texts, written, own: own.map(({ href }) => href) };
}

/** The descriptions that a viewer's page shows. They are all known only once there are no `needs`. */
export function descriptionsBehind(html: string, url: string, linked: Linked): { found: Described[]; needs: Need[] } {
  const { base, texts, written, own } = cluesIn(html, url);
  const found: Described[] = [];
  const needs: Need[] = [];
  const seen = new Set([url]);
  function read(text: string, from: string, step: number): void {
    const whole = /^\s*\{|^["']?(openapi|swagger)\b/m.test(text) && tryOr(() => parseData(text), undefined);
    const held = isDescription(whole) ? [whole] : embeddedIn(text);
    found.push(...held.map((root) => ({ root, url: root === whole ? from : base })));
    // A damaged description is no config, and the addresses in it are not for asking.
    const isConfig = !step || STARTS_VIEWER.test(text) || (!!whole && !STATES_VERSION.test(text));
    if (!held.length && isConfig) follow(addressesIn(text), step + 1);
  }
  function follow(addresses: string[], step: number): void {
    for (const address of step > MOST_STEPS ? [] : addresses.slice(0, MOST_TRIES)) {
      const target = parseWebUrl(address.replace(/#.*/, ''), base)?.href;
      if (!target || seen.has(target)) continue;
      seen.add(target);
      const file = linked(target);
      if (file === undefined) needs.push({ url: target });
      else if (typeof file !== 'string') read(file.text, target, step);
      // A script may take its page for a folder.
      else if (address.startsWith('./')) follow([new URL(address, base.replace(/\/?([?#].*)?$/, '/')).href], step);
    }
  }
  follow(written, 1);
  for (const text of texts) read(text, base, 0);
  if (!found.length && seen.size === 1) follow(own, 1);
  return { found, needs };
}
