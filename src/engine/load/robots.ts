import robotsParser from 'robots-parser';
import { toText } from '../base/bytes.ts';
import { FetchError } from '../base/errors.ts';
import { getOrCreate } from '../base/maps.ts';
import { cleanUrl } from '../url/identity.ts';
import type { Pacer } from './pacer.ts';
import { isTransientReply, type Load, LONGEST_WAIT_MS } from './retry.ts';

const PRODUCT_TOKEN = 'Offprint';
/** RFC 9309 asks a crawler to read at least this much. */
const PARSED_BYTES = 512 * 1024;

/** Normalises a rule or an address for comparison: letters, digits and `-._~` are plain, and all but `syntax` is escaped. */
const spelled = (path: string, syntax: string): string =>
  path.replace(/%[2-7][\da-f]|[ -~]/gi, (written) => {
    const character = written.length > 1 ? decodeURIComponent(written) : written;
    if (/[\w.~-]/.test(character)) return character;
    return syntax.includes(written) ? written : `%${character.charCodeAt(0).toString(16)}`;
  });

function spelledUrl(url: string): string {
  const { origin, pathname, search } = new URL(url);
  return origin + spelled(pathname + search, '/?%');
}

const spelledRule = (rule: string): string =>
  rule.endsWith('$') ? `${spelled(rule.slice(0, -1), '/?%*')}$` : spelled(rule, '/?%*');

/**
 * robots-parser ends a group's list of agents at any other line, and overlooks a last group without rules. So it gets
 * the groups alone, closed by an empty rule. A delay counts as a rule here: it is often all that a site asks of `*`.
 */
function forParser(text: string): string {
  const groups: string[] = [];
  const sitemaps: string[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    const [, key = '', value = ''] = /^\s*([\w-]+)\s*:([^#]*)/.exec(line) ?? [];
    if (/^(dis)?allow$/i.test(key)) groups.push(`${key}: ${spelledRule(value.trim())}`);
    else if (/^(user-agent|crawl-delay)$/i.test(key)) groups.push(`${key}: ${value}`);
    else if (/^sitemap$/i.test(key)) sitemaps.push(`${key}: ${value}`);
  }
  return [...groups, 'Allow:', ...sitemaps].join('\n');
}

/** A rule that was cut would cover more than it names. */
function wholeLines(bytes: Uint8Array): string {
  if (bytes.length <= PARSED_BYTES) return toText(bytes);
  const text = toText(bytes.subarray(0, PARSED_BYTES));
  return text.slice(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
}

const robotsError = (message: string, status?: number): FetchError =>
  new FetchError('refused', message, { status, detail: 'robots' });

type Rules = ReturnType<typeof robotsParser>;

/** The robots.txt of each origin, by RFC 9309: a missing file allows all, and a failing one forbids all. */
export class Robots {
  private readonly rules = new Map<string, Promise<Rules>>();

  constructor(
    private readonly load: Load,
    private readonly pacer: Pacer,
    private readonly ignored: boolean,
  ) {}

  /** Throws FetchError when the rules cannot be read. */
  async allows(url: string): Promise<boolean> {
    return this.ignored || (await this.rulesFor(url)).isAllowed(spelledUrl(url), PRODUCT_TOKEN) !== false;
  }

  /** Throws unless `url` is allowed. */
  async demand(url: string, remedy = ''): Promise<void> {
    if (!(await this.allows(url)))
      throw robotsError(`The site's robots.txt forbids crawling ${cleanUrl(url)}.${remedy}`);
  }

  async sitemaps(url: string): Promise<string[]> {
    return (await this.rulesFor(url)).getSitemaps();
  }

  private rulesFor(url: string): Promise<Rules> {
    const address = new URL('/robots.txt', url).href;
    return getOrCreate(this.rules, address, () => this.read(address));
  }

  private async read(address: string): Promise<Rules> {
    const rules = robotsParser(address, forParser(await this.textOf(address)));
    const delay = rules.getCrawlDelay(PRODUCT_TOKEN);
    if (!delay || this.ignored) return rules;
    if (delay * 1000 > LONGEST_WAIT_MS)
      throw robotsError(`${address} asks for ${delay} seconds between requests, so no crawl would finish.`);
    this.pacer.setCrawlDelay(address, delay * 1000);
    return rules;
  }

  private async textOf(address: string): Promise<string> {
    const loaded = await this.load(address, { expect: 'anything' }).catch((error: unknown) => {
      if (!(error instanceof FetchError)) throw error;
      if (!this.ignored && (error.code === 'network' || error.code === 'timeout')) throw error;
    });
    if (loaded && (loaded.status === 501 || isTransientReply(loaded)) && !this.ignored) {
      const message = `${address} answers HTTP ${loaded.status}. The site may be down, and while robots.txt fails, crawling counts as forbidden.`;
      throw robotsError(message, loaded.status);
    }
    return loaded ? wholeLines(loaded.bytes) : '';
  }
}
