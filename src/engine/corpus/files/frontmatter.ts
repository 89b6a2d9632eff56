import { VERSION } from '../../base/version.ts';
import { bare, frontmatter, type FrontmatterValue, quoted } from '../../markdown/write/frontmatter.ts';
import { type CorpusPage, originalOf } from '../../model/page.ts';
import { publicTypeOf } from '../../sources/index.ts';
import { withLocalPaths } from '../../url/local-address.ts';
import type { Corpus } from '../corpus.ts';

const quotedIfSet = (text: string | undefined): FrontmatterValue => (text === undefined ? undefined : quoted(text));

/** The keys of spec-snapshot-scraper, in its order. They describe the fetch that first saw this content. */
export function snapshotFields(page: CorpusPage, corpus: Corpus): Record<string, FrontmatterValue> {
  const { sha256, etag, lastModified } = page.firstSeen ?? page;
  return {
    snapshotTool: 'offprint',
    snapshotVersion: VERSION,
    sourceName: bare(corpus.name),
    sourceType: publicTypeOf(corpus.settings.source),
    sourceUrl: bare(page.sourceUrl),
    canonicalUrl: bare(page.canonicalUrl),
    title: quoted(page.title),
    fetchedAt: page.fetchedAt,
    contentType: quoted(page.contentType),
    status: page.status,
    sha256: bare(sha256),
    etag: quotedIfSet(etag),
    lastModified: quotedIfSet(lastModified),
    assetPath: quotedIfSet(originalOf(page)?.outputPath),
    byteLength: originalOf(page)?.byteLength,
    repoPath: quotedIfSet(page.repoPath),
    githubRef: quotedIfSet(page.githubRef),
  };
}

export function pageFrontmatter(page: CorpusPage, corpus: Corpus): string {
  if (corpus.settings.layout === 'snapshot') return frontmatter(snapshotFields(page, corpus));
  const style = corpus.settings.frontmatter;
  if (style === 'none') return '';
  const lean = {
    title: quoted(page.title),
    source: bare(withLocalPaths(page.sourceUrl)),
    fetched: page.fetchedAt.slice(0, 10),
  };
  return `${frontmatter(style === 'full' ? { ...lean, ...snapshotFields(page, corpus) } : lean)}\n`;
}
