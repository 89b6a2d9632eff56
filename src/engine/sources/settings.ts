import * as z from 'zod';
import { UsageError } from '../base/errors.ts';
import { kinds, patterns, positive, whole } from './fields.ts';
import { sourceFor, sourceSchema } from './index.ts';
import { followsLinks } from './source.ts';

export const DEFAULT_DEPTH = 50;
export const DEFAULT_MAX_PAGES = 20_000;

/** The installed package whose docs a corpus holds. */
const dependencySchema = z.object({
  ecosystem: z.string(),
  name: z.string(),
  version: z.string(),
  /** The manual or the README is that of this very version. */
  exact: z.boolean(),
  /** The way from the corpus to the project that has it installed. */
  project: z.string().optional(),
  /** What was found to read, apart from the reference. Missing in a corpus from before that was judged. */
  docs: z.enum(['manual', 'readme', 'none']).optional(),
  /** It has an API reference, which is for this very version unless there is `foreignTypes`. */
  reference: z.boolean().optional(),
  /** The package of types that the reference was read from, with its version, where that is for another release. */
  foreignTypes: z.string().optional(),
  /** The address of the manual as the user chose it, perhaps with `{version}`. */
  url: z.string().optional(),
  /** This version's manual could not be fetched, so an update tries again. */
  missing: z.boolean().optional(),
});

export type Dependency = z.output<typeof dependencySchema>;

/** Everything needed to run a crawl again. It is written to the manifest, so it never holds a secret. */
export const settingsSchema = z.object({
  source: sourceSchema,
  /** The start page is depth 1; 0 is unlimited. */
  maxDepth: whole.default(DEFAULT_DEPTH),
  maxPages: positive.default(DEFAULT_MAX_PAGES),
  concurrency: positive.max(100, 'expected at most 100').default(10),
  /** How long each slot rests after a response. */
  delayMs: whole.default(100),
  timeoutMs: positive.default(30_000),
  /** Regular expressions on the absolute URL of discovered links. Exclude wins; an empty include admits all. */
  include: patterns,
  exclude: patterns,
  /** Patterns that each name an address which the crawl would skip, and which the user says is a page. */
  pages: patterns.unwrap().optional(),
  /** The kinds of address, such as `*?action=history`, that the user says are pages or are none. */
  kinds: kinds.optional(),
  /** Also mirrors the section's other releases and languages. */
  allVersions: z.boolean().optional(),
  /** Also converts the PDFs and Office files that pages link to. */
  pdfs: z.boolean().optional(),
  selector: z.string().min(1).optional(),
  userAgent: z.string().min(1).optional(),
  ignoreRobots: z.boolean().default(false),
  includeLinks: z.boolean().default(true),
  frontmatter: z.enum(['lean', 'full', 'none']).default('lean'),
  loader: z.enum(['auto', 'fetch', 'tab', 'render']).default('auto'),
  /** Stores images beside the pages. */
  images: z.boolean().default(false),
  /** The user's choice whether git may take the pages. Without one, a new corpus that needs a login stays out of git. */
  tracked: z.boolean().optional(),
  /** Leaves the user's keys in the pages. It is in no file that git takes, so that nobody else can choose it. */
  keepSecrets: z.boolean().optional(),
  /** The file names and frontmatter of a config's source, in place of a mirror of the site. */
  layout: z.literal('snapshot').optional(),
  dependency: dependencySchema.optional(),
});

export type CrawlSettings = z.output<typeof settingsSchema>;
export type CrawlSettingsInput = z.input<typeof settingsSchema>;

export const limitsDepth = ({ maxDepth }: CrawlSettings): boolean => maxDepth > 0 && maxDepth < DEFAULT_DEPTH;

/** Twice as many pages are under way as there are request slots, so that the network stays busy while pages convert. */
export const stepsAtOnce = ({ concurrency }: CrawlSettings): number => concurrency * 2;

/** Whether links lead to the formats that have to be asked for. */
export const takesDocuments = (settings: CrawlSettings): boolean => !!settings.pdfs;

/** Fills in the defaults. `labels` gives the names by which the user knows the settings. */
export function parseSettings(input: unknown, labels: Record<string, string> = {}): CrawlSettings {
  const result = settingsSchema.safeParse(input);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const key = path.findLast((part) => typeof part === 'string') ?? 'settings';
  throw new UsageError(`${labels[key] ?? key}: ${message}`);
}

/** The settings that decide a page's Markdown and its stored links. Only a source that follows links has a say in those. */
export const conversionOf = ({ source, selector, includeLinks, loader, keepSecrets }: CrawlSettings): string =>
  JSON.stringify([
    followsLinks(sourceFor(source)) ? source : source.type,
    selector,
    includeLinks,
    loader,
    ...(keepSecrets ? ['keepSecrets'] : []),
  ]);
