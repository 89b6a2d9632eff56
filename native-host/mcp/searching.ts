import { type Call, Job, WAIT_SECONDS } from './jobs.ts';

export const STILL_INDEXING = 'The pages are still being indexed. Call again with the same arguments.';

/** For work that searches. Undefined where a first index takes longer than a client waits. The work then goes on. */
export async function inTime<Result>(work: () => Promise<Result>, call: Call): Promise<Result | undefined> {
  const job = new Job(work);
  job.status = 'Indexing the pages.';
  return (await job.wait(WAIT_SECONDS, call)) ? job.result : undefined;
}
