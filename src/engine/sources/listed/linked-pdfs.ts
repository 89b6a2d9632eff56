import * as z from 'zod';
import { FetchError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { isPdf, namesPdf } from '../../formats/pdf.ts';
import type { Loaded } from '../../load/loader.ts';
import { cleanUrl } from '../../url/identity.ts';
import { patternFilter } from '../../url/patterns.ts';
import { isUnsafeLink } from '../../url/unsafe-link.ts';
import { flag, hosts, patterns, whole } from '../fields.ts';
import { parseLlmsTxt } from '../llms-links.ts';
import type { LoadContext, Source, SourceFile } from '../source.ts';

export const pdfFields = {
  capturePaperAssets: flag.optional(),
  paperUrlPatterns: patterns.unwrap().optional(),
  excludePaperUrlPatterns: patterns.unwrap().optional(),
  allowPaperHosts: hosts.optional(),
  maxPaperAssets: whole.optional(),
};

type PdfSettings = z.output<z.ZodObject<typeof pdfFields>>;

const ARXIV = /^(https?:\/\/(?:\w+\.)?arxiv\.org)\/(?:abs|pdf)\//i;

export const isPdfUrl = (url: string): boolean => ARXIV.test(url) || namesPdf(url);

/** An arXiv abstract stands for its PDF. */
export const pdfAddress = (url: string): string => url.replace(ARXIV, '$1/pdf/');

export function asPdf(loaded: Loaded): SourceFile {
  if (loaded.status === 304 || isPdf(loaded.bytes)) return { loaded, conversion: { keepsOriginal: true } };
  throw new FetchError('http', `Not a PDF: the reply is of type ${loaded.contentType || 'unknown'}`);
}

async function loadPdf(url: string, { load, validatorsFor }: LoadContext): Promise<SourceFile> {
  const loaded = await load(url, {
    expect: 'anything',
    maxBytes: LIMITS.pdfBytes,
    validators: await validatorsFor(url),
  });
  if (loaded.status === 200 || loaded.status === 304) return asPdf(loaded);
  throw new FetchError('http', `HTTP ${loaded.status}`, { status: loaded.status });
}

/** The PDFs that pages name, sorted, so that a cap does not depend on the order in which the pages arrived. */
async function pdfsNamedIn(pages: AsyncIterable<{ url: string; markdown: string }>, settings: PdfSettings) {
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
export const linkedPdfs = (settings: PdfSettings): Pick<Source, 'load' | 'extraSeeds'> => ({
  load: ({ url, file }, context) => (file || isPdfUrl(url) ? loadPdf(url, context) : undefined),
  extraSeeds: settings.capturePaperAssets ? (pages) => pdfsNamedIn(pages, settings) : undefined,
});
