import { memoize } from '../../base/memoize.ts';
import type { Run } from '../../corpus/corpus.ts';
import { namesWholeManual } from '../../corpus/repeats.ts';
import { documentNamed, namesBinaryFile } from '../../formats/index.ts';
import type { Robots } from '../../load/robots.ts';
import type { Need, PageLink } from '../../model/converted-page.ts';
import type { Entry, Outcome, StoredLink } from '../../model/entry.ts';
import { noPage, type ProblemOutcome, skipped } from '../../model/problem.ts';
import { onOtherSite } from '../../read/needs.ts';
import { takesDocuments } from '../../sources/settings.ts';
import { asListed, covers, EXCLUDED, followsLinks, readsWebPages, type Source } from '../../sources/source.ts';
import { fitsPattern, urlPartsOf } from '../../url/address-patterns.ts';
import { cleanUrl, pageKey, withoutFragment, withoutIndexFile } from '../../url/identity.ts';
import { withoutSecrets } from '../../url/secrets.ts';
import { patternFilter, patternNames } from '../../url/patterns.ts';
import { asScope, inScope } from '../../url/scope.ts';
import { isUnsafeLink, type JudgedLink, riskOfLink, UNSAFE_MESSAGE, withoutTokens } from '../../url/unsafe-link.ts';
import type { Frontier } from '../frontier/frontier.ts';
import type { PreviousPages } from '../previous-pages.ts';
import { isDeclaredPage } from './declared-pages.ts';
import { asDownload, DOWNLOAD } from './downloads.ts';
import { type Referrer, Traps } from './traps.ts';
import { Versions } from './versions.ts';
import { mayBeView, withPattern } from './views/doubt.ts';

type Found = Omit<Entry, 'outcome'>;

const LIST_OF_PAGES = /\/_sources\/.*\.txt$|\/llms\.txt$|\/sitemap[\w-]*\.xml$/;
const SEARCH_ADDRESS = /\/search(\.\w+|\/)?\?(.*&)?(q|s|query|search|terms?|text|keywords?)=/i;
const SEARCH_RESULTS = 'it shows the results of a search';
const CONTROL_MESSAGE =
  'Not requested: it is a button or a nofollow link that needs the login, so it may act in your name';
const MOST_SPELLINGS = 4;
/** An ordinary link from another page clears these. */
const DOUBTFUL: unknown[] = ['doubtful', 'verb', 'control'];

interface AdmissionParts {
  run: Run;
  source: Source;
  frontier: Frontier;
  previous: PreviousPages;
  robots: Robots;
  trustedPatterns?: string[];
}

/** Decides what becomes of each link: it waits in the frontier, or is skipped there with its reason. */
export class Admission {
  readonly traps = new Traps();
  readonly versions: Versions;
  private readonly passesPatterns: (url: string) => boolean;
  /** Most pages repeat the same menu, so each address is parsed once. */
  private readonly parse = memoize((url) => ({
    key: pageKey(url),
    clean: cleanUrl(this.secured(url)),
    covered: covers(this.crawl.source, url, this.crawl.run.scope) || this.isDocumentNearby(url),
  }));

  constructor(private readonly crawl: AdmissionParts) {
    const { run, source, previous } = crawl;
    const { include, exclude, pages = [], allVersions } = run.settings;
    const filter = (source.kind === 'linked' && source.filter) || patternFilter;
    this.passesPatterns = filter(include.length ? [...include, ...pages] : [], exclude);
    this.versions = new Versions(run, !!source.isSection && !allVersions, previous.corpus);
  }

  covers(url: string): boolean {
    return this.parse(url).covered;
  }

  isExcluded(url: string): boolean {
    return !this.passesPatterns(this.parse(url).clean) || !!this.chosenPattern(url, 'drop');
  }

