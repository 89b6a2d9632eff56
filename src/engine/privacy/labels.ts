// On a page that a stranger cannot read, only the words before a value can tell a key from a commit of the same shape.

/** How far before a value, in characters, a word may still say what it is. */
export const LABEL_REACH = 60;
/** So many words may stand between the two, as in "your key here is". A colon or an equals sign binds more. */
const MOST_WORDS_BETWEEN = 2;

const OF_SECRET = String.raw`keys?(?![a-z])|\bapi\b|\s-u\b|token|secret|passw|bearer|credential|authori[sz]ation|schlüssel|kennwort|clé|jeton|clave|chave|chiave|klucz|sleutel|ключ|токен|пароль|キー|トークン|密钥|令牌|토큰`;
const OF_PUBLIC = String.raw`public[ _-]?key|ssh-\w+|sha-?\d|md5|checksum|digest|hash|integrity|commit|etag|fingerprint|serial|\barn:|[ug]uid`;
const OF_ID = String.raw`(?<![a-z])ids?\b`;
const LABELS = new RegExp(`(?:(${OF_PUBLIC})|(${OF_ID})|${OF_SECRET})\\p{L}*`, 'giu');

/** What the last telling word calls the value that follows `before`. */
function labelIn(before: string): 'secret' | 'public' | undefined {
  const text = before.replace(/(?<=[a-z])I[dD]\b/g, ' id');
  const last = [...text.matchAll(LABELS)].findLast(({ 0: word, 1: isPublic, 2: isId, index }) => {
    const between = text.slice(index + word.length);
    const words = between.match(/[\p{L}\d]+/gu)?.length ?? 0;
    if (isId) return !words;
    return isPublic || words <= MOST_WORDS_BETWEEN || /^[^:=.]*[:=][^\p{L}\d]*$/u.test(between);
  });
  return last && (last[1] || last[2] ? 'public' : 'secret');
}

/** The label of the value that begins `at` in `line`. `above` is the line before, or the head of the value's table. */
export function labelOf(line: string, at: number, above: string): ReturnType<typeof labelIn> {
  const own = line.slice(Math.max(0, at - LABEL_REACH), at);
  if (line.startsWith('|'))
    return labelIn(own) ?? labelIn(above.split('|')[line.slice(0, at).split('|').length - 1] ?? '');
  return labelIn(/\p{L}/u.test(own) ? own : above.slice(-LABEL_REACH));
}
