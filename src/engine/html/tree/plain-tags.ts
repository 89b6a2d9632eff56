import { html, Token } from 'parse5';
import { intern } from '../../base/memoize.ts';

const TAG_START = /<\/?[a-z][a-z\d-]*(?=[ \n>])/y;
const ATTRIBUTE = /[ \n]+[a-z][a-z\d_:-]*="[^"&\r\0]*"/y;
/** Finding these where they stand is faster than looking up a slice. */
const COMMON_NAMES = ['class', 'href', 'title', 'id'];
/** Past this, looking for a repeated name would take quadratic time. */
const MOST_ATTRIBUTES = 16;
/** Longer tags seldom occur twice. */
const LONGEST_CACHED = 60;
const SLOTS = 1024;

export interface PlainTag {
  token: Token.TagToken;
  written: string;
}

function nameAt(source: string, start: number): string {
  for (const name of COMMON_NAMES)
    if (source[start + name.length] === '=' && source.startsWith(name, start)) return name;
  return intern(source.slice(start, source.indexOf('=', start)));
}

function readTag(source: string, start: number): PlainTag | undefined {
  TAG_START.lastIndex = start;
  if (!TAG_START.test(source)) return undefined;
  let end = TAG_START.lastIndex;
  const isEndTag = source[start + 1] === '/';
  const tagName = intern(source.slice(start + (isEndTag ? 2 : 1), end));
  const attrs: Token.Attribute[] = [];
  while (source[end] !== '>') {
    ATTRIBUTE.lastIndex = end;
    if (!ATTRIBUTE.test(source) || attrs.length === MOST_ATTRIBUTES) return undefined;
    while (source.charCodeAt(end) <= 0x20) end++;
    const name = nameAt(source, end);
    const value = source.slice(end + name.length + 2, ATTRIBUTE.lastIndex - 1);
    for (const earlier of attrs) if (earlier.name === name) return undefined;
    attrs.push({ name, value: name === 'class' ? intern(value) : value });
    end = ATTRIBUTE.lastIndex;
  }
  const type = isEndTag ? Token.TokenType.END_TAG : Token.TokenType.START_TAG;
  const tagID = html.getTagID(tagName);
  const token: Token.TagToken = {
    type,
    tagName,
    tagID,
    selfClosing: false,
    ackSelfClosing: false,
    attrs,
    location: null,
  };
  return { token, written: source.slice(start, end + 1) };
}

/** Reads the tags of one page that are written plainly: in lower case, with double quotes and no character reference. */
export class PlainTags {
  /** The last tag met with each hash. */
  readonly #recent = new Array<PlainTag | undefined>(SLOTS).fill(undefined);

  /** A tag that was met before may be the same object, so it must not be changed. */
  at(source: string, start: number): PlainTag | undefined {
    const limit = Math.min(source.length, start + LONGEST_CACHED);
    let hash = 0;
    let end = start + 1;
    for (let code; end < limit && (code = source.charCodeAt(end)) !== 0x3e; end++) hash = (hash * 31 + code) & 0xffffff;
    if (end >= limit) return readTag(source, start);
    const recent = this.#recent[hash % SLOTS];
    if (recent?.written === source.slice(start, end + 1)) return recent;
    return (this.#recent[hash % SLOTS] = readTag(source, start));
  }
}
