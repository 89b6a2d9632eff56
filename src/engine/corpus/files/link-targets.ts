// Which page of a corpus a link leads to, and which place in it.
import { assetsOf, type CorpusPage } from '../../model/page.ts';
import { sourceFor } from '../../sources/index.ts';
import { asListed } from '../../sources/source.ts';
import { pageKey, looseKey, withoutIndexFile } from '../../url/identity.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import type { Corpus } from '../corpus.ts';

/** The name that a fragment of the original page has in the page's file. */
export function nameInFile({ anchors, places = {} }: CorpusPage, fragment: string): string {
  // Forges put this before every id, and their scripts take it off again.
  for (const id of [fragment, `user-content-${fragment}`]) {
    if (Object.hasOwn(anchors, id)) return anchors[id]!;
    if (Object.hasOwn(places, id)) return id;
  }
  return fragment;
}

export type LinkedPages = Pick<Corpus, 'pages' | 'problems' | 'settings' | 'scope'>;

/** Makes the functions that find the page, and the path of the stored file, that an address stands for. */
export function linkTargets(corpus: LinkedPages) {
  const byKey = new Map<string, CorpusPage>();
  const byLooseKey = new Map<string, CorpusPage>();
  for (const page of corpus.pages) for (const alias of page.aliases) byKey.set(pageKey(alias), page);
  for (const page of corpus.pages) byKey.set(page.key, page);
  for (const page of corpus.pages) if (page.strategy === 'verbatim') byLooseKey.set(looseKey(page.key), page);
  // For an address that the crawl never asked about, as in a list, `run/index.html` is taken for `run/`.
  for (const page of corpus.pages)
    if (!byKey.has(withoutIndexFile(page.key))) byKey.set(withoutIndexFile(page.key), page);
  const assets = new Map(assetsOf(corpus.pages).map((asset) => [asset.sourceUrl, asset.outputPath]));
  const missing = new Set(corpus.problems.map(({ url }) => pageKey(url)));
  const resolve = asListed(sourceFor(corpus.settings.source)).linkResolver?.(
    corpus.pages,
    [...assets.keys()],
    corpus.scope,
  );
  const targets = new Map<string, CorpusPage | undefined>();

  function pageAt(address: string): CorpusPage | undefined {
    if (!targets.has(address)) {
      const key = parseWebUrl(address) && pageKey(resolve?.(address) ?? address);
      targets.set(
        address,
        key
          ? (byKey.get(key) ??
              (missing.has(key) ? undefined : byKey.get(withoutIndexFile(key))) ??
              byLooseKey.get(looseKey(key)))
          : undefined,
      );
    }
    return targets.get(address);
  }

  return { pageAt, assetAt: (url: string) => assets.get(url) ?? assets.get(resolve?.(url) ?? '') };
}
