import type { Clock } from '../base/clock.ts';
import type { Loaded, Validators } from '../load/loader.ts';
import type { Load } from '../load/retry.ts';
import type { Robots } from '../load/robots.ts';
import type { ConvertedPage, Resource } from '../model/converted-page.ts';
import type { Corpus, PageRecord, SkipReason } from '../model/page.ts';
import type { PageReader } from '../read/page-reader.ts';
import type { PageReply } from '../read/reply.ts';

export interface SourceContext {
  clock: Clock;
  signal: AbortSignal;
  previous: Corpus | undefined;
  /** Loads with the crawl's headers, pacing and retries. */
  load: Load;
  reader: PageReader;
  robots: Robots;
  /** The depth is limited, so only links count as ways to a page. */
  linksOnly: boolean;
  githubToken: string | undefined;
  /** By the include and exclude patterns. */
  isExcluded(url: string): boolean;
  /** What makes a request for `url` conditional, when the stored page can serve on a 304. */
  validatorsFor(url: string): Promise<Validators | undefined>;
}

/** What a source needs in order to make a page of a file by itself. */
export interface FileContext extends Pick<SourceContext, 'load' | 'githubToken'> {
  now: number;
  before: PageRecord | undefined;
  /** The earlier page, when the store holds all of it and it would convert alike. */
  reusable: PageRecord | undefined;
  convert(resource: Resource, url: string): Promise<ConvertedPage>;
  addBlob(bytes: Uint8Array, name?: string): Promise<string>;
}

export interface RepositoryFile {
  repoPath: string;
  blobSha: string;
  commit: string;
}

export interface Seed {
  url: string;
  text?: string;
  /** Set for a URL that the site listed: it is filtered as a link is. A seed without it is always loaded. */
  linkedFrom?: string;
  /** The source has loaded it already. */
  reply?: PageReply;
  /** It is no web page. This is stored with the run, for `readFile`. */
  file?: RepositoryFile | { paper: true };
  /** It is accounted for, and not requested. */
  skip?: { reason: SkipReason; message: string };
}

export interface Beginning {
  startUrl: string;
  scope: string;
  seeds: Seed[];
  /** Listings that could not be read whole. */
  faults: string[];
  /** The commit that a repository's files come from. */
  commit?: string;
}

/** Where a corpus's URLs come from. */
export interface Source {
  /** The address that the corpus is named after and known by. */
  address: string;
  /** An address on each site that it is known to read. */
  sites: string[];
  begin(context: SourceContext): Promise<Beginning>;
  /** Whether a link belongs to the corpus. A source without it follows no links, and asks no robots.txt. */
  covers?(url: string, scope: string): boolean;
  /** Whether the user's headers were given for this URL's host. */
  owns(url: string): boolean;
  /** A page stays under the address that was asked for, wherever that redirects. So it is in every list. */
  keepsAddresses?: true;
  /** Reads the include and exclude patterns in its own way. */
  filter?(include: string[], exclude: string[]): (url: string) => boolean;
  /** How long the host wants no requests after this reply, where it has rules of its own for that. */
  waitAfter?(loaded: Loaded, attempt: number, now: number): number | undefined;
  /** Makes the page for a URL that is no web page. Undefined leaves the URL to the crawl. */
  readFile?(seed: Pick<Seed, 'url' | 'file'>, context: FileContext): Promise<PageRecord> | undefined;
  /** More URLs to load, once all of these pages are read. */
  extraSeeds?(pages: AsyncIterable<{ url: string; markdown: string }>): Promise<Seed[]>;
}
