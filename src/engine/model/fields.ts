// The fields that a manifest and the bridge's messages have in common.
import * as z from 'zod';
import { isSafePath } from '../url/file-path.ts';
import { parseWebUrl } from '../url/web-url.ts';

export const url = z.string().refine((text) => parseWebUrl(text), 'expected an http or https URL');
export const blobId = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 hash');
export const outputPath = z.string().refine(isSafePath, 'expected a path inside the folder');
export const loaderKind = z.enum(['fetch', 'tab', 'render']);

export const response = { sha256: blobId, etag: z.string().optional(), lastModified: z.string().optional() };

export const fetched = {
  sourceUrl: url,
  canonicalUrl: url,
  title: z.string(),
  fetchedAt: z.string(),
  contentType: z.string(),
  status: z.number(),
  ...response,
};

export const problemFields = {
  url,
  reason: z.string(),
  linkedFrom: z.string().optional(),
  depth: z.number().optional(),
  kept: z.literal(true).optional(),
};