  async mayVisit(url: string): Promise<boolean> {
    const { frontier, robots } = this.crawl;
    return (
      this.covers(url) && !this.isExcluded(url) && frontier.reasonOf(pageKey(url)) !== 'unsafe' && robots.allows(url)
    );
  }

  /** Whether the address is named like a download. Only its reply can tell for sure. */
  mayBeDownload(url: string): boolean {
    const [{ source, run }, { pathname }] = [this.crawl, new URL(url)];
    const hasOwnEnding = source.kind === 'linked' && source.downloadEndings?.test(pathname);
    return hasOwnEnding || namesBinaryFile(pathname, takesDocuments(run.settings));
  }

  /**
   * Why a further file that a page needs may not be read. A reference in an API's description goes where the crawl
   * goes, or stays in the description's own folder. What a page would load itself is not bound to the section.
   */
  async refusalOf({ url, namedIn }: Need): Promise<string | undefined> {
    const { run, source, robots } = this.crawl;
    // A list of URLs has no section, and a start page is read before its section is known.
    if (!run.scope && !followsLinks(source)) return onOtherSite({ url, namedIn });
    const scope = run.scope || (source.limit && asScope(source.limit));
    const isInside = scope && (run.scope && followsLinks(source) ? covers(source, url, scope) : inScope(url, scope));
    if (namedIn && !isInside && !inScope(url, new URL('.', namedIn).href)) {
      const bound = readsWebPages(source) ? 'section, which --limit can widen' : 'folder';
      return (await onOtherSite({ url, namedIn })) ?? `it lies outside the ${bound}`;
    }
    if (this.isExcludedFile(url)) return 'the exclude patterns leave it out';
    return (await robots.allows(url)) ? undefined : 'robots.txt forbids it';
  }

  /** Whether the user named it or the corpus has it. With accepted changes, a stored page may turn out to be a view. */
  isSurelyPage({ key, url, depth }: Found): boolean {
    const { run, previous } = this.crawl;
    return (
      depth === 1 ||
      withoutIndexFile(key).replace(/\/?$/, '/') === pageKey(run.scope) ||
      (!!previous.get(key) && !run.acceptsChanges) ||
      this.isDeclared(url) ||
      !!this.chosenPattern(url, 'take')
    );
  }

  private chosenPattern(url: string, choice: 'take' | 'drop'): string | undefined {
    const { settings, scope } = this.crawl.run;
    const chosen = Object.keys(settings.kinds ?? {}).filter((pattern) => settings.kinds![pattern] === choice);
    const parts = chosen.length ? urlPartsOf(this.parse(url).clean, scope) : undefined;
    return parts && chosen.find((pattern) => fitsPattern(parts, pattern));
  }

  /** Include patterns choose pages, and a chosen page keeps its attachments. */
  isExcludedFile(url: string): boolean {
    return !patternFilter([], this.crawl.run.settings.exclude)(url);
  }

  isDeclared(url: string): boolean {
    return isDeclaredPage(this.crawl.run.settings, this.parse(url).clean);
  }

  /** With `arePublic`, a stranger has the same links, so a verb in a plain one is the name of a page. */
  linksToStore(
    links: (JudgedLink & Pick<PageLink, 'searches' | 'control' | 'proved'>)[],
    from?: string,
    arePublic = false,
  ): StoredLink[] {
    const { source, run } = this.crawl;
    const stored = new Map<string, StoredLink>();
    for (const link of links) {
      const url = withoutFragment(link.url);
      if (source.attachments?.isOne(url, run.scope) && !(source.kind === 'linked' && isUnsafeLink(link)))
        stored.set(`file ${url}`, { attachment: withoutSecrets(url) });
      const earlier = stored.get(url);
      if (!this.covers(url) || (typeof earlier === 'object' && !('why' in earlier && earlier.why === 'control')))
        continue;
      if (link.kind === 'navigation' && this.isDocumentNearby(url)) continue;
      const known = asListed(source).identify?.(url, run.scope);
      if (known) {
        stored.set(known, known);
        continue;
      }
      // A link to a place within a page is a cross-reference, whatever its text says.
      const text = url === link.url || link.url.endsWith('#') ? link.text : 'reference';
      const risk = riskOfLink({ ...link, url, text }, { from, scope: run.scope });
      const isCleared = risk === 'verb' && (link.proved === 'page' || (arePublic && !link.control));
      const why = (!isCleared && risk) || (link.searches && 'search') || (link.proved === 'control' && 'control');
      // Another link to the same page, with another fragment, may be an ordinary one.
      if (why === 'control' && stored.has(url)) continue;
      stored.set(url, why ? { unsafe: withoutSecrets(withoutTokens(url)), why } : url);
    }
    return [...stored.values()];
  }

