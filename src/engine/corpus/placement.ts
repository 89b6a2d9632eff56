import { shortHash } from '../base/hash.ts';
import { compareText } from '../base/order.ts';
import type { PageRecord } from '../model/page.ts';
import { foldName } from '../url/portable-name.ts';
import type { Corpus } from './corpus.ts';
import { pathWanted, withOriginalPlaced } from './layout.ts';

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

/**
 * Gives each page a file of its own, whatever order they were crawled in. A page keeps the path that it had,
 * and none takes a path in `occupied`.
 */
export function placePages<Page extends PageRecord>(
  pages: Page[],
  { scope, settings }: Pick<Corpus, 'scope' | 'settings'>,
  previous: Corpus | undefined,
  occupied: string[] = [],
): (Page & { outputPath: string })[] {
  const storedPaths = new Map(previous?.pages.map((page) => [page.key, page.outputPath]));
  const paths = new Paths();
  const wantedBy = pathWanted(settings, scope);
  const placed = new Map<Page, string>();
  for (const page of pages) {
    const path = storedPaths.get(page.key);
    // A page known only from the manifest cannot be written again elsewhere.
    const stays = previous?.scope === scope || !page.linksBlob;
    if (!path || !stays || !paths.isFree(path)) continue;
    paths.take(path);
    placed.set(page, path);
  }
  for (const path of occupied) paths.take(path);
  for (const page of pages.filter((candidate) => !placed.has(candidate)).sort(plainestFirst)) {
    const wanted = wantedBy(page);
    let path = wanted;
    for (let n = 0; !paths.isFree(path); n++)
      path = wanted.replace(/\.md$/, `-${shortHash(page.key + '#'.repeat(n))}.md`);
    placed.set(page, paths.take(path));
  }
  return pages.map((page) => withOriginalPlaced({ ...page, outputPath: placed.get(page)! }, settings));
}
