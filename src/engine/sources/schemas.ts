// The settings of each type of source, as they are stored.
import * as z from 'zod';
import { flag, hosts, patterns, webUrl, webUrls, whole } from './fields.ts';

export const pdfFields = {
  capturePaperAssets: flag.optional(),
  paperUrlPatterns: patterns.unwrap().optional(),
  excludePaperUrlPatterns: patterns.unwrap().optional(),
  allowPaperHosts: hosts.optional(),
  maxPaperAssets: whole.optional(),
};

const webSchema = z.object({
  type: z.literal('web'),
  url: webUrl,
  /** The URL prefix to stay under. Left out, it is inferred from where `url` leads. */
  limit: webUrl.optional(),
});

const siteSchema = z.object({
  type: z.literal('site'),
  rootUrl: webUrl,
  seedUrls: webUrls.optional(),
  allowHosts: hosts.optional(),
  limit: webUrl.optional(),
  sitemaps: flag.optional(),
});

const urlListSchema = z.object({ type: z.literal('url-list'), urls: webUrls, ...pdfFields });

const llmsTxtSchema = z.object({
  type: z.literal('llms-txt'),
  llmsUrl: webUrl,
  baseUrl: webUrl.optional(),
  allowHosts: hosts.optional(),
  ...pdfFields,
});

const name = (what: string) =>
  z
    .string(`expected ${what}`)
    .trim()
    .regex(/^(?!\.+$)[\w.-]+$/, `expected ${what} alone, without a slash`);

export const githubTreeSchema = z.object({
  type: z.literal('github-tree'),
  owner: name("the name of the repository's owner"),
  repo: name('the name of the repository'),
  ref: z
    .string('expected a branch, tag or commit as a string')
    .trim()
    .min(1, 'expected a branch, tag or commit')
    .default('HEAD'),
  /** Only the files below this path. */
  folder: z.string('expected a path in the repository').optional(),
  includePathPatterns: patterns,
  excludePathPatterns: patterns,
  rawBaseUrl: webUrl.optional(),
  apiBaseUrl: webUrl.optional(),
  ...pdfFields,
});

export const sourceSchema = z.discriminatedUnion('type', [
  webSchema,
  siteSchema,
  urlListSchema,
  llmsTxtSchema,
  githubTreeSchema,
]);

export type PdfSettings = z.output<z.ZodObject<typeof pdfFields>>;
export type WebSettings = z.output<typeof webSchema>;
export type SiteSettings = z.output<typeof siteSchema>;
export type UrlListSettings = z.output<typeof urlListSchema>;
export type LlmsTxtSettings = z.output<typeof llmsTxtSchema>;
export type GitHubTreeSettings = z.output<typeof githubTreeSchema>;
export type SourceSettings = z.output<typeof sourceSchema>;
