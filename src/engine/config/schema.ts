import * as z from 'zod';
import { flag, hosts, patterns, positive, webUrl, webUrls, whole } from '../sources/fields.ts';
import { githubTreeSchema, pdfFields } from '../sources/schemas.ts';
import { isSafePath } from '../url/file-path.ts';

const text = (what: string) => z.string(`expected ${what}`).min(1, `expected ${what}`);
const optional = <Schema extends z.ZodType>(schema: Schema, description: string) =>
  schema.optional().describe(description);
const patternList = (description: string) => optional(patterns.unwrap(), description);

const common = {
  name: text('a name for the source')
    .refine(
      (name) => isSafePath(name) && !name.includes('/') && name.toLowerCase() !== '_run.json',
      'expected one folder name, with no slash or colon, and no dot at either end',
    )
    .describe("The name of the source's folder."),
  userAgent: optional(text('a string'), 'The User-Agent to send.'),
  headers: optional(
    z.record(z.string(), z.string('expected a string'), 'expected an object of header names and values'),
    "Sent to the source's own hosts. ${VAR} stands for an environment variable.",
  ),
  timeoutMs: optional(positive, 'For one request. The default is 30000.'),
  concurrency: optional(positive.max(100, 'expected at most 100'), 'Requests at once. The default is 10.'),
  delayMs: optional(whole, 'How long each slot rests after a response. The default is 100.'),
  maxPages: optional(positive, 'The default is 250 for a web source, and 20000 for the others.'),
  includeLinks: optional(flag, "False keeps each link's text and drops its address."),
  images: optional(flag, 'Stores images beside the pages.'),
  browser: optional(flag, 'Reads through your own browser, with its logins.'),
};

const pageOptions = {
  articleSelector: optional(z.string('expected a CSS selector'), 'Where the content is. The default is to find it.'),
  render: optional(
    z.union([z.enum(['auto', 'never', 'force']), flag], 'expected "auto", "never" or "force"'),
    "Whether a page's scripts are run. With auto, only those of an empty page.",
  ),
};

const urlFilters = {
  allowHosts: optional(hosts, 'Exact hosts, with their port. The default is the host of the first address.'),
  includeUrlPatterns: patternList('Regular expressions. If there are any, a URL must match one.'),
  excludeUrlPatterns: patternList('Regular expressions. A URL that matches one is left out.'),
};

export const SOURCE_SCHEMAS = {
  web: z.object({
    type: z.literal('web'),
    ...common,
    ...pageOptions,
    ...urlFilters,
    rootUrl: optional(webUrl, 'The default seed and the default host. Its path does not limit the crawl.'),
    seedUrls: optional(webUrls, 'Where the crawl starts. No filter applies to these.'),
    limit: optional(webUrl, 'The URL prefix to stay under.'),
    maxDepth: optional(whole, 'The seeds are depth 1, and 0 is unlimited, which is the default.'),
    ignoreRobots: optional(flag, 'False obeys robots.txt. The default is true.'),
    sitemaps: optional(flag, "Also takes the URLs in the site's sitemaps and llms.txt."),
  }),
  'url-list': z.object({
    type: z.literal('url-list'),
    ...common,
    ...pageOptions,
    ...pdfFields,
    urls: optional(webUrls, 'The pages to store.'),
    urlsFile: optional(text('the path of a file'), 'A text file of more URLs, relative to the config.'),
  }),
  'llms-txt': z.object({
    type: z.literal('llms-txt'),
    ...common,
    ...pageOptions,
    ...urlFilters,
    ...pdfFields,
    llmsUrl: webUrl.describe('The address of the llms.txt.'),
    baseUrl: optional(webUrl, 'What its relative links are relative to. The default is its own address.'),
  }),
  'github-tree': githubTreeSchema.extend(common),
};

/** Other names of a key: spec-snapshot-scraper's own, and those of the crawl's options. */
export const ALIASES: Record<string, string> = {
  capturePdfAssets: 'capturePaperAssets',
  pdfUrlPatterns: 'paperUrlPatterns',
  excludePdfUrlPatterns: 'excludePaperUrlPatterns',
  allowPdfHosts: 'allowPaperHosts',
  maxPdfAssets: 'maxPaperAssets',
  depth: 'maxDepth',
  delay: 'delayMs',
  threads: 'concurrency',
  selector: 'articleSelector',
  include: 'includeUrlPatterns',
  exclude: 'excludeUrlPatterns',
};

export type ConfigSource = z.output<(typeof SOURCE_SCHEMAS)[keyof typeof SOURCE_SCHEMAS]>;

export const topSchema = z.object(
  {
    outputDir: text('the path of the output folder').describe('Relative to the config file.'),
    sources: z.array(z.unknown(), 'expected a list of sources').min(1, 'expected at least one source'),
  },
  'expected an object with outputDir and sources',
);

/** What editors check a config against. The package holds it as config.schema.json. */
export function configJsonSchema(): object {
  const withAliases = ({ shape }: z.ZodObject) =>
    z.object({
      ...shape,
      ...Object.fromEntries(
        Object.entries(ALIASES).flatMap(([alias, key]) => (shape[key] ? [[alias, shape[key]]] : [])),
      ),
    });
  const sources = z.array(z.union(Object.values(SOURCE_SCHEMAS).map(withAliases))).min(1);
  return z.toJSONSchema(topSchema.extend({ sources }).meta({ title: 'Offprint config' }), {
    io: 'input',
    target: 'draft-7',
  });
}
