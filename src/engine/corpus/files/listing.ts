import * as z from 'zod';
import { pageKey } from '../../url/identity.ts';
import { parseWebUrl } from '../../url/web-url.ts';
import { damaged, manifestJson } from './read-manifest.ts';

const file = {
  sourceUrl: z.string().refine((text) => parseWebUrl(text), 'expected a URL'),
  canonicalUrl: z.string().optional(),
  title: z.string().catch(''),
  fetchedAt: z.string(),
  contentType: z.string().catch(''),
  status: z.number().catch(200),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  // spec-snapshot-scraper writes backslashes on Windows.
  outputPath: z
    .string()
    .transform((path) => path.replaceAll('\\', '/'))
    .refine(
      (path) => path.split('/').every((name) => !/^\.{0,2}$|[:\0]/.test(name)),
      'expected a path inside the folder',
    ),
};

const page = z
  .object({
    ...file,
    repoPath: z.string().optional(),
    githubRef: z.string().optional(),
    contentSha256: file.sha256.optional(),
    fileSha256: file.sha256.optional(),
    firstSeen: z.object({ sha256: file.sha256 }).optional(),
    tokens: z.number().optional(),
  })
  .transform((page) => ({ ...page, key: pageKey(page.sourceUrl), contentSha256: page.contentSha256 ?? page.sha256 }));

const listingSchema = z.object({
  sourceName: z.string(),
  runStartedAt: z.string(),
  completedAt: z.string(),
  pages: z.array(page),
  assets: z.array(z.object({ ...file, byteLength: z.number() })).default([]),
  /** Missing where spec-snapshot-scraper wrote the manifest. */
  formatVersion: z.number().optional(),
});

/** What Offprint's manifests and spec-snapshot-scraper's have in common. */
export type Listing = z.output<typeof listingSchema>;
export type ListedPage = Listing['pages'][number];

export function parseListing(text: string, where: string): Listing {
  const { data, error } = listingSchema.safeParse(manifestJson(text, where).json);
  if (!data) throw damaged(where, `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
  return data;
}
