// A link for sharing has its key in the address. The crawl works with a numbered placeholder in its place, and the key
// is put back only into requests, so that no record, message or file name can hold it.
import { looksRandom, PLACEHOLDER, UUID } from '../base/looks-random.ts';
import { nameOfParameter } from './identity.ts';
import { isToken, mayBeSession } from './secrets.ts';

const PAIRS = /(?<=[?&#;])[\w.-]+=[^&#;]+/g;
/** Under these names a value is a secret however it looks. */
const NAMED_SECRET = /^[\w.-]*(token|secret|passw(or)?d|signature)=.{6}/i;
const COMMIT = /^([\da-f]{40}|[\da-f]{64})$/;
const FOLDER_OF_SHARES = /^(s|t|share[ds]?|guest|invite|preview|token|key|secret)$/i;
/** A slug with an id at its end, as in `Getting-started-8a3f…`, names a page. */
const SLUG = /^[A-Za-z][a-z]{2,}-/;
const NUMBERED = new RegExp(`${PLACEHOLDER}(\\d+)`, 'g');

function keysInAddress(address: string): string[] {
  const pairs = (address.match(PAIRS) ?? []).filter((pair) => !mayBeSession(pair));
  const values = pairs.flatMap((pair) =>
    isToken(pair) || NAMED_SECRET.test(pair) ? pair.slice(nameOfParameter(pair).length + 1) : [],
  );
  const segments = new URL(address).pathname.split('/');
  const isKey = (name: string, at: number) =>
    /^[\w-]+$/.test(name) &&
    looksRandom(name) &&
    (FOLDER_OF_SHARES.test(segments[at - 1]!) || !(COMMIT.test(name) || UUID.test(name) || SLUG.test(name)));
  return [...values, ...segments.filter(isKey)].filter((key) => !key.startsWith(PLACEHOLDER));
}

/** The web addresses among a source's settings. */
export function addressesIn(source: unknown): string[] {
  if (typeof source !== 'string') return Object.values(source ?? {}).flatMap(addressesIn);
  return /^https?:\/\//i.test(source) && URL.canParse(source) ? [source] : [];
}

export const startKeysIn = (source: unknown): string[] => [...new Set(addressesIn(source).flatMap(keysInAddress))];

export const placeholderAt = (index: number): string => `${PLACEHOLDER}${index + 1}`;

const mapText = <Data>(data: Data, change: (text: string) => string): Data =>
  JSON.parse(JSON.stringify(data), (_name, value: unknown) => (typeof value === 'string' ? change(value) : value));

/** Any plain data, with a placeholder for each of the keys. */
export function withoutStartKeys<Data>(data: Data, keys: string[]): Data {
  const hide = (text: string) => keys.reduce((rest, key, at) => rest.replaceAll(key, placeholderAt(at)), text);
  return keys.length ? mapText(data, hide) : data;
}

export function withStartKeys<Data>(data: Data, keys: string[]): Data {
  const restore = (text: string) => text.replace(NUMBERED, (placeholder, at: number) => keys[at - 1] ?? placeholder);
  return keys.length ? mapText(data, restore) : data;
}

/** A source's settings, or its address, as they may be shown and stored. */
export const shareable = <Source>(source: Source): Source => withoutStartKeys(source, startKeysIn(source));

export const lacksStartKeys = (source: unknown): boolean => JSON.stringify(source).search(NUMBERED) >= 0;
