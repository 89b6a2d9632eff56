import { rewriteLinks } from '../../markdown/scan/links.ts';
import { assetsOf, type CorpusPage } from '../../model/page.ts';
import { sourceFor } from '../../sources/index.ts';
import { escapeLinkPart, relativeLink } from '../../url/file-path.ts';
import { anchorOf, pageKey, twinKey, withoutIndexFile } from '../../url/identity.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import type { Corpus } from '../corpus.ts';

/** Makes a function that turns a page's links to other pages and stored files into relative paths. */
export function linkLocaliser(corpus: Corpus): (markdown: string, from: CorpusPage) => string {
  const byKey = new Map<string, CorpusPage>();
  const byTwin = new Map<string, CorpusPage>();
  for (const page of corpus.pages) for (const alias of page.aliases) byKey.set(pageKey(alias), page);
  for (const page of corpus.pages) byKey.set(page.key, page);
  for (const page of corpus.pages) if (page.strategy === 'verbatim') byTwin.set(twinKey(page.key), page);
  // For an address that the crawl never asked about, as in a list, `run/index.html` is taken for `run/`.
  for (const page of corpus.pages)
    if (!byKey.has(withoutIndexFile(page.key))) byKey.set(withoutIndexFile(page.key), page);
  const assets = new Map(assetsOf(corpus.pages).map((asset) => [asset.sourceUrl, asset.outputPath]));
  const missing = new Set(corpus.problems.map(({ url }) => pageKey(url)));
  const resolve = sourceFor(corpus.settings.source).linkResolver?.(corpus.pages, [...assets.keys()], corpus.scope);
  const targets = new Map<string, CorpusPage | undefined>();

  function targetOf(address: string): CorpusPage | undefined {
    if (!targets.has(address)) {
      const key = parseWebUrl(address) && pageKey(resolve?.(address) ?? address);
      targets.set(
        address,
        key
          ? (byKey.get(key) ??
              (missing.has(key) ? undefined : byKey.get(withoutIndexFile(key))) ??
              byTwin.get(twinKey(key)))
          : undefined,
      );
    }
    return targets.get(address);
  }

  return (markdown, from) => {
    const paths = new Map<CorpusPage, string>();
    return rewriteLinks(markdown, (url, kind) => {
      if (url[0] === '#') return undefined;
      const asset = assets.get(url) ?? assets.get(resolve?.(url) ?? '');
      if (asset) return relativeLink(from.outputPath, asset);
      const hash = url.slice(url.search(/#|$/));
      const target =
        kind === 'link' ? targetOf(/^#!?\//.test(hash) ? url : url.slice(0, url.length - hash.length)) : undefined;
      if (!target) return undefined;
      const anchor = anchorOf(hash);
      // Forges put this before every id, and their scripts take it off again.
      const id = [anchor, `user-content-${anchor}`].find((one) => Object.hasOwn(target.anchors, one));
      const slug = id === undefined ? anchor : target.anchors[id];
      const fragment = slug ? `#${escapeLinkPart(slug)}` : '';
      if (target === from && fragment) return fragment;
      if (!paths.has(target)) paths.set(target, relativeLink(from.outputPath, target.outputPath));
      return paths.get(target) + fragment;
    });
  };
}
