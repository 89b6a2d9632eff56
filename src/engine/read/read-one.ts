import { ExtractionError, FetchError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { withoutSessions } from '../crawl/page-record.ts';
import { mayCarryHeaders } from '../load/http-loader.ts';
import type { LoaderKind, Loaders, LoadRequest } from '../load/loader.ts';
import type { Load } from '../load/retry.ts';
import type { ConvertedPage, Converter, ConvertOptions } from '../model/converted-page.ts';
import { followForwards } from './follow-forwards.ts';
import { wallSign, wasRedirected } from './login-wall.ts';
import { PageReader } from './page-reader.ts';
import { hasContent, httpError, whyEmpty } from './reply.ts';

export interface ReadOneOptions extends Pick<LoadRequest, 'timeoutMs' | 'headers' | 'mayFollow'> {
  loaders: Loaders;
  converter: Converter;
  conversion: ConvertOptions;
  mode: 'auto' | LoaderKind;
  signal: AbortSignal;
}

export interface SinglePage {
  /** The address after redirects. */
  url: string;
  loader: LoaderKind;
  page: ConvertedPage;
}

/** A page with a password field and more words than this may be about signing in. */
const FORM_WORDS = 30;

/** Reads one page, without retries. Whatever is not content is thrown as a typed error. */
export async function readOne(url: string, options: ReadOneOptions): Promise<SinglePage> {
  const { loaders, timeoutMs, signal, mayFollow } = options;
  const load: Load = (address, request, kind = 'fetch') => {
    const headers = mayCarryHeaders(url, address) ? options.headers : undefined;
    return loaders[kind]!.load(
      { url: address, expect: 'page', maxBytes: LIMITS.pageBytes, timeoutMs, ...request, headers },
      signal,
    );
  };
  const reader = new PageReader({ ...options, load, samples: 0, followsFrames: false, learned: {} });
  const reply = await followForwards(reader, url, { mayFollow });
  const { loaded, page, loader, renderError } = reply;
  if (loaded.status >= 400) throw httpError(loaded);
  const sign = wallSign(reply);
  if (sign && (wasRedirected(reply) || !page || page.signals.words < FORM_WORDS)) {
    throw new FetchError('login', `${url} needs a sign-in: the site answered with ${sign}.`);
  }
  if (!page)
    throw wasRedirected(reply)
      ? new FetchError('refused', `${url} redirects to an address that may not be followed.`)
      : httpError(loaded);
  if (!hasContent(reply))
    throw renderError ? new FetchError('browser', whyEmpty(reply)) : new ExtractionError('empty', whyEmpty(reply));
  return { url: loaded.url, loader, page: { ...page, markdown: withoutSessions(page.markdown) } };
}
