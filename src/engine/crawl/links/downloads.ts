import { headOf } from '../../base/bytes.ts';
import { hasFetchCode, UnsupportedContentError } from '../../base/errors.ts';
import { beginsAsHtml, isHtmlType } from '../../base/media-type.ts';
import type { LoadRequest } from '../../load/loader.ts';
import { isTransientStatus, type Load } from '../../load/retry.ts';
import type { Entry } from '../../model/entry.ts';
import { type ProblemOutcome, skipped } from '../../model/problem.ts';
import { httpError } from '../../read/reply.ts';

/** How many files of one folder and ending are asked for before the rest are taken to be downloads too. */
const SAMPLES = 3;

export const DOWNLOAD = 'it is a file to download';

export const asDownload = (entry: Pick<Entry, 'url' | 'linkedFrom' | 'depth'>): ProblemOutcome =>
  skipped(entry, 'not-a-page', `Not a page: ${DOWNLOAD}`);

/**
 * Makes the test that tells a download from a page that is named like one, such as a reference's `sequence.zip`.
 * Only the start of a binary is read. A failure that may pass is thrown.
 */
export function downloadTest(load: Load) {
  /** How many of each group were downloads, or -Infinity once one was a page. */
  const seen = new Map<string, number>();
  return async (url: string, mayFollow: LoadRequest['mayFollow']): Promise<boolean> => {
    // Each attachment often has a numbered folder of its own.
    const group = new URL(url).pathname.replace(/[^/]*(\.\w+)$/, '$1').replace(/[^/]*\d[^/]*\//g, '*/');
    if ((seen.get(group) ?? 0) >= SAMPLES) return true;
    const loaded = await load(url, { mayFollow }).catch((error: unknown) => {
      const isNoPage = hasFetchCode(error, 'too-large', 'hidden-redirect', 'refused');
      if (!isNoPage && !(error instanceof UnsupportedContentError)) throw error;
    });
    if (loaded && isTransientStatus(loaded.status)) throw httpError(loaded);
    const isPage = loaded?.status === 200 && (isHtmlType(loaded.contentType) || beginsAsHtml(headOf(loaded.bytes)));
    seen.set(group, isPage ? -Infinity : (seen.get(group) ?? 0) + 1);
    return !isPage;
  };
}
