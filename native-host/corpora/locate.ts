import { join } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import type { ListedPage } from '../../src/engine/corpus/files/listing.ts';
import { pageKey } from '../../src/engine/url/identity.ts';
import { parseWebUrl } from '../../src/engine/url/web-url.ts';
import { type CorpusCatalog, pathBelow, shownPath } from './catalog.ts';
import type { CorpusReader } from './reader.ts';

export interface LocatedPage {
  corpus: CorpusReader;
  path: string;
  page: ListedPage;
  file: string;
}

/** The corpus that holds `path`, with the rest of the path. */
export function placesOf(catalog: CorpusCatalog, path: string): { corpus: CorpusReader; below: string }[] {
  const corpora = catalog.corpora().toReversed();
  return catalog.meaningsOrNamed(path).flatMap((absolute) =>
    corpora.flatMap((corpus) => {
      const below = pathBelow(corpus.dir, absolute);
      return below === undefined ? [] : [{ corpus, below }];
    }),
  );
}

/** The corpora in the folder `path`. */
export function corporaNamed(catalog: CorpusCatalog, path: string): CorpusReader[] {
  const dirs = catalog.meaningsOrNamed(path);
  return catalog.corpora().filter((corpus) => dirs.some((dir) => pathBelow(dir, corpus.dir) !== undefined));
}

function pagesWhere(catalog: CorpusCatalog, test: (page: ListedPage) => boolean) {
  return catalog.corpora().flatMap((corpus) => {
    // The list of corpora tells why a corpus cannot be used.
    const pages = tryOr(() => [...corpus.contents().pages.values()], []);
    return pages.filter(test).map((page) => ({ corpus, page }));
  });
}

/** An operation's page has its method and path as its title. */
function operationsTitled(catalog: CorpusCatalog, wanted: string) {
  const title = wanted.trim().replace(/^(\w+)\s+/, (_, method: string) => `${method.toUpperCase()} `);
  const found = pagesWhere(catalog, (page) => page.title === title);
  if (found.length < 2) return found;
  const paths = found.slice(0, 10).map(({ corpus, page }) => shownPath(join(corpus.dir, page.outputPath)));
  throw new UsageError(`${found.length} pages are ${title}. Name one: ${paths.join(', ')}`);
}

/** The page with this file, source URL, or method and path. Only what a manifest lists is a page, so no other file can be read. */
export function locatePage(catalog: CorpusCatalog, wanted: string): LocatedPage | undefined {
  const key = parseWebUrl(wanted) && pageKey(wanted);
  const [found] = key
    ? pagesWhere(catalog, (page) => page.key === key)
    : /^\s*[a-z]+\s+\/(?!.*\.md$)/i.test(wanted)
      ? operationsTitled(catalog, wanted)
      : placesOf(catalog, wanted).flatMap(({ corpus, below }) => {
          const page = corpus.contents().pages.get(below);
          return page ? [{ corpus, page }] : [];
        });
  if (!found) return undefined;
  const { corpus, page } = found;
  const file = corpus.read(page.outputPath);
  if (file === undefined)
    throw new UsageError(
      `${wanted} is in the manifest, but its file is gone, unreadable or a symbolic link. An update restores a missing page.`,
    );
  return { corpus, path: shownPath(join(corpus.dir, page.outputPath)), page, file };
}
