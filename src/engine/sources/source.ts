import * as z from 'zod';
import type { Loaded, Loaders } from '../load/loader.ts';
import type { Load } from '../load/retry.ts';
import type { Robots } from '../load/robots.ts';
import type { ConvertOptions } from '../model/converted-page.ts';
import type { Entry } from '../model/entry.ts';
import type { CorpusPage, PageRecord, Validators } from '../model/page.ts';
import type { SkipReason } from '../model/problem.ts';
import type { PageReader } from '../read/page-reader.ts';
import type { PageReply } from '../read/reply.ts';

export interface ListContext {
  /** The corpus that is being refreshed. */
  previous: { source: unknown; scope: string; pages: CorpusPage[] } | undefined;
  /** Loads with the crawl's headers, pacing and retries. */
  load: Load;
  /** The secret for `Source.token`. */
  token: string | undefined;
  files: Loaders['files'];
  reader: PageReader;
  robots: Robots;
  /** With a limit on the depth, sitemaps do not count as ways to a page. */
  depthLimit: number | undefined;
  maxPages: number;
  /** Known once the seeds are listed. */
  scope(): string;
  /** The corpus was read with a login, so what a reader without one is shown must not replace it. */
  needsLogin(): boolean;
  /** By the include and exclude patterns. */
  isExcluded(url: string): boolean;
  /** What makes a request for `url` conditional, when the stored page can serve on a 304. */
  validatorsFor(url: string): Promise<Validators | undefined>;
}

export type LoadContext = Pick<ListContext, 'load' | 'token' | 'validatorsFor' | 'scope' | 'needsLogin'>;

export interface Seed extends Pick<Entry, 'url' | 'file' | 'version' | 'place' | 'linkedFrom' | 'isGuess'> {
  /** Other addresses that the source says lead to it. */
  aliases?: string[];
  /** The text of the link, for a seed with `linkedFrom`. Such a seed is filtered as a link is; others are always loaded. */
  text?: string;
  /** The source has loaded it already. */
  reply?: PageReply;
  /** It is accounted for, and not requested. */
  skip?: { reason: SkipReason; message: string };
}

export const EXCLUDED: Seed['skip'] = { reason: 'excluded', message: 'Left out by the include and exclude patterns' };

export interface SeedList {
  startUrl: string;
  scope: string;
  seeds: Seed[];
  /** What could not be listed, so that pages may be missing. */
  gaps: string[];
  notices?: string[];
  /** The commit that a repository's files come from. */
  commit?: string;
  /** The site took the reader for a signed-in user. */
  signedIn?: boolean;
  /** The seeds are all the pages, so no link needs to be followed. */
  isWhole?: boolean;
}

/** Thrown before anything is stored, when a page shows which source it belongs to. The crawl begins anew with that one. */
export class Recognised extends Error {
  constructor(readonly source: object) {
    super('The page belongs to another source.');
  }
}

export interface Attachment {
  url: string;
  /** The name of its file. */
  name: string;
  version?: string;
}

/** The files that a source's pages link to, and that are stored beside those pages. */
export interface Attachments {
  /** They are known only by their names, and count only on a site that turns out to be a wiki. */
  isGuessed?: boolean;
  isOne(url: string, scope: string): boolean;
  /** One for each address, in their order. */
  locate(urls: string[], context: LoadContext): Promise<Attachment[]>;
  /** Called when a file is refused. Throws if that is because the login has ended. */
  checkLogin?(context: LoadContext): Promise<void>;
}

/** Bytes that a source vouches for. The crawl converts and stores them, and never takes them for a wall or an error page. */
export interface SourceFile {
  /** With status 304, the stored page stays. */
  loaded: Loaded;
  conversion?: Pick<ConvertOptions, 'keepsOriginal' | 'filePath' | 'rootUrl' | 'wiki' | 'url'>;
  /** Added to the page's record. */
  fields?: Partial<Pick<PageRecord, 'repoPath' | 'githubRef' | 'blobSha' | 'version' | 'treePath'>>;
}

export interface Policy {
  /** The links of its pages lead to more pages, as far as `covers` allows. */
  followsLinks: boolean;
  obeysRobots: boolean;
  /** Addresses with equal content share one file. */
  mergesDuplicates: boolean;
  /** A listed URL gets its file under that address, wherever it lies and wherever it redirects. */
  trustsListedUrls: boolean;
  /** Its list is the user's own or is exact, so whatever it adds or drops is meant. */
  listingIsComplete: boolean;
  /** Its pages are loaded by what its list says of them, and never rendered. */
  loadsByListing?: boolean;
}

/** The policy of a source that lists every one of its pages. */
export const LIST_POLICY: Policy = {
  followsLinks: false,
  obeysRobots: false,
  mergesDuplicates: false,
  trustsListedUrls: true,
  listingIsComplete: true,
};

