import { shortHash } from '../base/hash.ts';
import { compareText } from '../base/order.ts';
import { type AssetRecord, INERT_ENDING, isAttachment, type PageRecord } from '../model/page.ts';
import { foldName, portableName } from '../url/portable-name.ts';
import type { Corpus } from './corpus.ts';
import { partPath, pathWanted, withOriginalPlaced } from './layout.ts';

/** The plainer address first: it gets the plain file name, and stands for its duplicates. */
export const plainestFirst = (a: PageRecord, b: PageRecord): number =>
  Number(a.key.includes('?')) - Number(b.key.includes('?')) || a.key.length - b.key.length || compareText(a.key, b.key);

class Paths {
  private readonly files = new Set<string>();
  private readonly folders = new Map<string, string>();

  isFree(path: string): boolean {
    return !this.files.has(foldName(path));
  }

  /** Returns the path with its folders spelled as they first were, since `API/` and `api/` are one on macOS. */
  take(path: string): string {
    this.files.add(foldName(path));
    const names = path.split('/');
    const file = names.pop()!;
    const folder = names.reduce((parent, name) => {
      const folded = foldName(`${parent}${name}/`);
      if (!this.folders.has(folded)) this.folders.set(folded, `${parent}${name}/`);
      return this.folders.get(folded)!;
    }, '');
    return folder + file;
  }
}

function freePath(paths: Paths, wanted: string, key: string): string {
  let path = wanted;
  for (let n = 0; !paths.isFree(path); n++) path = wanted.replace(/\.\w+$/, `-${shortHash(key + '#'.repeat(n))}$&`);
  return paths.take(path);
}

/** An attachment lies in the folder of the first page that links to it. */
function withAttachmentsPlaced<Page extends PageRecord & { outputPath: string }>(pages: Page[], paths: Paths): Page[] {
  const placed = new Map<string, string>();
  function place(asset: AssetRecord, page: Page): AssetRecord {
    const name = portableName(asset.title.replace(/\s+/g, '-'));
    const wanted = `${page.outputPath.replace(/\.md$/, '')}/${name}${INERT_ENDING.test(name) ? '' : '.bin'}`;
    // A file known only from the manifest cannot be written again elsewhere.
    const path =
      placed.get(asset.sourceUrl) ?? (page.linksBlob ? freePath(paths, wanted, asset.sourceUrl) : asset.outputPath);
    placed.set(asset.sourceUrl, path);
    return { ...asset, outputPath: path };
  }
  return pages.map((page) =>
    page.assets
      ? { ...page, assets: page.assets.map((one) => (isAttachment(one, page) ? place(one, page) : one)) }
      : page,
  );
}

/**
 * Gives each page a file of its own, whatever order they were crawled in. A page keeps the path that it had,
 * unless it has moved in its source's tree, and none takes a path in `occupied`.
 */
export function placePages<Page extends PageRecord>(
  pages: Page[],
  { scope, settings }: Pick<Corpus, 'scope' | 'settings'>,
  previous: Corpus | undefined,
  occupied: string[] = [],
): (Page & { outputPath: string })[] {
  const storedPaths = new Map(previous?.pages.map((page) => [page.key, page.outputPath]));
  const paths = new Paths();
  const placed = new Map<string, string>();
  const ownPath = pathWanted(settings, scope);
  const wantedBy = (page: Page) =>
    placed.has(page.partOf!) ? partPath(page, placed.get(page.partOf!)!) : ownPath(page);
  const isAt = (page: Page, path: string) =>
    foldName(path).replace(/-[\da-f]{8}(?=\.md$)/, '') === foldName(wantedBy(page));
  const [whole, parts] = [pages.filter((page) => !page.partOf), pages.filter((page) => page.partOf)];
  for (const page of [...whole, ...parts]) {
    const path = storedPaths.get(page.key);
    if (!path || !paths.isFree(path)) continue;
    const hasMoved = page.partOf
      ? placed.get(page.partOf) !== storedPaths.get(page.partOf)
      : page.treePath && !isAt(page, path);
    // A page known only from the manifest cannot be written again elsewhere.
    if (page.linksBlob && (previous?.scope !== scope || hasMoved)) continue;
    paths.take(path);
    placed.set(page.key, path);
  }
  for (const path of occupied) paths.take(path);
  for (const page of [whole, parts].flatMap((some) => some.filter(({ key }) => !placed.has(key)).sort(plainestFirst)))
    placed.set(page.key, freePath(paths, wantedBy(page), page.key));
  const withPaths = pages.map((page) => withOriginalPlaced({ ...page, outputPath: placed.get(page.key)! }, settings));
  return withAttachmentsPlaced(withPaths, paths);
}
