// Schemas for the fields that several records have.
import * as z from 'zod';
import { isSafePath } from '../url/file-path.ts';
import { parseWebUrl } from '../url/web-url.ts';

export const httpUrl = z.string().refine((text) => parseWebUrl(text), 'expected an http or https URL');
export const blobId = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 hash');
export const safePath = z.string().refine(isSafePath, 'expected a path inside the folder');
export const time = z.iso.datetime({ offset: true });
export const texts = z.array(z.string());
export const marker = z.literal(true).optional();
/** A list of URLs has no scope. */
export const scopeUrl = httpUrl.or(z.literal(''));

/** The extension's or Node's own fetch; a fetch from a tab of the site; a page whose scripts ran. */
export const loaderKind = z.enum(['fetch', 'tab', 'render']);
export type LoaderKind = z.output<typeof loaderKind>;

/** One of a set of words. A manifest from a colleague's newer release may have another, so any text passes. */
export const oneOf = <Word extends string>() => z.string() as unknown as z.ZodType<Word, Word>;
