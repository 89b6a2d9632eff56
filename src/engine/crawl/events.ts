import * as z from 'zod';
import type { Corpus } from '../corpus/corpus.ts';
import { httpUrl, marker, scopeUrl, texts } from '../model/fields.ts';
import { problemSchema } from '../model/problem.ts';

const progressSchema = z.object({
  scope: scopeUrl,
  pages: z.number(),
  tokens: z.number(),
  errors: z.number(),
  skipped: z.number(),
  /** URLs waiting or being loaded. */
  queued: z.number(),
  /** The URL in each busy slot. */
  active: texts,
  /** Set while the site has asked for a pause. */
  waitingUntil: z.number().optional(),
});

export const crawlEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), progress: progressSchema }),
  z.object({ type: z.literal('page'), url: httpUrl, title: z.string(), tokens: z.number() }),
  z.object({ type: z.literal('problem'), problem: problemSchema }),
  z.object({ type: z.literal('notice'), message: z.string(), resumes: marker }),
]);

export type Progress = z.output<typeof progressSchema>;
export type CrawlEvent = z.output<typeof crawlEventSchema>;

/** A crawl that fails as a whole throws an OffprintError instead, and leaves the published corpus as it was. */
export type CrawlResult =
  /** Every URL is accounted for. The caller publishes the corpus. */
  | { status: 'done'; corpus: Corpus }
  /** The signal aborted. Crawling again resumes. */
  | { status: 'stopped' }
  /** The site wants the user to sign in at `url`. Crawling again resumes. */
  | { status: 'login'; url: string; message: string };
