// Finds what may be a key. What a stranger is shown decides about each. Only where a stranger is shown nothing do its
// shape and the words before it count.
import { LEAST_KEY_LENGTH, looksRandom, UUID } from '../base/looks-random.ts';
import { findLinks } from '../markdown/scan/links.ts';
import { withoutEscapes } from '../markdown/scan/plain-text.ts';
import { isToken } from '../url/secrets.ts';

export interface Suspect {
  value: string;
  /** The line that it stands in. Empty for one that is only in a link outside the content. */
  line: string;
  /** It would be taken for a secret with no other evidence, unlike a checksum or an id. */
  seemsSecret: boolean;
}

/** A web token; a value in a query; base64; or a plain word. */
const TOKENS =
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=[?&][\w.-]{1,40}=)[\w%+/=-]{8,}|(?<![\w/.:-])[a-zA-Z\d]+[+/][a-zA-Z\d+/]{16,}={0,2}(?![\w.-])|[\w-]{8,}/g;
const LEAST_LABELLED_LENGTH = 10;
/** How far before a value, in characters, a word still says what it is. */
const LABEL_REACH = 60;
const OF_SECRET =
  'key|token|secret|passw|bearer|credential|authori[sz]ation|schlüssel|kennwort|clé|jeton|clave|chave|chiave|klucz|sleutel|ключ|токен|пароль|キー|トークン|密钥|令牌|토큰';
const OF_PUBLIC = String.raw`public[ _-]?key|ssh-\w+|sha-?\d|md5|checksum|digest|hash|commit|etag|fingerprint|[ug]uid|(?<![a-z])ids?\b|_id\b`;
const LABELS = new RegExp(`(${OF_PUBLIC})|${OF_SECRET}`, 'giu');
/** The lengths of commits, digests, database ids and addresses in memory. Keys of these shapes are known by a label. */
const USUAL_HEX = /(^|[_-])(0x)?([\da-f]{1,24}|[\da-f]{40}|[\da-f]{56}|[\da-f]{64}|[\da-f]{96}|[\da-f]{128})$/i;
/** Shorter ones are mostly the ids of sample objects, as in `cus_NffrFeUfNV2Hib`. */
const LONG_RUN = /[a-zA-Z\d]{20}|^(?=.*[a-z])(?=.*[A-Z]).{32}/;
const LINE_OF_BASE64 = /^[\s>]*[a-zA-Z\d+/]{60,}=*$/;

/** What the last telling word calls the value that follows it. */
function labelIn(before: string): 'secret' | 'public' | undefined {
  const last = [...before.replace(/(?<=[a-z])I[dD]\b/g, ' id').matchAll(LABELS)].at(-1);
  return last && (last[1] ? 'public' : 'secret');
}

/** `above` is the line before, or the head of the value's table. */
function wordsBefore(line: string, at: number, above: string): string {
  const own = line.slice(Math.max(0, at - LABEL_REACH), at);
  if (line.startsWith('|')) return `${above.split('|')[line.slice(0, at).split('|').length - 1] ?? ''} ${own}`;
  return /\p{L}/u.test(own) ? own : above.slice(-LABEL_REACH);
}

function hasShapeOfKey(value: string, line: string, at: number, above: string): boolean {
  const isPartOfName = /^(\.\w{1,5}\b| [ *]\S+\.\w)/.test(line.slice(at + value.length));
  const isCertificate = LINE_OF_BASE64.test(line) || LINE_OF_BASE64.test(above);
  return LONG_RUN.test(value) && !USUAL_HEX.test(value) && !UUID.test(value) && !isPartOfName && !isCertificate;
}

const pairBefore = (text: string, value: string): string =>
  (/[?&]([\w.-]+=)$/.exec(text.slice(0, text.indexOf(value)).slice(-LABEL_REACH))?.[1] ?? '') + value;

export interface Linking {
  /** Links that are not in the Markdown, and would be recorded all the same. */
  others: string[];
  /** Whether a link leads to a page or a file of the manual, or to another site. The ids in it are then needed. */
  isNeeded(url: string): boolean;
}

/** Each place of each value that looks random. */
export function suspectsIn(markdown: string, { others, isNeeded }: Linking): Suspect[] {
  const suspects: Suspect[] = [];
  let links: ReturnType<typeof findLinks> | undefined;
  const isInNeededLink = (value: string) =>
    (links ??= findLinks(markdown)).some(({ url, kind }) => url.includes(value) && (kind === 'image' || isNeeded(url)));
  let above = '';
  for (const line of withoutEscapes(markdown).split('\n')) {
    for (const { 0: value, index } of line.matchAll(TOKENS)) {
      if (value.length < LEAST_KEY_LENGTH ? !/\d/.test(value) : !/\d|[A-Z].*[A-Z]/.test(value)) continue;
      const isRandom = looksRandom(value);
      if (!isRandom && !looksRandom(value, LEAST_LABELLED_LENGTH)) continue;
      const isLinked = /\]\([^\s)]*$/.test(line.slice(Math.max(0, index - 2000), index));
      const label = isLinked ? undefined : labelIn(wordsBefore(line, index, above));
      if (!isRandom && label !== 'secret') continue;
      const seemsSecret = isInNeededLink(value)
        ? false
        : (isLinked && isToken(pairBefore(line, value))) ||
          (label ? label === 'secret' : hasShapeOfKey(value, line, index, above));
      suspects.push({ value, line, seemsSecret });
    }
    const isRow = line.startsWith('|') && above.startsWith('|');
    if (!isRow && /[\p{L}\d]/u.test(line) && !/^[\s>]*(```|~~~)/.test(line)) above = line;
  }
  for (const url of others)
    for (const value of url.match(TOKENS)?.filter((token) => looksRandom(token)) ?? [])
      suspects.push({ value, line: '', seemsSecret: !isNeeded(url) && !UUID.test(value) && !USUAL_HEX.test(value) });
  return suspects;
}
