import { ExtractionError, FetchError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { withPartsJoined } from '../formats/parts.ts';
import { isBrowserCheck } from '../load/browser-check.ts';
import { mayCarryHeaders } from '../load/http-loader.ts';
import type { Loaders, LoadRequest } from '../load/loader.ts';
import type { Load } from '../load/retry.ts';
import { withKeysHidden } from '../load/with-start-keys.ts';
import type { ConvertedPage, Converter, ConvertOptions } from '../model/converted-page.ts';
import type { LoaderKind } from '../model/fields.ts';
import { StrangerRequests } from '../privacy/ask.ts';
import { secretsInHeaders, splitHeaders } from '../privacy/headers.ts';
import { maskedPage } from '../privacy/secrets.ts';
import { shareable, startKeysIn, withoutStartKeys } from '../url/start-keys.ts';
import { followForwards } from './follow-forwards.ts';
import { withoutLinkSecrets } from './link-secrets.ts';
import { classifyWall } from './login-wall.ts';
import { PageReader } from './page-reader.ts';
import { hasContent, httpError, wasRedirected, whyEmpty } from './reply.ts';
import { whyPartIsMissing } from './request-shapes.ts';

export interface ReadOneOptions extends Pick<LoadRequest, 'timeoutMs' | 'headers' | 'mayFollow'> {
  loaders: Loaders;
  converter: Converter;
  conversion: ConvertOptions;
  mode: 'auto' | LoaderKind;
  signal: AbortSignal;
  /** The loaders add whatever login a browser has. */
  usesBrowserLogin?: boolean;
  keepSecrets?: boolean;
}

export interface SinglePage {
  /** The address after redirects. */
  url: string;
  loader: LoaderKind;
  page: ConvertedPage;
}

/** Reads one page, without retries. Whatever is not content is thrown as a typed error. */
export async function readOne(given: string, options: ReadOneOptions): Promise<SinglePage> {
  const { timeoutMs, signal, mayFollow, headers, keepSecrets } = options;
  const keys = keepSecrets ? [] : startKeysIn(given);
  const url = withoutStartKeys(given, keys);
  const isOwn = (address: string) => mayCarryHeaders(url, address);
  const loaders = withKeysHidden(options.loaders, keys, isOwn);
  const loadBy =
    (some: Loaders, sent?: Record<string, string>): Load =>
    (address, request, kind = 'fetch') => {
      const limits = { expect: 'page', maxBytes: LIMITS.pageBytes, timeoutMs } as const;
      return some[kind]!.load(
        { url: address, ...limits, ...request, headers: isOwn(address) ? sent : undefined },
        signal,
      );
    };
  const { login, preferences } = splitHeaders(headers);
  const hasLogin = options.usesBrowserLogin || keys.length > 0 || Object.keys(login).length > 0;
  const stranger = hasLogin && !keepSecrets && loaders.stranger;
  const reader = new PageReader({
    ...options,
    load: loadBy(loaders, headers),
    conversion: { ...options.conversion, isWhole: true, findsSecrets: !!stranger },
    samples: 0,
    followsLinks: false,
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
  if (reply.lostRequest) throw new FetchError('http', whyPartIsMissing(reply.lostRequest));
  if (!hasContent(reply))
    throw renderError ? new FetchError('browser', whyEmpty(reply)) : new ExtractionError('empty', whyEmpty(reply));
  const whole = withoutLinkSecrets(withPartsJoined(page), loaded.url);
  if (!stranger) return { url: loaded.url, loader, page: whole };
  const requests = new StrangerRequests(loadBy({ fetch: stranger }, preferences));
  const compare = (values: string[]) => requests.compare(url, { loaded, page }, values);
  const masked = await maskedPage(whole, loaded.url, secretsInHeaders(headers), compare);
  return { url: shareable(loaded.url), loader, page: masked };
}
