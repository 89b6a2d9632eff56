import type { Clock } from '../base/clock.ts';
import { FetchError, messageOf, OffprintError, UnsupportedContentError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { claims, isBinaryType } from '../base/media-type.ts';
import { parseWebUrl } from '../url/web-url.ts';
import type { Loaded, Loader, LoadRequest } from './loader.ts';
import { readBody, tooLarge } from './read-body.ts';

export interface FetchInit {
  method?: 'POST';
  body?: string;
  headers: Record<string, string>;
  redirect: 'follow' | 'manual';
  signal: AbortSignal;
}

export interface HttpRuntime {
  fetch(url: string, init: FetchInit): Promise<Response>;
  clock: Clock;
  /** Node shows each redirect to its caller. Browsers follow them unseen. */
  redirects: 'visible' | 'hidden';
}

const ACCEPT_PAGE = 'text/html, application/xhtml+xml;q=0.9, */*;q=0.5';
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const NAMED_AS_TEXT = /\.(md|mdx|markdown|txt|rst|html?)$/i;

function headersFor(request: LoadRequest, url: string): Record<string, string> {
  const { etag, lastModified } = request.validators ?? {};
  return {
    accept: request.expect === 'page' ? ACCEPT_PAGE : '*/*',
    ...(etag ? { 'if-none-match': etag } : lastModified ? { 'if-modified-since': lastModified } : {}),
    // Left to itself, fetch adds `no-cache` to a conditional request, to which Express never answers 304.
    ...((etag || lastModified) && { 'cache-control': 'max-age=0' }),
    ...(mayCarryHeaders(request.url, url) && request.headers),
  };
}

/** Headers stay with the origin that they were given for, or its upgrade to https. */
export function mayCarryHeaders(givenFor: string, target: string): boolean {
  const [from, to] = [new URL(givenFor), new URL(target)];
  return from.host === to.host && (from.protocol === to.protocol || to.protocol === 'https:');
}

function discard({ body }: Response): void {
  if (body && !body.locked) body.cancel().catch(() => undefined);
}

async function followVisibly(runtime: HttpRuntime, request: LoadRequest, signal: AbortSignal) {
  let url = request.url;
  for (let hop = 0; hop <= LIMITS.redirects; hop++) {
    const response = await runtime.fetch(url, { headers: headersFor(request, url), redirect: 'manual', signal });
    const location = REDIRECTS.has(response.status) ? response.headers.get('location') : null;
    if (location === null) return { response, url };
    discard(response);
    // Header values arrive as Latin-1, but servers write a Location in UTF-8.
    const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
    const target = parseWebUrl(escaped, url);
    if (!target) throw new FetchError('refused', `Redirects to ${escaped}, which is not an http or https address`);
    target.username = target.password = '';
    url = target.href;
    if (request.mayFollow && !(await request.mayFollow(url))) return { response, url };
  }
  throw new FetchError('redirect-loop', `Redirects more than ${LIMITS.redirects} times`);
}

async function followUnseen(runtime: HttpRuntime, request: LoadRequest, signal: AbortSignal) {
  const headers = headersFor(request, request.url);
  try {
    const response = await runtime.fetch(request.url, { headers, redirect: 'follow', signal });
    return { response, url: response.url || request.url };
  } catch (error) {
    signal.throwIfAborted();
    // A browser reports a redirect that it may not follow just as it reports a dead network.
    const again = await runtime.fetch(request.url, { headers, redirect: 'manual', signal });
    if (again.type !== 'opaqueredirect') return { response: again, url: request.url };
    const message = 'Redirects in a loop, or to another site that Offprint has no permission to read';
    throw new FetchError('hidden-redirect', message, { cause: error });
  }
}

/** A redirect would take the body to an address that the source has not declared, so it is an error. */
async function post(runtime: HttpRuntime, request: LoadRequest, signal: AbortSignal) {
  const { url, body } = request;
  const headers = { ...headersFor(request, url), 'content-type': 'application/json' };
  const response = await runtime.fetch(url, { method: 'POST', body, headers, redirect: 'manual', signal });
  if (response.type !== 'opaqueredirect' && !REDIRECTS.has(response.status)) return { response, url };
  discard(response);
  throw new FetchError('hidden-redirect', 'Answers a query with a redirect, which is not followed');
}

function refuseBinary(start: Uint8Array): void {
  const isUtf16 = start[0]! + start[1]! === 0xfe + 0xff;
  if (!isUtf16 && start.subarray(0, 1024).includes(0))
    throw new UnsupportedContentError('Not a page: the content is binary');
}

async function receive(response: Response, url: string, request: LoadRequest): Promise<Loaded> {
  const headers: Record<string, string> = {};
  response.headers.forEach((value, name) => void (name.startsWith('set-cookie') || (headers[name] = value)));
  const contentType = headers['content-type'] ?? '';
  const reply = { url, status: response.status, headers, contentType, bytes: new Uint8Array() };
  try {
    if (!response.ok || !response.body) return reply;
    const path = new URL(url).pathname;
    const format = request.binaryFormats?.find((binary) => claims(binary, contentType, path));
    const mustBeText = request.expect === 'page' && !format;
    if (mustBeText && isBinaryType(contentType) && !NAMED_AS_TEXT.test(path))
      throw new UnsupportedContentError(`Not a page: the content type is ${contentType.split(';')[0]}`);
    const maxBytes = format?.maxBytes ?? request.maxBytes;
    if (Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
    const mayBeDownload = mustBeText && /octet-stream/i.test(contentType);
    return { ...reply, bytes: await readBody(response.body, maxBytes, mayBeDownload ? refuseBinary : undefined) };
  } finally {
    discard(response);
  }
}

/** Node hides the useful part, such as ECONNREFUSED, in a chain of causes. */
function rootCause(error: unknown): unknown {
  const inner = error instanceof AggregateError ? error.errors[0] : error instanceof Error ? error.cause : undefined;
  return inner instanceof Error && (inner.message || inner instanceof AggregateError) ? rootCause(inner) : error;
}

/** OpenSSL's codes for a certificate that no trusted authority has signed. */
const UNTRUSTED_CERTIFICATE = /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF)/;

function networkError(url: string, error: unknown): FetchError {
  const cause = rootCause(error);
  const detail = UNTRUSTED_CERTIFICATE.test((cause as { code?: string })?.code ?? '') ? 'certificate' : undefined;
  return new FetchError('network', `Could not reach ${new URL(url).host} (${messageOf(cause)})`, {
    cause: error,
    detail,
  });
}

export function httpLoader(runtime: HttpRuntime): Loader {
  const follow = runtime.redirects === 'visible' ? followVisibly : followUnseen;
  return {
    async load(request, signal) {
      signal.throwIfAborted();
      const [attempt, timer] = [new AbortController(), new AbortController()];
      const abort = () => attempt.abort();
      signal.addEventListener('abort', abort);
      runtime.clock.sleep(request.timeoutMs, timer.signal).then(abort, () => undefined);
      try {
        const { response, url } = await (request.body === undefined ? follow : post)(runtime, request, attempt.signal);
        return await receive(response, url, request);
      } catch (error) {
        signal.throwIfAborted();
        const own = [error, (error as Error | undefined)?.cause].find((cause) => cause instanceof OffprintError);
        if (own) throw own;
        if (attempt.signal.aborted)
          throw new FetchError('timeout', `No complete reply within ${request.timeoutMs / 1000} s`);
        throw networkError(request.url, error);
      } finally {
        timer.abort(null);
        signal.removeEventListener('abort', abort);
      }
    },
  };
}