  private isTrusted(url: string): boolean {
    const { clean } = this.parse(url);
    return this.crawl.trustedPatterns?.some((pattern) => pattern === clean || patternNames(pattern, clean)) ?? true;
  }

  /** Admits all the links of one page. */
  admitAll(links: StoredLink[], from: Referrer): void {
    const queries = links.filter((link) => typeof link === 'string').filter((url) => url.includes('?'));
    this.traps.parameters.noteLinks(queries.map((url) => this.parse(url).key));
    for (const link of links) this.admit(link, from);
  }

  admit(link: StoredLink, from: Referrer, listed: Pick<Entry, 'seed' | 'isGuess'> = {}): void {
    const { frontier, run } = this.crawl;
    if (run.isListed || (typeof link !== 'string' && 'attachment' in link)) return;
    const url = typeof link === 'string' ? link : link.unsafe;
    const { key, covered } = this.parse(url);
    if (!covered) return;
    const known = frontier.get(key);
    const found = { key, url: this.secured(url), depth: from.depth + 1, linkedFrom: from.url, ...listed };
    if (typeof link !== 'string' && !(this.isDeclared(url) && (link.why === 'search' || this.isTrusted(url)))) {
      const isDoubtful = DOUBTFUL.includes(link.why) || undefined;
      const mayOverrule =
        !isDoubtful &&
        known?.depth !== 1 &&
        (frontier.isWaiting(key) || known?.isDoubtful || frontier.reasonOf(key) === 'pending');
      if (known && !mayOverrule) return;
      frontier.put({ ...found, isDoubtful, outcome: unrequested(found, link.why) });
    } else if (!known || (!listed.isGuess && known.isDoubtful)) {
      const outcome = this.judge(found, from);
      frontier.put({ ...found, outcome });
      if (isOpen(outcome)) this.traps.noteNewLink(key, from);
    } else if (!listed.isGuess) {
      this.meetAgain(known, found, from);
    }
  }

  /** What becomes of a URL that may lie in another version of the section. */
  versionOutcome(found: Found): Outcome {
    const folder = this.isDeclared(found.url) ? undefined : this.versions.doubtedFolder(found.url);
    return folder === undefined
      ? { state: 'queued' }
      : skipped(found, 'other-version', 'Part of another version or language of this section');
  }

  private meetAgain(known: Entry, found: Found, from: Referrer): void {
    const { frontier } = this.crawl;
    const { clean } = this.parse(found.url);
    const reason = frontier.reasonOf(known.key);
    const isNewSpelling =
      clean !== this.parse(known.url).clean &&
      !known.spellings?.includes(clean) &&
      (known.spellings?.length ?? 0) < MOST_SPELLINGS;
    if (reason === 'trap' || (reason === 'depth-limit' && found.depth < known.depth)) {
      const outcome = this.judge(found, from);
      if (isOpen(outcome)) frontier.put({ ...found, outcome });
    } else if (known.isGuess) {
      const linked = { ...known, isGuess: undefined, linkedFrom: known.linkedFrom && found.linkedFrom };
      frontier.put(reason && linked.linkedFrom ? { ...linked, outcome: this.judge(linked, from) } : linked);
    } else if (isNewSpelling) {
      const spellings = [...(known.spellings ?? []), clean];
      frontier.put({ ...known, depth: Math.min(known.depth, found.depth), spellings });
    } else if (found.depth < known.depth && (frontier.isWaiting(known.key) || reason === 'pending')) {
      frontier.put({ ...known, depth: found.depth, linkedFrom: found.linkedFrom });
    }
  }

