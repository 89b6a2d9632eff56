import { toBytes, toText } from '../base/bytes.ts';
import { FetchError } from '../base/errors.ts';
import { sha256 } from '../base/hash.ts';
import { LIMITS } from '../base/limits.ts';
import { titleLine } from '../formats/verbatim.ts';
import type { Loaded } from '../load/loader.ts';
import { estimateTokens } from '../markdown/tokens.ts';
import { writeDestination } from '../markdown/write/destination.ts';
import { type AssetRecord, originalOf, type PageRecord } from '../model/page.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { patternFilter } from '../url/patterns.ts';
import { isUnsafeLink } from '../url/unsafe-link.ts';
import { fileNameOf } from '../url/web-url.ts';
import { parseLlmsTxt } from './listings/llms-links.ts';
import type { PdfSettings } from './schemas.ts';
import type { FileContext, Source } from './source.ts';

const ARXIV = /^(https?:\/\/(?:\w+\.)?arxiv\.org)\/(?:abs|pdf)\//i;

export const isPdfUrl = (url: string): boolean => ARXIV.test(url) || /\.pdf$/i.test(new URL(url).pathname);

/** An arXiv abstract stands for its PDF. */
export const pdfAddress = (url: string): string => url.replace(ARXIV, '$1/pdf/');

/** Stores a PDF, and a stub page that leads to it. The stub holds the PDF's hash, so it changes when the PDF does. */
export async function storePaper(
  url: string,
  loaded: Loaded,
  { before, addBlob, now }: FileContext,
): Promise<PageRecord> {
  if (!toText(loaded.bytes.subarray(0, 1024)).includes('%PDF-'))
    throw new FetchError('http', `Not a PDF: the reply is of type ${loaded.contentType || 'unknown'}`);
  const hash = await addBlob(loaded.bytes);
  const sourceUrl = cleanUrl(url);
  const title = fileNameOf(url).replace(/\s+/g, ' ');
  const markdown = `${titleLine(title).trimEnd()}\n\n[PDF](${writeDestination(sourceUrl)}) of ${loaded.bytes.length} bytes, with SHA-256 \`${hash}\`.\n`;
  const same = before?.sha256 === hash ? before : undefined;
  const shared = {
    sourceUrl,
    canonicalUrl: same?.canonicalUrl ?? cleanUrl(loaded.url),
    title,
    fetchedAt: same?.fetchedAt ?? new Date(now).toISOString(),
    contentType: 'application/pdf',
    status: loaded.status,
    sha256: hash,
  };
  const validators = { etag: loaded.headers['etag'], lastModified: loaded.headers['last-modified'] };
  // Its path follows from the stub's, once that is placed.
  const asset: AssetRecord = { ...shared, byteLength: loaded.bytes.length, outputPath: '', ...validators };
  return {
    ...shared,
    key: pageKey(url),
    contentSha256: await addBlob(toBytes(markdown), await sha256(toBytes(`${title}\n${markdown}`))),
    linksBlob: await addBlob(toBytes('[]')),
    tokens: estimateTokens(markdown),
    strategy: 'verbatim',
    loader: 'fetch',
    warnings: [],
    anchors: {},
    assets: [asset],
  };
}

async function readPaper(url: string, context: FileContext): Promise<PageRecord> {
  const earlier = context.reusable && originalOf(context.reusable);
  const validators = earlier && { etag: earlier.etag, lastModified: earlier.lastModified };
  const loaded = await context.load(url, { expect: 'anything', maxBytes: LIMITS.pdfBytes, validators });
  if (loaded.status === 304 && context.reusable) return context.reusable;
  if (loaded.status !== 200) throw new FetchError('http', `HTTP ${loaded.status}`, { status: loaded.status });
  return storePaper(url, loaded, context);
}

/** The PDFs that pages name, sorted, so that a cap does not depend on the order in which the pages arrived. */
async function papersNamedIn(pages: AsyncIterable<{ url: string; markdown: string }>, settings: PdfSettings) {
  const { paperUrlPatterns = [], excludePaperUrlPatterns = [], allowPaperHosts = [], maxPaperAssets } = settings;
  const passes = patternFilter(paperUrlPatterns, excludePaperUrlPatterns);
  const isWanted = (link: { url: string; text: string }) =>
    (paperUrlPatterns.length || isPdfUrl(link.url)) &&
    passes(link.url) &&
    (!allowPaperHosts.length || allowPaperHosts.includes(new URL(link.url).host)) &&
    !isUnsafeLink({ url: link.url, text: '' });
  const urls = new Set<string>();
  for await (const { url, markdown } of pages)
    for (const link of parseLlmsTxt(markdown, url).filter(isWanted)) urls.add(pdfAddress(cleanUrl(link.url)));
  const message = `Past the limit of ${maxPaperAssets} PDFs (maxPaperAssets)`;
  return [...urls].sort().map((url, at) => ({
    url,
    file: { paper: true } as const,
    skip: at >= (maxPaperAssets ?? Infinity) ? ({ reason: 'excluded', message } as const) : undefined,
  }));
}

/** What a list does about PDFs: it stores those that it lists, and if asked those that its pages name. */
export const papers = (settings: PdfSettings): Pick<Source, 'readFile' | 'extraSeeds'> => ({
  readFile: ({ url, file }, context) => (file || isPdfUrl(url) ? readPaper(url, context) : undefined),
  extraSeeds: settings.capturePaperAssets ? (pages) => papersNamedIn(pages, settings) : undefined,
});
