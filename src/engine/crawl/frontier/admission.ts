import type { Run } from '../../corpus/corpus.ts';
import { namesBinaryFile } from '../../formats/index.ts';
import type { Entry, Outcome, StoredLink } from '../../model/entry.ts';
import { skipped } from '../../model/problem.ts';
import type { Source } from '../../sources/source.ts';
import { cleanUrl, pageKey } from '../../url/identity.ts';
import { patternFilter } from '../../url/patterns.ts';
import { isUnsafeLink, type JudgedLink, UNSAFE_MESSAGE, withoutTokens } from '../../url/unsafe-link.ts';
import type { Frontier } from './frontier.ts';
import type { Traps } from './traps.ts';

export interface Referrer {
  key: string;
  url: string;
  depth: number;
  textHash?: string;
}

const COPY_OF_PAGES = /\/_sources\/.*\.txt$|\/llms(-full|-small)?\.txt$|\/sitemap[\w-]*\.xml$/;
const MOST_SPELLINGS = 4;
const MOST_CACHED = 200_000;

/** Decides what becomes of each link: it waits in the frontier, or is skipped there with its reason. */
export class Admission {
  private readonly passesPatterns: (url: string) => boolean;
  /** Most pages repeat the same menu, so each address is parsed once. */
  private readonly parsed = new Map<string, { key: string; clean: string; covered: boolean }>();

  constructor(
    private readonly run: Run,
    private readonly source: Source,
    private readonly frontier: Frontier,
    private readonly traps: Traps,
  ) {
    this.passesPatterns = (source.filter ?? patternFilter)(run.settings.include, run.settings.exclude);
  }

  covers(url: string): boolean {
    return this.parse(url).covered;
  }

  isExcluded(url: string): boolean {
    return !this.passesPatterns(this.parse(url).clean);
  }

  linksToStore(links: JudgedLink[], from?: string): StoredLink[] {
    const unsafeByUrl = new Map<string, boolean>();
    for (const link of links) {
      const url = link.url.replace(/#(?!!?\/).*/s, '');
      if (!this.covers(url)) continue;
      // A link to a place within a page is a cross-reference, whatever its text says.
      const text = url === link.url || link.url.endsWith('#') ? link.text : 'reference';
      if (!unsafeByUrl.get(url)) unsafeByUrl.set(url, isUnsafeLink({ ...link, url, text }, from));
    }
    return [...unsafeByUrl].map(([url, unsafe]) => (unsafe ? { unsafe: withoutTokens(url) } : url));
  }

  admit(link: StoredLink, from: Referrer, seed?: number): void {
    const url = typeof link === 'string' ? link : link.unsafe;
    const { key, clean, covered } = this.parse(url);
    if (!covered) return;
    const known = this.frontier.get(key);
    const found = { key, url: this.secured(url), depth: from.depth + 1, linkedFrom: from.url, seed };
    if (typeof link !== 'string') {
      if (known && (!this.frontier.isWaiting(key) || known.depth === 1)) return;
      this.frontier.put({ ...found, outcome: skipped(found, 'unsafe', UNSAFE_MESSAGE) });
    } else if (!known) {
      const outcome = this.judge(found, clean, from);
      this.frontier.put({ ...found, outcome });
      if (outcome.state === 'queued') this.traps.noteNewLink(key, from.key);
    } else {
      this.meetAgain(known, found, clean, from);
    }
  }

  private meetAgain(known: Entry, found: Omit<Entry, 'outcome'>, clean: string, from: Referrer): void {
    const reason = this.frontier.problemOf(known.key)?.reason;
    const isNewSpelling =
      clean !== this.parse(known.url).clean &&
      !known.spellings?.includes(clean) &&
      (known.spellings?.length ?? 0) < MOST_SPELLINGS;
    if (reason === 'trap' || (reason === 'depth-limit' && found.depth < known.depth)) {
      const outcome = this.judge(found, clean, from);
      if (outcome.state === 'queued') this.frontier.put({ ...found, outcome });
    } else if (isNewSpelling) {
      // A server without directory indexes refuses `run/` and serves `run/index.html`.
      const outcome: Outcome = reason === 'not-found' || reason === 'forbidden' ? { state: 'queued' } : known.outcome;
      this.frontier.put({
        ...known,
        depth: Math.min(known.depth, found.depth),
        spellings: [...(known.spellings ?? []), clean],
        outcome,
      });
    } else if (found.depth < known.depth && this.frontier.isWaiting(known.key)) {
      this.frontier.put({ ...known, depth: found.depth, linkedFrom: found.linkedFrom });
    }
  }

  private judge(found: Omit<Entry, 'outcome'>, clean: string, from: Referrer): Outcome {
    const { maxDepth } = this.run.settings;
    const { pathname } = new URL(clean);
    if (!this.passesPatterns(clean)) return skipped(found, 'excluded', 'Left out by the include and exclude patterns');
    if (namesBinaryFile(pathname)) return skipped(found, 'not-a-page', 'Not a page: the address names a binary file');
    if (COPY_OF_PAGES.test(pathname))
      return skipped(found, 'not-a-page', 'Not a page: it lists or repeats other pages');
    const isTooDeep = maxDepth > 0 && found.depth > maxDepth;
    if (this.traps.leadsIntoTrap(found.key, from, isTooDeep))
      return skipped(found, 'trap', 'Part of an endless series of addresses that bring nothing new');
    if (isTooDeep) return skipped(found, 'depth-limit', `Deeper than the limit of ${maxDepth}`);
    return { state: 'queued' };
  }

  /** An https site's stray http link must not carry the login in the clear. */
  private secured(url: string): string {
    return this.run.scope.startsWith('https:') && url.startsWith(`http://${new URL(this.run.scope).host}/`)
      ? url.replace('http', 'https')
      : url;
  }

  private parse(url: string) {
    let parsed = this.parsed.get(url);
    if (!parsed) {
      if (this.parsed.size >= MOST_CACHED) this.parsed.clear();
      const covered = this.source.policy.followsLinks && (this.source.covers?.(url, this.run.scope) ?? true);
      this.parsed.set(url, (parsed = { key: pageKey(url), clean: cleanUrl(this.secured(url)), covered }));
    }
    return parsed;
  }
}
