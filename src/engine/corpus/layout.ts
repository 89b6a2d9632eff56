import { originalOf, type PageRecord } from '../model/page.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import { mirrorPath } from '../url/file-path.ts';
import { pageKey } from '../url/identity.ts';
import { repositoryFilePath, snapshotPath } from '../url/snapshot-path.ts';

/** The type that a config and a manifest give a source. */
export const sourceTypeOf = ({ source }: CrawlSettings): string => (source.type === 'site' ? 'web' : source.type);

const stubOf = (address: string): string => address.replace(/\.pdf(?=$|\?)/i, '');

/** Makes the function that says where a page would like its file. */
export function pathWanted({ layout, source }: CrawlSettings, scope: string): (page: PageRecord) => string {
  const addressOf = (page: PageRecord) => (originalOf(page) ? stubOf(page.sourceUrl) : page.sourceUrl);
  if (layout !== 'snapshot') return (page) => mirrorPath(addressOf(page), scope);
  const seeds = source.type === 'site' && (source.seedUrls?.length ? source.seedUrls : [source.rootUrl]);
  const listed = seeds && new Map(seeds.map((url) => [pageKey(url), url]));
  return (page) => {
    if (page.repoPath) return repositoryFilePath(originalOf(page) ? stubOf(page.repoPath) : page.repoPath);
    return listed
      ? snapshotPath(listed.get(page.key) ?? page.sourceUrl, listed.has(page.key))
      : snapshotPath(addressOf(page), true);
  };
}

/** A PDF lies under `assets/` as its stub lies among the pages, so no two can collide. */
export function withOriginalPlaced<Page extends PageRecord & { outputPath: string }>(
  page: Page,
  settings: CrawlSettings,
): Page {
  const paper = originalOf(page);
  if (!paper) return page;
  const stub = settings.layout === 'snapshot' ? page.outputPath.replace(/^pages\//, '') : page.outputPath;
  return { ...page, assets: [{ ...paper, outputPath: `assets/${stub.replace(/\.md$/, '.pdf')}` }] };
}
