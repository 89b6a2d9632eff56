// A section may hold copies of itself for other releases and languages, such as `v1/` or `de/`. A folder's name only
// raises the doubt: its URLs wait until the rest is crawled, and it is such a copy if most of them have a counterpart.
import { groupBy } from '../../base/maps.ts';
import { compareText, sortedBy } from '../../base/order.ts';
import type { Corpus, Run } from '../../corpus/corpus.ts';
import { phrasesIn, shareIn } from '../../markdown/words.ts';
import { type Entry, reasonOf } from '../../model/entry.ts';
import type { PageReply } from '../../read/reply.ts';
import { withoutPageEnding } from '../../url/identity.ts';
import { VERSION_NAME, segmentsBelow } from '../../url/scope.ts';

const LANGUAGE_CODE = /^[a-z]{2}([-_][a-z]{2,4})?$/i;
const RELEASE =
  /^(v?\d+(\.(\d+|x))+([-.]?(alpha|beta|rc|pre|dev)[.\d]*)?|unreleased|canary|beta|preview|devel(op(ment)?)?)$/i;
/** These also name chapters and frameworks, whose pages have the same names and another text. */
const AMBIGUOUS = /^(\d+|next)$/;
const LEAST_COUNTERPARTS = 2;
const LEAST_SHARED_TEXT = 0.2;

/** Of plain numbers, only a short one that names a folder counts: `2019/` is a year, and `/12` is a page. */
const isVersionName = (name: string, isLast = false): boolean =>
  /^\d+$/.test(name) ? !isLast && name.length < 3 : VERSION_NAME.test(name) || RELEASE.test(name);

interface VersionFolder {
  url: string;
  /** The other version's folder, as a path below the scope. */
  folder: string;
  /** The folder's own name. Empty for a version that lies beside the folders of the others. */
  name: string;
  /** The same page in the version that the crawl began in, as a path below the scope. */
  counterpart: string;
}

type Read = (url: string) => Promise<PageReply | undefined>;

const pathOf = (names: string[]): string => withoutPageEnding(names.join('/'));

export class Versions {
  private storedFolders?: Set<string | undefined>;

  constructor(
    private readonly run: Run,
    private readonly isOn: boolean,
    private readonly previous: Corpus | undefined,
  ) {}

  /** The folder of another version that `url` may lie in. An existing corpus keeps the folders that it has. */
  doubtedFolder(url: string): string | undefined {
    const folder = this.isOn ? this.versionFolderOf(url)?.folder : undefined;
    if (folder === undefined || this.run.ownFolders?.includes(folder)) return undefined;
    this.storedFolders ??= new Set(this.previous?.pages.map((page) => this.versionFolderOf(page.sourceUrl)?.folder));
    return this.storedFolders.has(folder) ? undefined : folder;
  }

  /** Of the folders whose URLs wait, those that are no other versions. `read` is asked for a folder's first page if its known URLs do not tell. */
  async ownFolders(entries: Entry[], read: Read): Promise<string[]> {
    const waiting = groupBy(entries, (entry) =>
      reasonOf(entry) === 'other-version' ? this.versionFolderOf(entry.url)?.folder : undefined,
    );
    if (!waiting.size) return [];
    // An address that only redirects into a doubted folder is no counterpart of what lies there.
    const pages = new Set(entries.flatMap(({ key, outcome }) => (outcome.state === 'page' ? key : [])));
    const crawled = entries.filter(({ key, outcome }) => pages.has(outcome.state === 'alias' ? outcome.of : key));
    const home = new Map(crawled.map(({ url }) => [pathOf(segmentsBelow(url, this.run.scope) ?? []), url]));
    const isOwn = async ([folder, some]: [string, Entry[]]) =>
      (await this.isOtherVersion(folder, some, home, read)) ? [] : folder;
    return (await Promise.all([...waiting].map(isOwn))).flat();
  }

  private async isOtherVersion(folder: string, waiting: Entry[], home: Map<string, string>, read: Read) {
    const urls = waiting.map(({ url }) => url);
    const inFolder = (known: string[]) =>
      known.flatMap((url) => this.versionFolderOf(url) ?? []).filter((one) => one.folder === folder && one.counterpart);
    const mirrorsHome = (known: string[]) => {
      const paths = new Set(inFolder(known).map(({ counterpart }) => counterpart));
      const found = [...paths].filter((path) => home.has(path)).length;
      return found >= LEAST_COUNTERPARTS && found * 2 >= paths.size;
    };
    const { name } = this.versionFolderOf(urls[0]!)!;
    // `js` and `go` are no languages, so a rare code counts only if the page's `lang` says so too.
    const needsLanguage = !!name && !isVersionName(name);
    const saysTheSame = async (known: string[]) => {
      const { url, counterpart } = sortedBy(inFolder(known), (one) => one.url).find((one) =>
        home.has(one.counterpart),
      )!;
      const [theirs, ours] = await Promise.all([url, home.get(counterpart)!].map(read));
      return (
        shareIn(phrasesIn(theirs?.page?.markdown ?? ''), phrasesIn(ours?.page?.markdown ?? '')) >= LEAST_SHARED_TEXT
      );
    };
    const isCopy = async (known: string[]) => mirrorsHome(known) && (!AMBIGUOUS.test(name) || saysTheSame(known));
    if (!needsLanguage && mirrorsHome(urls)) return isCopy(urls);
    const [first] = urls.toSorted((a, b) => a.length - b.length || compareText(a, b));
    const page = (await read(first!))?.page;
    const isInLanguage = page?.signals.language?.slice(0, 2).toLowerCase() === name.slice(0, 2).toLowerCase();
    return (!needsLanguage || isInLanguage) && isCopy([...urls, ...(page?.links.map((link) => link.url) ?? [])]);
  }

  private versionFolderOf(url: string): VersionFolder | undefined {
    const names = segmentsBelow(url, this.run.scope);
    const start = segmentsBelow(this.run.startUrl, this.run.scope) ?? [];
    const mayBeVersion = (path: string[], at: number, address: string) =>
      at < path.length &&
      (isVersionName(path[at]!, at === path.length - 1 && !address.endsWith('/')) || LANGUAGE_CODE.test(path[at]!));
    let isOnStartPath = true;
    for (let at = 0; names && at <= names.length; at++) {
      if (isOnStartPath && at < names.length && names[at] === start[at]) continue;
      const own = isOnStartPath && mayBeVersion(start, at, this.run.startUrl) ? [start[at]!] : [];
      const hasFolder = mayBeVersion(names, at, url);
      if (hasFolder || (own[0] && isVersionName(own[0]))) {
        const [base, rest] = [names.slice(0, at), names.slice(at + Number(hasFolder))];
        const name = hasFolder ? names[at]! : '';
        const counterpart = rest.length ? pathOf([...base, ...own, ...rest]) : '';
        return { url, folder: [...base, name].join('/'), name, counterpart };
      }
      isOnStartPath = false;
    }
    return undefined;
  }
}
