// What the two rendering loaders share outside the page.
import type { Clock } from '../base/clock.ts';
import { FetchError } from '../base/errors.ts';
import { isHtmlType } from '../base/media-type.ts';
import type { Loaded, LoadRequest } from '../load/loader.ts';
import { tooLarge } from '../load/read-body.ts';
import type { Snapshot } from './index.ts';

/** How many pages run at once. */
export const RENDERED_AT_ONCE = 3;
/** How often a page's own scripts may send the tab elsewhere. */
export const SCRIPT_REDIRECTS = 5;

const SNAPSHOT_TYPE = 'text/html; charset=utf-8';
/** The part of the time left that the page may use. The rest is for taking the snapshot. */
const WAITING_SHARE = 0.8;

export const scriptRedirectLoop = () =>
  new FetchError('redirect-loop', `The page's scripts redirect more than ${SCRIPT_REDIRECTS} times`);

/** Anything else has no scripts to run, and a browser might download it. */
export const opensAsPage = (headers: Record<string, string>): boolean =>
  isHtmlType(headers['content-type'] || 'text/html') && !/^\s*attachment/i.test(headers['content-disposition'] ?? '');

export function loadedFrom(
  snapshot: Snapshot,
  reply: Pick<Loaded, 'status' | 'headers'>,
  request: LoadRequest,
): Loaded {
  const bytes = new TextEncoder().encode(snapshot.html);
  if (bytes.length > request.maxBytes) throw tooLarge(request.maxBytes);
  // The shell's validators say nothing about the content that its scripts fetch.
  const kept = Object.entries(reply.headers).filter(([name]) => !/^(etag|last-modified|content-length)$/.test(name));
  const headers = { ...Object.fromEntries(kept), 'content-type': SNAPSHOT_TYPE };
  const { url, warnings, requested, ownRequests } = snapshot;
  return { url, status: reply.status, headers, contentType: SNAPSHOT_TYPE, bytes, warnings, requested, ownRequests };
}

export interface Attempt {
  /** Aborts when the attempt is over, however it ended. */
  signal: AbortSignal;
  timeForPage(): number;
}

/** Ends at the deadline or on `signal` even if `work` never does, as with a page in an endless loop. */
export async function attempt<Result>(
  { clock, timeoutMs, signal }: { clock: Clock; timeoutMs: number; signal: AbortSignal },
  work: (attempt: Attempt) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const over = new AbortController();
  const either = AbortSignal.any([signal, over.signal]);
  const end = clock.now() + timeoutMs;
  const expiry = clock.sleep(timeoutMs, either).then(() => {
    throw new FetchError('timeout', `The page did not finish within ${timeoutMs / 1000} s`);
  });
  try {
    return await Promise.race([
      expiry,
      work({ signal: either, timeForPage: () => (end - clock.now()) * WAITING_SHARE }),
    ]);
  } finally {
    over.abort();
  }
}
