import { ExtractionError, FetchError, type OffprintError, UnsupportedContentError } from '../base/errors.ts';
import type { Entry, Outcome } from '../corpus/store.ts';
import { skipped } from '../crawl/frontier/admission.ts';
import { cleanUrl } from '../url/identity.ts';
import type { ErrorReason } from './page.ts';

export type ProblemOutcome = Outcome & { state: 'problem' };

export const failed = (entry: Entry, reason: ErrorReason, message: string): ProblemOutcome => ({
  state: 'problem',
  problem: {
    kind: 'error',
    reason,
    message,
    url: cleanUrl(entry.url),
    linkedFrom: entry.linkedFrom,
    depth: entry.depth,
  },
  ...((reason === 'not-found' || reason === 'soft-404') && { gone: true }),
});

/** The faults that an outage causes, and that may pass. */
export const isTransient = ({ reason }: { reason: string }): boolean =>
  ['network', 'timeout', 'http', 'error-page'].includes(reason);

export const isAboutPage = (error: unknown): error is OffprintError =>
  error instanceof FetchError || error instanceof ExtractionError || error instanceof UnsupportedContentError;

/** What an error means for one URL. An error that is not about the page is thrown on. */
export function outcomeOfError(entry: Entry, error: unknown): ProblemOutcome {
  if (error instanceof UnsupportedContentError) return skipped(entry, 'not-a-page', error.message);
  if (error instanceof ExtractionError)
    return failed(entry, error.code === 'too-large' ? 'too-large' : 'unconvertible', error.message);
  if (!(error instanceof FetchError)) throw error;
  if (error.status === 404 || error.status === 410) return failed(entry, 'not-found', error.message);
  switch (error.code) {
    case 'network':
    case 'timeout':
    case 'too-large':
    case 'redirect-loop':
    case 'login':
      return failed(entry, error.code, error.message);
    case 'hidden-redirect':
      return skipped(entry, 'redirected-away', error.message);
    case 'browser':
      return failed(entry, 'empty', error.message);
    default:
      return failed(entry, 'http', error.message);
  }
}
