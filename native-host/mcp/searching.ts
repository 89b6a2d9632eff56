import type { CorpusReader } from '../corpora/reader.ts';
import { searchCorpora, type SearchHit, type SearchOptions } from '../operations/search.ts';
import { type Call, Job, WAIT_SECONDS } from './jobs.ts';

export const STILL_INDEXING = 'The pages are still being indexed. Call again with the same arguments.';

/** Undefined where a first index takes longer than a client waits. The work then goes on. */
export async function hitsInTime(
  corpora: CorpusReader[],
  query: string,
  options: SearchOptions,
  call: Call,
): Promise<SearchHit[] | undefined> {
  const job = new Job(() => searchCorpora(corpora, query, options));
  job.status = 'Indexing the pages.';
  return (await job.wait(WAIT_SECONDS, call)) ? job.result : undefined;
}
