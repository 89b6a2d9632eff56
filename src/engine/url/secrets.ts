// Sessions and keys in addresses.
import { looksRandom } from '../base/looks-random.ts';
import { nameOfParameter, withoutParameters } from './identity.ts';
import { decodeLeniently } from './web-url.ts';

/** These also choose a page on some sites, so they are part of an address until a request shows otherwise. */
const MAYBE_SESSION =
  /^_?sess(ion)?[-_]?id=|^(s|sid|sess|session|session[-_]?(key|token))=(?=[\w%-]*\d)(?=[\w%-]*[a-z])([a-f\d]{8,}|[a-z\d]{10,}|[a-f\d-]{32,})$/i;
/** A feed's key, or a token against forged requests. A long random value may also be the id of a page. */
const PERSONAL_KEY = /^[\w.-]*(key|tok(en)?|nonce|secret|auth|[cx]srf)=(?=[^&]*\d)[\w%+/=.~-]{16,}$/i;
export const FORGERY_TOKEN =
  /^(_?(csrf|xsrf)[-_]?(middleware)?(token)?|_token|_?(wp)?nonce|atl_token|authenticity_token|form_key|sesskey|sectok|__requestverificationtoken)$/i;

export const mayBeSession = (pair: string): boolean => MAYBE_SESSION.test(pair);
/** A key's value looks random. One made of words, as in `key=max_retries_for_http2`, is no secret. */
export const mayBeKey = (pair: string): boolean =>
  (PERSONAL_KEY.test(pair) && /=.*([a-z\d]{12}|[\da-f]{8}-[\da-f]{4}-)|=.*\d[a-z]+\d/i.test(pair)) ||
  (/=./.test(pair) && FORGERY_TOKEN.test(nameOfParameter(pair))) ||
  // A key may also be escaped inside another parameter, as in `next=%2Fa%3Ftoken%3D…`.
  (/%3D|;/i.test(pair) &&
    decodeLeniently(pair)
      .split(/[?&;]/)
      .slice(1)
      .some((inner) => !/%3D/i.test(inner) && mayBeKey(inner)));
/** Under these names a random value chooses a page, or a version of one. */
const SELECTOR =
  /^([\w.-]*([_.-]id|[a-z]I[dD]|[ug]uid)|id|p|v|page(id)?|doc\w*|article|topic|title|name|path|file|rev\w*|ref|sha|commit|version|cursor|after|before)=/;
/** In a query, unlike in a text, a short random value is seldom anything else. */
const LEAST_TOKEN_LENGTH = 8;
/** A key by its name, or a random value under any name that is not known to choose a page. */
export const isToken = (pair: string): boolean =>
  mayBeKey(pair) ||
  (!SELECTOR.test(pair) &&
    /=[\w%+/=.~-]+$/.test(pair) &&
    looksRandom(decodeLeniently(pair.replace(/^.*?=/, '')), LEAST_TOKEN_LENGTH));
export const mayBeSecret = (pair: string): boolean => mayBeSession(pair) || mayBeKey(pair);

export const mayHoldSecret = (text: string): boolean =>
  /[?&;](\w*sess\w*|\w*sid|s|cf\w+|zenid|session[-_]\w+|[\w.-]*(key|tok|token|nonce|secret|auth|srf))=|(key|token)%3D|\/\\?\([A-Z]\\?\(/i.test(
    text,
  );

/** The address without whatever looks like a session or a key, where no request will test that. */
export const withoutSecrets = (address: string, isSecret = mayBeSecret): string =>
  mayHoldSecret(address) ? withoutParameters(address, isSecret) : address;
