import * as z from 'zod';
import { ExtractionError, FetchError, UnsupportedContentError } from '../base/errors.ts';
import { groupBy } from '../base/maps.ts';
import { cleanUrl } from '../url/identity.ts';
import { httpUrl, marker, oneOf } from './fields.ts';

export type SkipReason =
  | 'excluded'
  | 'robots'
  | 'unsafe'
  | 'not-a-page'
  | 'redirected-away'
  | 'trap'
  | 'depth-limit'
  | 'page-limit'
  | 'other-version'
  | 'view'
  /** The crawl is not finished. */
  | 'pending';

export type ErrorReason =
  | 'not-found'
  | 'soft-404'
  | 'forbidden'
  | 'login'
  | 'http'
  | 'error-page'
  | 'held-back'
  | 'network'
  | 'timeout'
  | 'redirect-loop'
  | 'too-large'
  | 'unconvertible'
  | 'empty';

export const problemFields = {
  url: httpUrl,
  linkedFrom: z.string().optional(),
  depth: z.number().optional(),
  /** The previous version of the page is still in the corpus. */
  kept: marker,
  /** The link signs the user out, so no page is missing for it. */
  signsOut: marker,
  /** The kind of address that it is one of, such as `*?action=history`. */
  like: z.string().optional(),
};

/** A URL in scope that did not become a page in this run. */
export const problemSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('skipped'), reason: oneOf<SkipReason>(), message: z.string(), ...problemFields }),
  z.object({ kind: z.literal('error'), reason: oneOf<ErrorReason>(), message: z.string(), ...problemFields }),
]);

export type Problem = z.output<typeof problemSchema>;

export const problemOutcome = z.object({
  state: z.literal('problem'),
  problem: problemSchema,
  /** The site itself says that the page is no longer here. */
  gone: marker,
  /** The links of the page's stored version were not followed in its place. */
  linksUnfollowed: marker,
});

export type ProblemOutcome = z.output<typeof problemOutcome>;

type ProblemOrigin = Pick<Problem, 'url' | 'linkedFrom' | 'depth'>;

const originOf = ({ url, linkedFrom, depth }: ProblemOrigin): ProblemOrigin => ({
  url: cleanUrl(url),
  linkedFrom,
  depth,
});

export const saysNotHere = ({ reason }: { reason: string }): boolean => reason === 'not-found' || reason === 'soft-404';

/** The failures that an outage causes, and that a later try may not meet. */
export const isTransient = ({ reason }: { reason: string }): boolean =>
  ['network', 'timeout', 'http', 'error-page'].includes(reason);

export const skipped = (origin: ProblemOrigin, reason: SkipReason, message: string): ProblemOutcome => ({
  state: 'problem',
  problem: { kind: 'skipped', reason, message, ...originOf(origin) },
});

/** An address that is surely no page, so that a stored page there is removed. */
export const noPage = (origin: ProblemOrigin, why: string): ProblemOutcome => ({
  ...skipped(origin, 'not-a-page', `Not a page: ${why}`),
  gone: true,
});

export const failed = (origin: ProblemOrigin, reason: ErrorReason, message: string): ProblemOutcome => ({
  state: 'problem',
  problem: { kind: 'error', reason, message, ...originOf(origin) },
  ...(saysNotHere({ reason }) && { gone: true }),
});

/** What an error means for one URL. An error that is not about the page is thrown on. */
export function outcomeOfError(origin: ProblemOrigin, error: unknown): ProblemOutcome {
  if (error instanceof UnsupportedContentError) return skipped(origin, 'not-a-page', error.message);
  if (error instanceof ExtractionError)
    return failed(origin, error.code === 'too-large' ? 'too-large' : 'unconvertible', error.message);
  if (!(error instanceof FetchError)) throw error;
  if (error.status === 404 || error.status === 410) return failed(origin, 'not-found', error.message);
  if (error.status === 403) return failed(origin, 'forbidden', error.message);
  const { code, message } = error;
  if (code === 'hidden-redirect') return skipped(origin, 'redirected-away', message);
  return failed(origin, code === 'browser' ? 'empty' : code === 'refused' ? 'http' : code, message);
}

/** Whether a problem may stand for a page that the corpus lacks. */
export const mayBePage = ({ signsOut }: Problem): boolean => !signsOut;

/** The problems in their order, those of one kind together. */
export function groupedByKind(problems: Problem[]): Problem[][] {
  const keyOf = (problem: Problem) => (problem.like === undefined ? problem : `${problem.reason} ${problem.like}`);
  return [...groupBy(problems, keyOf).values()];
}
