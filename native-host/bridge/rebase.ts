import { changesBetween } from '../../src/engine/corpus/changes.ts';
import type { Corpus, CorpusPage } from '../../src/engine/model/page.ts';
import { pageKey } from '../../src/engine/url/identity.ts';

const SAYS_GONE = ['not-found', 'soft-404', 'excluded'];

/** Content that the folder has already keeps the date, and the response, with which the folder first saw it. */
function asFirstSeen(page: CorpusPage, earlier: CorpusPage | undefined): CorpusPage {
  if (earlier?.contentSha256 !== page.contentSha256) return page;
  const { sourceUrl, canonicalUrl } =
    new URL(earlier.sourceUrl).origin === new URL(page.sourceUrl).origin ? earlier : page;
  const { fetchedAt, contentType, sha256, etag, lastModified, firstSeen } = earlier;
  const dates = new Map(earlier.assets?.map((asset) => [asset.sha256, asset.fetchedAt]));
  const assets = page.assets?.map((asset) => ({ ...asset, fetchedAt: dates.get(asset.sha256) ?? asset.fetchedAt }));
  const first = firstSeen ?? { sha256, etag, lastModified };
  const isSame = first.sha256 === page.sha256 && first.etag === page.etag && first.lastModified === page.lastModified;
  return { ...page, sourceUrl, canonicalUrl, fetchedAt, contentType, assets, firstSeen: isSame ? undefined : first };
}

/**
 * The browser judged its crawl against its own last one. The folder has a past of its own, such as a colleague's
 * commit, and by that the dates, the changes and the pages to keep are judged again.
 */
export function rebase(offered: Corpus, folder: Corpus | undefined): Corpus {
  const earlier = new Map(folder?.pages.map((page) => [page.key, page]));
  const present = new Set(offered.pages.flatMap((page) => [page.key, ...page.aliases.map(pageKey)]));
  const doubts = offered.problems.filter(({ reason }) => !SAYS_GONE.includes(reason));
  const doubted = new Set(doubts.map(({ url }) => pageKey(url)));
  const judged = new Set(offered.problems.map(({ url }) => pageKey(url)));
  // A page that failed, and that the browser has never read, may be the only one that links to others.
  const missedLinks = doubts.some(({ kind, url, kept }) => kind === 'error' && !kept && earlier.has(pageKey(url)));
  const kept = [...earlier.values()].filter(
    ({ key }) => !present.has(key) && (!offered.complete || doubted.has(key) || (missedLinks && !judged.has(key))),
  );
  const keptKeys = new Set(kept.map((page) => page.key));
  const pages = [...offered.pages.map((page) => asFirstSeen(page, earlier.get(page.key))), ...kept];
  return {
    ...offered,
    name: folder?.name ?? offered.name,
    conversion: kept.length ? undefined : offered.conversion,
    pages,
    problems: offered.problems.map((problem) =>
      keptKeys.has(pageKey(problem.url)) ? { ...problem, kept: true } : problem,
    ),
    changes: changesBetween(folder?.pages ?? [], pages),
  };
}
