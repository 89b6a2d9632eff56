import * as z from 'zod';
import { namesPdf, pdfFormat } from '../../formats/pdf.ts';
import { cleanUrl } from '../../url/identity.ts';
import { patternFilter } from '../../url/patterns.ts';
import { isSafeAddress } from '../../url/unsafe-link.ts';
import { flag, hosts, patterns, whole } from '../fields.ts';
import { parseLlmsTxt } from '../llms-links.ts';
import type { ListedSource } from '../source.ts';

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

/** The PDFs that pages name, sorted, so that a cap does not depend on the order in which the pages arrived. */
async function pdfsNamedIn(pages: AsyncIterable<{ url: string; markdown: string }>, settings: PdfSettings) {
  const { paperUrlPatterns = [], excludePaperUrlPatterns = [], allowPaperHosts = [], maxPaperAssets } = settings;
  const passes = patternFilter(paperUrlPatterns, excludePaperUrlPatterns);
  const isWanted = (link: { url: string; text: string }) =>
    (paperUrlPatterns.length || isPdfUrl(link.url)) &&
    passes(link.url) &&
    (!allowPaperHosts.length || allowPaperHosts.includes(new URL(link.url).host)) &&
    isSafeAddress(link.url);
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

/** A list stores the PDFs that it lists, and if asked those that its pages name, whatever their addresses end in. */
export const linkedPdfs = (settings: PdfSettings): ListedSource['documents'] => ({
  formatOf: ({ url, file }) => ((file ? file['paper'] : isPdfUrl(url)) ? pdfFormat : undefined),
  namedIn: settings.capturePaperAssets ? (pages) => pdfsNamedIn(pages, settings) : undefined,
});