/** Where one corpus's pages come from. */
export interface Source {
  /** The address that the corpus is known by, and that the command names its folder after. */
  address: string;
  /** What the corpus is called, where its address does not say it well. */
  nameOf?(scope: string): string;
  /** The prefix that the user chose. */
  limit?: string;
  /** An address on each site that it is known to read. */
  sites: string[];
  policy: Policy;
  /** The environment variable that holds its secret, and whether this is the host that such a secret is usually for. */
  token?: { variable: string; isUsualHost: boolean };
  list(context: ListContext): Promise<SeedList>;
  /** Whether a link belongs to the corpus. */
  covers?(url: string, scope: string): boolean;
  /** The one address of the page that a link leads to, where the source knows all its spellings. Such a link is safe. */
  pageAt?(url: string, scope: string): string | undefined;
  /** Makes a function from any spelling of an address to the `sourceUrl` of the stored page or file. */
  linkResolver?(pages: CorpusPage[], files: string[], scope: string): (url: string) => string | undefined;
  attachments?: Attachments;
  /** Whether a path's ending suggests that it is no page, beyond the endings of binaries. Its reply then decides. */
  doubtsEnding?(path: string): boolean;
  /** Whether the user's headers were given for this URL's host. */
  owns(url: string): boolean;
  /** The addresses that the user must share for an agent to crawl it through their browser, the widest first. */
  addressesToShare(previousScope: string | undefined): string[];
  /** Gives a seed's bytes. Undefined leaves the seed to the crawl, which reads it as a web page. */
  load?(seed: Pick<Seed, 'url' | 'file'>, context: LoadContext): Promise<SourceFile> | undefined;
  /** More URLs to load, once all of these pages are read. */
  extraSeeds?(pages: AsyncIterable<{ url: string; markdown: string }>): Promise<Seed[]>;
  /** Reads the include and exclude patterns in its own way. */
  filter?(include: string[], exclude: string[]): (url: string) => boolean;
  /** How long the host wants no requests after this reply, where it has rules of its own for that. */
  waitAfter?(loaded: Loaded, attempt: number, now: number): number | undefined;
  /** A page's path in a config's output, where that does not follow from its address alone. */
  snapshotPath?(page: PageRecord): string | undefined;
}

/** Whether its pages are whatever links lead to under a prefix. */
export const isSection = ({ policy }: Source): boolean => policy.followsLinks && !policy.trustsListedUrls;

export interface ConfigContext {
  /** Reads a file that the config names. `where` is its path for messages. */
  readFile(name: string): { text: string; where: string };
  warn(message: string): void;
}

/** A part of a source that the popup offers. */
export interface Section<Settings> {
  label: string;
  settings: Settings;
  /** The titles of its pages, as far as `most` and a little beyond. Undefined where it cannot list them. */
  titles(load: Load, most: number): Promise<string[] | undefined>;
}

/** A kind of source. `SOURCE_TYPES` lists them all. */
export interface SourceType<Schema extends z.ZodObject = z.ZodObject, Keys extends z.ZodObject = z.ZodObject> {
  /** Its settings as they are stored. Their `type` is its name. */
  schema: Schema;
  /** How the extension's form asks for it, if the extension can read it. */
  form?: {
    name: string;
    placeholder: string;
    hint: string;
    /** It takes many lines, which the command reads from a file. Gives what a text holds so far. */
    describeList?(text: string): string | undefined;
    /** A box that starts ticked, and the settings for when it is not. */
    choice?: { label: string; unticked: Partial<z.input<Schema>> };
  };
  /** Whether an address is one of its own, when the user names no type. */
  recognises?(url: URL): boolean;
  /** Its settings, if this page is one of its own. */
  recognisesPage?(html: string, url: URL): z.input<Schema> | undefined;
  /** The parts of it that the popup offers on a recognised page, the usual one first. */
  sections?(settings: z.input<Schema>): Section<z.input<Schema>>[];
  /** Its settings for what the user typed. May throw a UsageError. */
  fromText(text: string, limit?: string): z.input<Schema>;
  /** Whether a crawl of `asked` refreshes the corpus of `stored`. The default is that their settings are equal. */
  isSameCorpus?(asked: z.output<Schema>, stored: z.output<Schema>, scope: string | undefined): boolean;
  config?: {
    /** Its keys in a config. Their `type` is the one that a manifest gives it too. */
    keys: Keys;
    /** Its settings as `source`, and any defaults for the crawl that differ from the usual ones. */
    toSettings(given: z.output<Keys>, context: ConfigContext): { source: z.input<Schema> } & Record<string, unknown>;
  };
  open(settings: z.output<Schema>): Source;
}

/** Infers the types of a source type's functions from its schemas. */
export const sourceType = <Schema extends z.ZodObject, Keys extends z.ZodObject>(type: SourceType<Schema, Keys>) =>
  type;
