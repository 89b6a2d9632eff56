// Continues a folder that spec-snapshot-scraper wrote.
import type { CorpusPage } from '../../model/page.ts';
import type { CrawlSettings } from '../../sources/settings.ts';
import { cleanUrl, withoutFinalSlash } from '../../url/identity.ts';
import { safeSnapshotPath } from '../../url/snapshot-path.ts';
import { isInherited } from '../changes.ts';
import { type Corpus, CORPUS_FORMAT, noChanges } from '../corpus.ts';
import type { Listing } from '../files/listing.ts';

export function inheritedCorpus(listing: Listing, settings: CrawlSettings): Corpus {
  const assets = new Map(listing.assets.map((asset) => [asset.sourceUrl, asset]));
  const pages = listing.pages.map(({ canonicalUrl, ...page }): CorpusPage => {
    const addresses = { sourceUrl: cleanUrl(page.sourceUrl), canonicalUrl: canonicalUrl ?? page.sourceUrl };
    const pdf = assets.get(page.sourceUrl);
    return {
      ...page,
      ...addresses,
      outputPath: safeSnapshotPath(page.outputPath),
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
  if (!previous?.pages.some(isInherited)) return previous;
  const [keys, known] = [met, previous.pages].map((list) => new Set(list.map(({ key }) => key)));
  const slashed = new Map(
    met.filter(({ key }) => !known!.has(key)).map((entry) => [withoutFinalSlash(entry.key), entry]),
  );
  const pages = previous.pages.map((page) => {
    const entry = isInherited(page) && !keys!.has(page.key) ? slashed.get(page.key) : undefined;
    return entry ? { ...page, key: entry.key, sourceUrl: cleanUrl(entry.url) } : page;
  });
  return { ...previous, pages };
}
