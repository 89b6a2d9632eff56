import * as z from 'zod';
import { toText } from '../base/bytes.ts';
import type { LinkRisk } from '../url/unsafe-link.ts';
import { httpUrl, marker, texts } from './fields.ts';
import { type PageRecord, pageSchema, type ReadBlob } from './page.ts';
import { type Problem, problemOutcome } from './problem.ts';

const outcomeSchema = z.discriminatedUnion('state', [
  z.object({ state: z.literal('queued') }),
  z.object({ state: z.literal('page'), page: pageSchema }),
  z.object({ state: z.literal('alias'), of: z.string() }),
  problemOutcome,
]);

/** One URL of the frontier. */
export const entrySchema = z.object({
  key: z.string(),
  /** As written, to be fetched. */
  url: httpUrl,
  /** Other ways in which the site writes this address, such as with its query in another order. */
  spellings: texts.optional(),
  /** No link to it has been seen, so it is no loss if the site does not have it. */
  isGuess: marker,
  /** It is skipped as an action only until an ordinary link leads to it. */
  isDoubtful: marker,
  /** Its place among the URLs that the source listed. */
  seed: z.number().optional(),
  /** What the source needs in order to load it. */
  file: z.record(z.string(), z.unknown()).optional(),
  /** The source's name for its present version. */
  version: z.string().optional(),
  /** What its page gets from the source's list, even when it is not loaded again. */
  place: pageSchema.pick({ pageId: true, treePath: true, description: true }).optional(),
  /** It is a file that a page links to, and is loaded as it is. */
  isAttachment: marker,
  depth: z.number(),
  linkedFrom: z.string().optional(),
  outcome: outcomeSchema,
});

export type Outcome = z.output<typeof outcomeSchema>;
export type Entry = z.output<typeof entrySchema>;

export const reasonOf = (entry: Entry | undefined): Problem['reason'] | undefined =>
  entry?.outcome.state === 'problem' ? entry.outcome.problem.reason : undefined;

export const pageOf = (entry: Entry | undefined): PageRecord | undefined =>
  entry?.outcome.state === 'page' ? entry.outcome.page : undefined;

/**
 * A link in scope, as it is stored with its page. One that is not to be requested is marked, since its text is not
 * kept. An attachment need not be in scope.
 */
export type StoredLink = string | { unsafe: string; why?: LinkRisk | 'search' | 'control' } | { attachment: string };

export async function readLinks(page: { linksBlob?: string }, readBlob: ReadBlob): Promise<StoredLink[] | undefined> {
  const bytes = page.linksBlob ? await readBlob(page.linksBlob) : undefined;
  return bytes && (JSON.parse(toText(bytes)) as StoredLink[]);
}

export const readMarkdown = async (page: { contentSha256: string }, readBlob: ReadBlob): Promise<string> =>
  toText((await readBlob(page.contentSha256)) ?? new Uint8Array());
