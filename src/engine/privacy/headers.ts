import { looksRandom } from '../base/looks-random.ts';
import { tryOr } from '../base/try-or.ts';
import { decodeLeniently } from '../url/web-url.ts';

type Headers = Record<string, string>;

/** These choose a form of the page, and say nothing of who asks. */
const PREFERENCE = /^(accept(-\w+)?|user-agent|referer|cache-control|pragma|dnt|from)$/;
const LEAST_LENGTH = 6;
const OF_LOGIN = /sess|sid|token|auth|key|login|pass|secret/i;
/** A cookie such as `lang=javascript`, or a header such as `X-Version: 2024-01-01`, is a word of many pages. */
const ORDINARY = /^([A-Za-z][a-z]{0,11}|[a-z]{2}[-_][A-Z]{2}|v?\d{1,4}([.-]\d{1,2})+)$/;

export function splitHeaders(headers: Headers = {}): { login: Headers; preferences: Headers } {
  const those = (arePreferences: boolean) =>
    Object.fromEntries(Object.entries(headers).filter(([name]) => PREFERENCE.test(name) === arePreferences));
  return { login: those(false), preferences: those(true) };
}

function partsOf(name: string, value: string): string[] {
  // A pasted header also has the user's theme, region and time zone.
  const isSecret = ([name, part]: string[]) => OF_LOGIN.test(name!) || looksRandom(part!, LEAST_LENGTH);
  const cookies = value.split(';').map((pair) => /^([^=]*)=?"?(.*?)"?\s*$/s.exec(pair)!.slice(1));
  if (name === 'cookie') return cookies.filter(isSecret).map(([, part]) => part!);
  const [, scheme = '', secret = ''] = /^(?:([A-Za-z-]+) +)?(.*)$/s.exec(value.trim())!;
  const pair = /^basic$/i.test(scheme) ? tryOr(() => atob(secret), '') : '';
  // Some services take their key as the user's name, with no password.
  return [secret, pair.slice(pair.indexOf(':') + 1) || pair.slice(0, -1)];
}

/** The secrets in the user's headers, in the spellings that a page might show. */
export function secretsInHeaders(headers: Headers | undefined): string[] {
  const parts = Object.entries(splitHeaders(headers).login).flatMap(([name, value]) => partsOf(name, value));
  const secrets = parts.filter((part) => part.length >= LEAST_LENGTH && !ORDINARY.test(part));
  return [...new Set(secrets.flatMap((secret) => [secret, decodeLeniently(secret), encodeURIComponent(secret)]))];
}