  private judge(found: Found, from: Referrer): Outcome {
    const { run, source } = this.crawl;
    const { maxDepth, include, exclude } = run.settings;
    const { clean } = this.parse(found.url);
    const { pathname } = new URL(clean);
    const isTooDeep = maxDepth > 0 && found.depth > maxDepth;
    if (!this.passesPatterns(clean)) return skipped(found, EXCLUDED.reason, EXCLUDED.message);
    if (!takesDocuments(run.settings) && !this.isDeclared(clean) && this.isDocumentNearby(clean))
      return noPage(found, DOWNLOAD);
    const dropped = this.chosenPattern(clean, 'drop');
    if (dropped) return withPattern(skipped(found, 'excluded', 'Left out, as its kind was dropped'), dropped);
    if (!this.isDeclared(clean) && !this.chosenPattern(clean, 'take')) {
      // The whole manual in one file would bring back what the patterns leave out.
      if (LIST_OF_PAGES.test(pathname) || (namesWholeManual(pathname) && include.length + exclude.length > 0))
        return skipped(found, 'not-a-page', 'Not a page: it lists or repeats other pages');
      if (SEARCH_ADDRESS.test(clean)) return noPage(found, SEARCH_RESULTS);
      if (this.traps.leadsIntoTrap(found.key, from, isTooDeep))
        return skipped(found, 'trap', 'Part of an endless series of addresses that bring nothing new');
    }
    const outcome = isTooDeep ? undefined : this.versionOutcome(found);
    if (outcome?.state === 'problem') return outcome;
    return source.kind === 'linked' && mayBeView(clean, from.url, run) && !this.isSurelyPage(found)
      ? skipped(found, 'pending', 'The crawl has not reached it yet')
      : this.depthOutcome(found);
  }

  depthOutcome(found: Found): Outcome {
    const { maxDepth } = this.crawl.run.settings;
    if (!maxDepth || found.depth <= maxDepth) return { state: 'queued' };
    return this.mayBeDownload(found.url)
      ? asDownload(found)
      : skipped(found, 'depth-limit', `Deeper than the limit of ${maxDepth}`);
  }

  /** A manual's documents often lie outside its section, among the site's downloads. A limit that the user chose holds. */
  private isDocumentNearby(url: string): boolean {
    const { source, run } = this.crawl;
    const isOpen = source.kind === 'linked' && source.isSection && !source.limit && run.scope;
    return !!isOpen && !!documentNamed(url) && url.startsWith(new URL('/', run.scope).href) && !inScope(url, run.scope);
  }

  /** An https site's stray http link must not carry the login in the clear. */
  private secured(url: string): string {
    const { scope } = this.crawl.run;
    return scope.startsWith('https:') && url.startsWith(`http://${new URL(scope).host}/`)
      ? url.replace('http', 'https')
      : url;
  }
}

const isOpen = (outcome: Outcome): boolean =>
  outcome.state === 'queued' || (outcome.state === 'problem' && outcome.problem.reason === 'pending');

function unrequested(found: Found, why: string | undefined): ProblemOutcome {
  if (why === 'search') return noPage(found, SEARCH_RESULTS);
  const outcome = skipped(found, 'unsafe', why === 'control' ? CONTROL_MESSAGE : UNSAFE_MESSAGE);
  return why === 'sign-out' ? { ...outcome, problem: { ...outcome.problem, signsOut: true } } : outcome;
}
