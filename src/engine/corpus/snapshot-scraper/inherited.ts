// Continues a folder that spec-snapshot-scraper wrote.
import { toBytes } from '../../base/bytes.ts';
import { sha256 } from '../../base/hash.ts';
import type { CorpusPage, PageRecord } from '../../model/page.ts';
import type { CrawlSettings } from '../../sources/settings.ts';
import { cleanUrl, withoutFinalSlash } from '../../url/identity.ts';
import { safeSnapshotPath } from '../../url/snapshot-path.ts';
import { type Corpus, CORPUS_FORMAT, noChanges } from '../corpus.ts';
import type { Listing } from '../files/listing.ts';

type Hashed = Pick<PageRecord, 'sha256' | 'contentSha256'>;

/** That tool knew only the hash of the fetched body, which stands in for both. */
const isFromSnapshotScraper = (page: Hashed): boolean => page.contentSha256 === page.sha256;

/** That tool knew a discovered `/specs/` as `/specs`. */
export function inheritedPageAt<Page extends Hashed>(pages: Map<string, Page>, key: string): Page | undefined {
  const page = pages.get(withoutFinalSlash(key));
  return page && isFromSnapshotScraper(page) ? page : undefined;
}

/** Whether a page has another title than its stored version. That tool's titles end in the site's name. */
export const isRetitled = ({ title }: { title: string }, stored: PageRecord): boolean =>
  isFromSnapshotScraper(stored) ? !stored.title.startsWith(title) : title !== stored.title;

/** Whether a page is as its stored version was. That tool hashed the body after reading it as UTF-8. */
export const isAsStored = async (page: Hashed, body: Uint8Array, stored: Hashed): Promise<boolean> =>
  stored.contentSha256 ===
  (isFromSnapshotScraper(stored) ? await sha256(toBytes(new TextDecoder().decode(body))) : page.contentSha256);

export function inheritedCorpus(listing: Listing, settings: CrawlSettings): Corpus {
  const assets = new Map(listing.assets.map((asset) => [asset.sourceUrl, asset]));
  const pages = listing.pages.map(({ canonicalUrl, ...page }): CorpusPage => {
    const addresses = { sourceUrl: cleanUrl(page.sourceUrl), canonicalUrl: canonicalUrl ?? page.sourceUrl };
    const pdf = assets.get(page.sourceUrl);
    return {
      ...page,
      ...addresses,
      outputPath: safeSnapshotPath(page.outputPath),
      // Its text is not ours, so it is never compared by size or wording.
      tokens: 0,
      strategy: 'body',
      loader: 'fetch',
      warnings: ['The text is as spec-snapshot-scraper wrote it.'],
      anchors: {},
      aliases: [],
      assets: pdf && [{ ...pdf, ...addresses }],
    };
  });
  return {
    formatVersion: CORPUS_FORMAT,
    name: listing.sourceName,
    settings,
    scope: '',
    runStartedAt: listing.runStartedAt,
    completedAt: listing.completedAt,
    complete: true,
    notices: [],
    pages: [...new Map(pages.toReversed().map((page) => [page.key, page])).values()].reverse(),
    problems: [],
    changes: noChanges(),
  };
}

/** Gives each inherited `/specs` the address `/specs/`, where that is how this run met it. */
export function withSlashesRestored(
  previous: Corpus | undefined,
  met: { key: string; url: string }[],
): Corpus | undefined {
  if (!previous?.pages.some(isFromSnapshotScraper)) return previous;
  const [keys, known] = [met, previous.pages].map((list) => new Set(list.map(({ key }) => key)));
  const slashed = new Map(
    met.filter(({ key }) => !known!.has(key)).map((entry) => [withoutFinalSlash(entry.key), entry]),
  );
  const pages = previous.pages.map((page) => {
    const entry = isFromSnapshotScraper(page) && !keys!.has(page.key) ? slashed.get(page.key) : undefined;
    return entry ? { ...page, key: entry.key, sourceUrl: cleanUrl(entry.url) } : page;
  });
  return { ...previous, pages };
}
