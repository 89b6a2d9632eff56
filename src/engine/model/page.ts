import * as z from 'zod';
import type { Strategy } from './converted-page.ts';
import { blobId, httpUrl, loaderKind, marker, oneOf, safePath, texts, time } from './fields.ts';
import { requestShapes } from './rendering.ts';

const validators = z.object({ etag: z.string().optional(), lastModified: z.string().optional() });
/** `sha256` is the hash of the body. */
const response = z.object({ sha256: blobId, ...validators.shape });

const fetched = {
  /** The address asked for, less tracking and session parameters. */
  sourceUrl: httpUrl,
  /** The address after redirects. */
  canonicalUrl: httpUrl,
  title: z.string(),
  /** When this content was first seen. */
  fetchedAt: time,
  contentType: z.string(),
  status: z.number(),
  ...response.shape,
};

/** No tool runs such a file, or takes orders from it. */
export const INERT_ENDING =
  /\.(png|jpe?g|gif|webp|avif|svg|bmp|ico|tiff?|pdf|epub|docx?|xlsx?|pptx?|od[tspg]|vsdx?|zip|gz|tgz|bz2|xz|zst|7z|rar|tar|mp[34]|mov|webm|wav|bin)$/i;

/**
 * A stored image, an attachment, or the original of a page. Its `sha256` names its blob. Only an image has no title,
 * and has its path before it is placed.
 */
export const assetSchema = z.object({
  ...fetched,
  byteLength: z.number(),
  outputPath: safePath.regex(INERT_ENDING, 'expected the path of an image, a document or an archive').or(z.literal('')),
  /** The source's name for this version of an attachment. */
  version: z.string().optional(),
});

/** The keys of a page that the manifest has too. */
export const listedFields = {
  ...fetched,
  repoPath: z.string().optional(),
  githubRef: z.string().optional(),
  /** git's name for the file's bytes. */
  blobSha: z.string().optional(),
  /** Hash of title and Markdown before links are made local. Changes are judged by it, and it names the blob. */
  contentSha256: blobId,
  /** Only from the first release, which kept the latest response in `sha256` and the validators. */
  firstSeen: response.optional(),
  tokens: z.number(),
  strategy: oneOf<Strategy>(),
  loader: loaderKind,
  warnings: texts,
  /** For one of several pages made from a file, the key of the file's first page. */
  partOf: z.string().optional(),
  /** The wiki's id of the page, which stays when the page is renamed. */
  pageId: z.string().optional(),
  /** One line on what it is about, from its frontmatter or its source's llms.txt. */
  description: z.string().optional(),
};

/** The keys that only the store has. A page read back from a manifest lacks them, and is loaded again. */
export const cachedFields = {
  linksBlob: blobId.optional(),
  /** Hash of the text alone, without link targets. */
  textHash: z.string().optional(),
  anchors: z.record(z.string(), z.string()),
  places: z.record(z.string(), z.number()).optional(),
  /** The fragments that it links to, by address. Its own have the empty address. */
  linkedFragments: z.record(z.string(), texts).optional(),
  /** The latest response, where it differs from the one that first brought this content. */
  latest: response.optional(),
  /** The format and its revision. */
  convertedBy: z.string().optional(),
  /** The source's name for this version of the page. While it stays the same, the page is not requested again. */
  version: z.string().optional(),
  /** Its place in its source's tree, which its file follows. Empty where only its title is known. */
  treePath: texts.optional(),
  /** The lines in which a placeholder stands for a secret. Missing if it was not checked as a login's pages are. */
  masked: z.array(z.number()).optional(),
  /** Hash of its last line, which teasers have in common. Only for a page that may have been read with a login. */
  ending: z.string().optional(),
  siteName: z.string().optional(),
  /** It has no text of its own, and shows that of the document at this path. */
  standsFor: z.string().optional(),
  passwordField: marker,
  /** A refresh must read it again, for the tokens in its links or the further files that it is made from. */
  needsBody: marker,
  /** The linked style sheets that it was converted with. A change to them has it converted again. */
  styles: z.object({ urls: texts, hash: z.string() }).optional(),
  /** It has few words and no code, as a wall or an error page does. */
  thin: marker,
  /** It has a form outside its navigation. */
  form: marker,
  /** The groups of its menu that could not be opened. */
  closedGroups: texts.optional(),
  requests: requestShapes.optional(),
  /** It links to views of itself outside the section. */
  views: oneOf<'editor' | 'others'>().optional(),
  /** Its `rel=canonical` is another address. That only decides which of two equal pages stands for both. */
  namesOther: marker,
};

/** What was learned from loading one URL. Its Markdown and its links are blobs in the store. */
export const pageSchema = z.object({
  /** The URL's identity. */
  key: z.string(),
  ...listedFields,
  ...cachedFields,
  assets: z.array(assetSchema).optional(),
});

export const placedFields = {
  outputPath: safePath,
  /** Other addresses that redirect here or have equal content. */
  aliases: z.array(httpUrl),
  /** Its file has anchors for places that are linked to. */
  anchored: marker,
  /** Hash of the file as it was written. Known only when read from a manifest. */
  fileSha256: blobId.optional(),
  /** Hash of that file without what a formatter changes. */
  unformattedSha256: blobId.optional(),
};

export const corpusPageSchema = pageSchema.extend(placedFields);

export type Validators = z.output<typeof validators>;
export type AssetRecord = z.output<typeof assetSchema>;
export type PageRecord = z.output<typeof pageSchema>;
export type CorpusPage = z.output<typeof corpusPageSchema>;
export type ReadBlob = (id: string) => Promise<Uint8Array | undefined>;

export const recordOf = ({
  outputPath,
  aliases,
  anchored,
  fileSha256,
  unformattedSha256,
  ...page
}: CorpusPage): PageRecord => page;

export const assetsOf = (pages: PageRecord[]): AssetRecord[] => [
  ...new Map(pages.flatMap((page) => page.assets ?? []).map((asset) => [asset.sourceUrl, asset])).values(),
];

/** The file, such as a PDF, that a page was made from and that is stored beside it. */
export const originalOf = (page: PageRecord): AssetRecord | undefined =>
  page.assets?.find((asset) => asset.sourceUrl === page.sourceUrl);

export const isAttachment = (asset: AssetRecord, page: PageRecord): boolean =>
  !!asset.title && asset !== originalOf(page);

export function latestResponseOf(page: PageRecord): z.output<typeof response> {
  const { sha256, etag, lastModified } = page.latest ?? originalOf(page) ?? page;
  return { sha256, etag, lastModified };
}

/** The blobs that must stay in the store for as long as these pages do. */
export const blobsOf = (pages: PageRecord[]): Set<string> =>
  new Set(
    pages.flatMap((page) => [
      page.contentSha256,
      ...(page.linksBlob ? [page.linksBlob] : []),
      ...(page.assets ?? []).map((asset) => asset.sha256),
    ]),
  );
