import { documentOf } from '../../formats/index.ts';
import { splitLink } from '../../formats/linked-fragments.ts';
import { rewriteLinks } from '../../markdown/scan/links.ts';
import { writeDestination } from '../../markdown/write/destination.ts';
import { type CorpusPage, originalOf } from '../../model/page.ts';
import { escapeLinkPart, relativeLink } from '../../url/file-path.ts';
import { asWrittenIn, isLocalAddress } from '../../url/local-address.ts';
import type { Corpus } from '../corpus.ts';
import { linkTargets, nameInFile } from './link-targets.ts';

/** Makes a function that turns a page's links to other pages and stored files into relative paths. */
export function linkLocaliser(
  corpus: Corpus,
  { pageAt, assetAt } = linkTargets(corpus),
): (markdown: string, from: CorpusPage) => string {
  return (markdown, from) => {
    const paths = new Map<CorpusPage, string>();
    return rewriteLinks(markdown, (url, kind) => {
      if (url[0] === '#') return undefined;
      const asset = assetAt(url);
      const [address, anchor] = splitLink(url);
      const target = kind === 'link' ? pageAt(address) : undefined;
      // An attached document's text serves an agent better than the file.
      const isRead = target && documentOf(target) && !originalOf(target);
      if (asset && !isRead) return relativeLink(from.outputPath, asset);
      if (!target) return isLocalAddress(url) ? writeDestination(asWrittenIn(from.sourceUrl, url)) : undefined;
      const name = nameInFile(target, anchor);
      const fragment = name ? `#${escapeLinkPart(name)}` : '';
      if (target === from && fragment) return fragment;
      if (!paths.has(target)) paths.set(target, relativeLink(from.outputPath, target.outputPath));
      return paths.get(target) + fragment;
    });
  };
}
