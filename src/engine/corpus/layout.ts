import { binaryFormats } from '../formats/index.ts';
import { type AssetRecord, originalOf, type PageRecord } from '../model/page.ts';
import { sourceFor } from '../sources/index.ts';
import type { CrawlSettings } from '../sources/settings.ts';
import { mirrorPath, treeFilePath } from '../url/file-path.ts';
import { snapshotPath } from '../url/snapshot-path.ts';
import { decodeLeniently } from '../url/web-url.ts';

/** A stored original and its page have one name, each with its own ending. */
const endingOf = (original: AssetRecord): string =>
  // spec-snapshot-scraper recorded whatever type the server gave its PDFs.
  binaryFormats(true).find(({ type }) => type === original.contentType)?.ending ?? '.pdf';

function addressOf(page: PageRecord): string {
  const original = originalOf(page);
  return original ? page.sourceUrl.replace(new RegExp(`\\${endingOf(original)}(?=$|\\?)`, 'i'), '') : page.sourceUrl;
}

/** Makes the function that says where a page would like its file. */
export function pathWanted(settings: CrawlSettings, scope: string): (page: PageRecord) => string {
  const inTree = ({ treePath, title }: PageRecord, ...above: string[]) =>
    treePath && treeFilePath([...above, ...(treePath.length ? treePath : [title])]);
  if (settings.layout !== 'snapshot') return (page) => inTree(page) ?? mirrorPath(addressOf(page), scope);
  const source = sourceFor(settings.source);
  return (page) => inTree(page, 'pages') ?? source.snapshotPath?.(page) ?? snapshotPath(addressOf(page), true);
}

/** A file's parts lie in a folder that is named after it, or beside it where it is a folder's index. */
export function partPath({ sourceUrl }: PageRecord, filePath: string): string {
  const folder = filePath.replace(/(\.(pdf|json|ya?ml))?\.md$/i, '/').replace(/(^|\/)index\/$/, '$1');
  return folder + treeFilePath(decodeLeniently(new URL(sourceUrl).hash).split('/').slice(1));
}

/** An original lies under `assets/` as its page lies among the pages, so no two can collide. */
export function withOriginalPlaced<Page extends PageRecord & { outputPath: string }>(
  page: Page,
  settings: CrawlSettings,
): Page {
  const original = originalOf(page);
  if (!original) return page;
  const path = settings.layout === 'snapshot' ? page.outputPath.replace(/^pages\//, '') : page.outputPath;
  return { ...page, assets: [{ ...original, outputPath: `assets/${path.replace(/\.md$/, endingOf(original))}` }] };
}
