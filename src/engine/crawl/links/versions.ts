// A section may hold twins of itself for other releases and languages. A folder's name only raises the doubt: its
// URLs wait until the rest is crawled, and it is a twin if most of them have a counterpart there.
import { compareText } from '../../base/order.ts';
import type { Corpus, Run } from '../../corpus/corpus.ts';
import { phrasesIn, shareIn } from '../../markdown/words.ts';
import type { Entry } from '../../model/entry.ts';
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

/** A long number is a record or a year, and a last name that is a number is one page. */
const isVersionName = (name: string, isLast = false): boolean =>
  /^\d+$/.test(name) ? !isLast && name.length < 3 : VERSION_NAME.test(name) || RELEASE.test(name);

interface VersionFolder {
  /** The other edition's folder, as a path below the scope. */
  folder: string;
  /** The folder's own name. Empty for an edition that lies beside the folders of the others. */
  name: string;
  /** The same page in the edition that the crawl began in, as a path below the scope. */
  counterpart: string;
}

const pathOf = (names: string[]): string => withoutPageEnding(names.join('/'));

export class Versions {
  private readonly stored: string[];
  private storedFolders?: Set<string | undefined>;

  constructor(
    private readonly run: Run,
    private readonly isOn: boolean,
    previous: Corpus | undefined,
  ) {
    this.stored = previous?.pages.map((page) => page.sourceUrl) ?? [];
  }

  /** The folder of another edition that `url` may lie in. An existing corpus keeps the folders that it has. */
  doubtedFolder(url: string): string | undefined {
    const folder = this.isOn ? this.versionFolderOf(url)?.folder : undefined;
    if (folder === undefined || this.run.ownFolders?.includes(folder)) return undefined;
    this.storedFolders ??= new Set(this.stored.map((one) => this.versionFolderOf(one)?.folder));
    return this.storedFolders.has(folder) ? undefined : folder;
  }

  /** Of the folders whose URLs wait, those that are no twins. `read` is asked for a folder's first page if its known URLs do not tell. */
  async ownFolders(entries: Entry[], read: (url: string) => Promise<PageReply | undefined>): Promise<string[]> {
    const waiting = new Map<string, string[]>();
    for (const { url, outcome } of entries) {
      const folder =
        outcome.state === 'problem' && outcome.problem.reason === 'other-version'
          ? this.versionFolderOf(url)?.folder
          : undefined;
      if (folder !== undefined && !waiting.get(folder)?.push(url)) waiting.set(folder, [url]);
    }
    if (!waiting.size) return [];
    // An address that only redirects into a doubted folder is no counterpart of what lies there.
    const pages = new Set(entries.flatMap(({ key, outcome }) => (outcome.state === 'page' ? key : [])));
    const crawled = entries.filter(({ key, outcome }) => pages.has(outcome.state === 'alias' ? outcome.of : key));
    const home = new Map(crawled.map(({ url }) => [pathOf(segmentsBelow(url, this.run.scope) ?? []), url]));
    const isOwn = async ([folder, urls]: [string, string[]]) =>
      (await this.isOtherVersion(folder, urls, home, read)) ? [] : folder;
    return (await Promise.all([...waiting].map(isOwn))).flat();
  }

  private async isOtherVersion(
    folder: string,
    urls: string[],
    home: Map<string, string>,
    read: (url: string) => Promise<PageReply | undefined>,
  ): Promise<boolean> {
    const mirrorsHome = (known: string[]) => {
      const places = known
        .flatMap((url) => this.versionFolderOf(url) ?? [])
        .filter((place) => place.folder === folder && place.counterpart);
      const paths = new Set(places.map((place) => place.counterpart));
      const found = [...paths].filter((path) => home.has(path)).length;
      return found >= LEAST_COUNTERPARTS && found * 2 >= paths.size;
    };
    const { name } = this.versionFolderOf(urls[0]!)!;
    // `js` and `go` are no languages, so an unusual code needs the page's own word for it.
    const needsLanguage = !!name && !isVersionName(name);
    const saysTheSame = async (known: string[]) => {
      const url = known
        .toSorted(compareText)
        .find(
          (one) =>
            this.versionFolderOf(one)?.folder === folder &&
            this.versionFolderOf(one)!.counterpart &&
            home.has(this.versionFolderOf(one)!.counterpart),
        )!;
      const [theirs, ours] = await Promise.all([url, home.get(this.versionFolderOf(url)!.counterpart)!].map(read));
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
        return {
          folder: [...base, name].join('/'),
          name,
          counterpart: rest.length ? pathOf([...base, ...own, ...rest]) : '',
        };
      }
      isOnStartPath = false;
    }
    return undefined;
  }
}
