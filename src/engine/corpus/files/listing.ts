import * as z from 'zod';
import { corpusPageSchema, listedFields } from '../../model/page.ts';
import { pageKey } from '../../url/identity.ts';
import { checkedManifest, manifestJson } from './read-manifest.ts';

const shared = corpusPageSchema
  .pick({
    repoPath: true,
    githubRef: true,
    contentSha256: true,
    fileSha256: true,
    firstSeen: true,
    tokens: true,
    canonicalUrl: true,
    pageId: true,
    anchored: true,
  })
  .partial();

/** Another tool's manifest is read leniently. */
const file = {
  sourceUrl: listedFields.sourceUrl,
  title: listedFields.title.catch(''),
  fetchedAt: z.string(),
  contentType: listedFields.contentType.catch(''),
  status: listedFields.status.catch(200),
  sha256: listedFields.sha256,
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
  .object({ ...file, ...shared.shape })
  .transform((page) => ({ ...page, key: pageKey(page.sourceUrl), contentSha256: page.contentSha256 ?? page.sha256 }));

const listingSchema = z.object({
  sourceName: z.string(),
  runStartedAt: z.string(),
  completedAt: z.string(),
  scope: z.string().optional().catch(undefined),
  pages: z.array(page),
  assets: z.array(z.object({ ...file, byteLength: z.number() })).default([]),
  /** Missing where spec-snapshot-scraper wrote the manifest. */
  formatVersion: z.number().optional(),
});

/** What Offprint's manifests and spec-snapshot-scraper's have in common. */
export type Listing = z.output<typeof listingSchema>;
export type ListedPage = Listing['pages'][number];

export const parseListing = (text: string, where: string): Listing =>
  checkedManifest(listingSchema, manifestJson(text, where).json, where);
