/** The base of every error that Offprint raises on purpose. Its message is fit to show to a user. */
export class OffprintError<Code extends string = string> extends Error {
  override name = 'OffprintError';
  readonly code: Code;

  constructor(code: Code, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export type FetchErrorCode =
  | 'network'
  | 'timeout'
  | 'http'
  | 'too-large'
  | 'redirect-loop'
  /** A browser was redirected to a host that the extension may not read, as single sign-on does. */
  | 'hidden-redirect'
  /** Offprint itself declined to make the request. */
  | 'refused'
  | 'login'
  | 'browser';

/** Narrows a code, where a caller can offer a remedy for just this case. */
export type FetchErrorDetail = 'robots' | 'certificate' | 'held-back' | 'guard';

/** The page could not be loaded. */
export class FetchError extends OffprintError<FetchErrorCode> {
  override name = 'FetchError';
  readonly status: number | undefined;
  readonly detail: FetchErrorDetail | undefined;

  constructor(
    code: FetchErrorCode,
    message: string,
    options?: { cause?: unknown; status?: number; detail?: FetchErrorDetail },
  ) {
    super(code, message, options);
    this.status = options?.status;
    this.detail = options?.detail;
  }
}

/** The response is a PDF, an image or another thing that has no Markdown form. */
export class UnsupportedContentError extends OffprintError<'unsupported'> {
  override name = 'UnsupportedContentError';

  constructor(message: string) {
    super('unsupported', message);
  }
}

/** The page loaded, but no content could be taken from it. */
export class ExtractionError extends OffprintError<'empty' | 'too-deep' | 'too-large' | 'unconvertible'> {
  override name = 'ExtractionError';
}

/** An option or a config is wrong. Raised before any request. */
export class UsageError extends OffprintError<'usage'> {
  override name = 'UsageError';

  constructor(message: string) {
    super('usage', message);
  }
}

/** The folder or the browser's database cannot be used. */
export class StorageError extends OffprintError<
  'full' | 'read-only' | 'locked' | 'foreign' | 'newer' | 'damaged' | 'unsafe-path'
> {
  override name = 'StorageError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** An error as plain data, to cross into another thread or process. */
export interface PackedError {
  name: string;
  code: string;
  message: string;
  status?: number;
  detail?: string;
}

export function packError(error: unknown): PackedError {
  if (!(error instanceof OffprintError)) return { name: 'Error', code: 'internal', message: messageOf(error) };
  const { status, detail } = error as Partial<FetchError>;
  return { name: error.name, code: error.code, message: error.message, status, detail };
}

const CLASSES = { FetchError, ExtractionError, StorageError, OffprintError };

export function unpackError({ name, code, message, status, detail }: PackedError): Error {
  if (name === 'Error') return new Error(message);
  if (name === 'UsageError') return new UsageError(message);
  if (name === 'UnsupportedContentError') return new UnsupportedContentError(message);
  const Class = Object.hasOwn(CLASSES, name) ? CLASSES[name as 'FetchError'] : OffprintError;
  return new Class(code as FetchErrorCode, message, { status, detail } as never);
}

export const hasFetchCode = (error: unknown, ...codes: FetchErrorCode[]): boolean =>
  error instanceof FetchError && codes.includes(error.code);

/** For `catch`: gives back an error that concerns one page, so that a crawl can go on, and throws any other. */
export function returnIfAboutPage(error: unknown): OffprintError {
  if (error instanceof FetchError || error instanceof ExtractionError || error instanceof UnsupportedContentError)
    return error;
  throw error;
}
