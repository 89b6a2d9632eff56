// Finds what may be a key. What a stranger is shown decides about each. Only where a stranger is shown nothing do its
// shape and the words before it count.
import { LEAST_KEY_LENGTH, looksRandom, UUID } from '../base/looks-random.ts';
import { tryOr } from '../base/try-or.ts';
import { findLinks } from '../markdown/scan/links.ts';
import { withoutEscapes } from '../markdown/scan/plain-text.ts';
import { isToken, mayBeKey } from '../url/secrets.ts';
import { parseWebUrl } from '../url/web-url.ts';
import { LABEL_REACH, labelOf } from './labels.ts';

export interface Suspect {
  value: string;
  /** The line that it stands in. Empty for one that is only in a link outside the content. */
  line: string;
  /** It would be taken for a secret with no other evidence, unlike a checksum or an id. */
  seemsSecret: boolean;
}

const WEB_TOKEN = String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`;
const IN_QUERY = String.raw`(?<=[?&][\w.-]{1,40}=)[\w%+/=-]{8,}`;
const BASE64 = String.raw`(?<![\w/.:-])[\w-]+[+/](?:[a-zA-Z\d+/]{16,}={0,2}|[a-zA-Z\d+/]*={1,2})(?![\w.-])`;
const TOKENS = new RegExp([WEB_TOKEN, IN_QUERY, BASE64, String.raw`[\w-]{8,}`].join('|'), 'g');
/** A generated password has letters of both cases, digits and signs. `${DB_PASS2}` and addresses are none. */
const PASSWORDS =
  /(?<=["'`]|[:=] ?)(?=[^\s"'`]*[a-z])(?=[^\s"'`]*[A-Z])(?=[^\s"'`]*\d)(?=[^\s"'`]+[!@#$%^&*])[\w!@#%^&*][\w!@#$%^&*+?~.,-]{7,63}(?=["'`\s]|$)/g;
const LEAST_LABELLED_LENGTH = 10;
/** The lengths of commits, digests, database ids and addresses in memory. Keys of these shapes are known by a label. */
const USUAL_HEX = /(^|[_-])(0x)?([\da-f]{1,24}|[\da-f]{40}|[\da-f]{56}|[\da-f]{64}|[\da-f]{96}|[\da-f]{128})$/i;
/** Shorter ones are mostly the ids of sample objects, as in `cus_NffrFeUfNV2Hib`. */
const LONG_RUN = /[a-zA-Z\d]{20}|^(?=.*[a-z])(?=.*[A-Z]).{32}/;
const LINE_OF_BASE64 = /^[\s>]*[a-zA-Z\d+/]{60,}=*$/;
/** Whoever has such an address can use it. */
const HOOK = /hooks?[./]|\bping[./]/i;
const LONGEST_ADDRESS = 2000;

const isEncodedProse = (value: string): boolean =>
  /^[ -~\x80-\xff]*[a-z]{2} [a-z]{2}[ -~\x80-\xff]*$/i.test(tryOr(() => atob(value), ''));

function hasShapeOfKey(value: string, line: string, at: number, above: string): boolean {
  const isPartOfName = /^(\.\w{1,5}\b| [ *]\S+\.\w)/.test(line.slice(at + value.length));
  const isCertificate = LINE_OF_BASE64.test(line) || LINE_OF_BASE64.test(above);
  const isUsual = USUAL_HEX.test(value) || UUID.test(value);
  return LONG_RUN.test(value) && !isUsual && !isPartOfName && !isCertificate && !isEncodedProse(value);
}

export interface Linking {
  /** Links that are not in the Markdown, and would be recorded all the same. */
  others: string[];
  /** Whether a link leads to a page or a file of the manual. It then needs whatever it holds. */
  isOwn(url: string): boolean;
  /** Another site's address is made of that site's ids, as an image's is. */
  isForeign(url: string): boolean;
}

/** Each place of each value that looks random. */
export function suspectsIn(markdown: string, { others, isOwn, isForeign }: Linking): Suspect[] {
  const suspects: Suspect[] = [];
  let links: ReturnType<typeof findLinks> | undefined;

  function seemsSecret(value: string, line: string, at: number, above: string): boolean {
    const address = /\S*$/.exec(line.slice(Math.max(0, at - LONGEST_ADDRESS), at))![0];
    const pair = (/[?&]([\w.-]+=)$/.exec(address.slice(-LABEL_REACH))?.[1] ?? '') + value;
    const holders = (links ??= findLinks(markdown)).filter(({ url }) => url.includes(value) && parseWebUrl(url));
    if (holders.some(({ url, kind }) => kind === 'link' && isOwn(url))) return false;
    if (address.includes('://') && (mayBeKey(pair) || HOOK.test(address))) return true;
    if (holders.some(({ url, kind }) => kind === 'image' || isForeign(url))) return false;
    const label = address.includes('](') ? undefined : labelOf(line, at, above);
    return label ? label === 'secret' : (pair !== value && isToken(pair)) || hasShapeOfKey(value, line, at, above);
  }

  let above = '';
  for (const line of withoutEscapes(markdown).split('\n')) {
    const isLabelled = (at: number) => labelOf(line, at, above) === 'secret';
    for (const { 0: value, index } of line.matchAll(TOKENS)) {
      if (value.length < LEAST_KEY_LENGTH ? !/\d/.test(value) : !/\d|[A-Z].*[A-Z]/.test(value)) continue;
      if (looksRandom(value) || (looksRandom(value, LEAST_LABELLED_LENGTH) && isLabelled(index)))
        suspects.push({ value, line, seemsSecret: seemsSecret(value, line, index, above) });
    }
    for (const { 0: value, index } of line.length < LONGEST_ADDRESS ? line.matchAll(PASSWORDS) : [])
      if (isLabelled(index)) suspects.push({ value, line, seemsSecret: true });
    const isRow = line.startsWith('|') && above.startsWith('|');
    if (!isRow && /[\p{L}\d]/u.test(line) && !/^[\s>]*(```|~~~)/.test(line)) above = line;
  }
  for (const url of others)
    for (const value of url.match(TOKENS)?.filter((token) => looksRandom(token)) ?? [])
      suspects.push({ value, line: '', seemsSecret: !isOwn(url) && !UUID.test(value) && !USUAL_HEX.test(value) });
  return suspects;
}
