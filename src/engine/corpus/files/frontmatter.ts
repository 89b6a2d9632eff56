import { VERSION } from '../../base/version.ts';
import { type Corpus, type CorpusPage, originalOf } from '../../model/page.ts';
import { sourceTypeOf } from '../layout.ts';

type Value = string | number | undefined;

/** JSON strings are YAML strings, once the characters that YAML forbids or breaks lines at are escaped. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Unquoted, as the older tools write these values, unless YAML would read it as something else. */
export function bare(text: string): string {
  const isPlain = /^\w[\x21-\x7e]*$/.test(text) && !text.endsWith(':');
  const isOtherType =
    /^(true|false|null|yes|no|on|off|y|n)$/i.test(text) || !Number.isNaN(Number(text.replaceAll('_', '')));
  return isPlain && !isOtherType ? text : quoted(text);
}

export function frontmatter(fields: Record<string, Value>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}\n`]));
  return `---\n${lines.join('')}---\n`;
}

const quotedIfSet = (text: string | undefined): Value => (text === undefined ? undefined : quoted(text));

/** The keys of spec-snapshot-scraper, in its order. They describe the fetch that first saw this content. */
export function snapshotFields(page: CorpusPage, corpus: Corpus): Record<string, Value> {
  const { sha256, etag, lastModified } = page.firstSeen ?? page;
  return {
    snapshotTool: 'offprint',
    snapshotVersion: VERSION,
    sourceName: bare(corpus.name),
    sourceType: sourceTypeOf(corpus.settings),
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
  const lean = { title: quoted(page.title), source: bare(page.sourceUrl), fetched: page.fetchedAt.slice(0, 10) };
  return `${frontmatter(style === 'full' ? { ...lean, ...snapshotFields(page, corpus) } : lean)}\n`;
}
