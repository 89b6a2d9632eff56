import * as z from 'zod';
import { toText } from '../base/bytes.ts';
import { httpUrl, record, texts } from './fields.ts';
import { pageSchema, type ReadBlob } from './page.ts';
import { problemOutcome } from './problem.ts';

const outcomeSchema = z.discriminatedUnion('state', [
  z.object({ state: z.literal('queued') }),
  z.object({ state: z.literal('page'), page: pageSchema }),
  z.object({ state: z.literal('alias'), of: z.string() }),
  problemOutcome,
]);

/** One URL of the frontier. */
export const entrySchema = record({
  key: z.string(),
  /** As written, to be fetched. */
  url: httpUrl,
  /** Other ways in which the site writes this address, such as with and without `index.html`. */
  spellings: texts.optional(),
  /** Spellings that the server does not serve. */
  refused: texts.optional(),
  /** Its place among the URLs that the source listed. */
  seed: z.number().optional(),
  /** What the source needs in order to load it. */
  file: z.record(z.string(), z.unknown()).optional(),
  /** The source's name for its present version. */
  version: z.string().optional(),
  depth: z.number(),
  linkedFrom: z.string().optional(),
  outcome: outcomeSchema,
});

export type Outcome = z.output<typeof outcomeSchema>;
export type Entry = z.output<typeof entrySchema>;

/** A link in scope, as it is stored with its page. An unsafe one is marked, since its text is not kept. */
export type StoredLink = string | { unsafe: string };

export async function readLinks(page: { linksBlob?: string }, readBlob: ReadBlob): Promise<StoredLink[] | undefined> {
  const bytes = page.linksBlob ? await readBlob(page.linksBlob) : undefined;
  return bytes && (JSON.parse(toText(bytes)) as StoredLink[]);
}

export const readMarkdown = async (page: { contentSha256: string }, readBlob: ReadBlob): Promise<string> =>
  toText((await readBlob(page.contentSha256)) ?? new Uint8Array());
