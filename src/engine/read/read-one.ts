import { ExtractionError, FetchError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { withPartsJoined } from '../formats/parts.ts';
import { isBrowserCheck } from '../load/browser-check.ts';
import { mayCarryHeaders } from '../load/http-loader.ts';
import type { Loaders, LoadRequest } from '../load/loader.ts';
import type { Load } from '../load/retry.ts';
import type { ConvertedPage, Converter, ConvertOptions } from '../model/converted-page.ts';
import type { LoaderKind } from '../model/fields.ts';
import { followForwards } from './follow-forwards.ts';
import { withoutLinkSecrets } from './link-secrets.ts';
import { classifyWall } from './login-wall.ts';
import { PageReader } from './page-reader.ts';
import { hasContent, httpError, wasRedirected, whyEmpty } from './reply.ts';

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
  const reader = new PageReader({
    ...options,
    load,
    conversion: { ...options.conversion, isWhole: true },
    samples: 0,
    followsFrames: false,
    learned: {},
  });
  const reply = await followForwards(reader, url, { mayFollow });
  const { loaded, page, loader, renderError } = reply;
  if (loaded.status >= 400 && !isBrowserCheck(loaded)) throw httpError(loaded);
  const { sign } = classifyWall(reply, { role: 'single' });
  if (sign)
    throw new FetchError('login', `${url} needs a sign-in: the site answered with ${sign}.`, {
      status: page ? undefined : loaded.status,
    });
  if (!page)
    throw wasRedirected(reply)
      ? new FetchError('refused', `${url} redirects to an address that may not be followed.`)
      : httpError(loaded);
  if (!hasContent(reply))
    throw renderError ? new FetchError('browser', whyEmpty(reply)) : new ExtractionError('empty', whyEmpty(reply));
  const whole = withPartsJoined(page);
  return { url: loaded.url, loader, page: withoutLinkSecrets(whole, loaded.url) };
}
