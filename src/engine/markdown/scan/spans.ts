/** A piece of inline Markdown that is not plain text. Offsets count from the start of the scanned text. */
type Span =
  | { kind: 'code' | 'math' | 'autolink' | 'tag'; start: number; end: number }
  | { kind: 'link' | 'image'; start: number; end: number; textEnd: number; urlStart: number; urlEnd: number };

const AUTOLINK = /<[a-z][a-z\d+.-]{1,31}:[^\s<>]*>/iy;
const TAG =
  /<(?:\/[a-z][a-z\d-]*\s*|[a-z][a-z\d-]*(?:\s+[\w:.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>`]+))?)*\s*\/?)>/iy;
const MATH = /\$\$[^$`]+\$\$|\$(?![\s$])(?:[^$`\\\n]|\\.){1,2000}(?<!\s)\$(?!\d)/y;
const BRACKETED_URL = /<(?:[^<>\\\n]|\\.)*>/y;
const GAP = /[ \t]*(?:\r?\n[ \t>]*)?/y;
const TITLE_AND_CLOSE = /(?:\s+(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\)))?\s*\)/sy;
const DEEPEST_PARENTHESES = 32;

/** Where a sticky pattern's match at `at` ends; 0 when there is none. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** Where the link address that begins at `start` ends; 0 when it is malformed. */
export function destinationEnd(text: string, start: number): number {
  if (text[start] === '<') return matchEnd(BRACKETED_URL, text, start);
  let depth = 0;
  let at = start;
  for (; text.charCodeAt(at) > 32; at++) {
    const char = text[at];
    if (char === '\\' && text.charCodeAt(at + 1) > 32) at++;
    else if (char === '(' && ++depth > DEEPEST_PARENTHESES) return 0;
    else if (char === ')' && --depth < 0) return at;
  }
  return depth ? 0 : at;
}

/** Finds each code span's end. Remembering where each length of run last occurs keeps unclosed runs from rescanning. */
function codeSpanCloser(text: string): (from: number, length: number) => number {
  const lastRun = new Map<number, number>();
  let scannedAll = false;
  return (from, length) => {
    if (scannedAll && (lastRun.get(length) ?? -1) < from) return 0;
    for (let start = text.indexOf('`', from); start >= 0;) {
      let end = start;
      while (text[end] === '`') end++;
      if (!scannedAll) lastRun.set(end - start, start);
      if (end - start === length) return end;
      start = text.indexOf('`', end);
    }
    scannedAll = true;
    return 0;
  };
}

/** The spans of one block's text, in the order in which they end. */
export function inlineSpans(text: string): Span[] {
  const spans: Span[] = [];
  const openers: { at: number; image: boolean }[] = [];
  const special = /[\\`$<[\]]|!\[/g;
  let closeCode;
  let lastLink = -1;
  let commentsClose = true;

  for (let match; (match = special.exec(text));) {
    const start = match.index;
    let end = 0;
    switch (match[0]) {
      case '\\':
        end = start + 2;
        break;
      case '`': {
        for (end = start; text[end] === '`';) end++;
        const close = (closeCode ??= codeSpanCloser(text))(end, end - start);
        if (close) spans.push({ kind: 'code', start, end: (end = close) });
        break;
      }
      case '$':
        end = matchEnd(MATH, text, start);
        // Two prices or shell variables around a link are not a formula.
        if (/\]\([^\s)]*[/#.]/.test(text.slice(start, end))) end = 0;
        if (end) spans.push({ kind: 'math', start, end });
        break;
      case '<':
        if ((end = matchEnd(AUTOLINK, text, start))) spans.push({ kind: 'autolink', start, end });
        else if ((end = matchEnd(TAG, text, start))) spans.push({ kind: 'tag', start, end });
        else if (commentsClose && text.startsWith('<!--', start)) {
          const close = text.indexOf('-->', start + 2);
          commentsClose = close >= 0;
          if (commentsClose) spans.push({ kind: 'tag', start, end: (end = close + 3) });
        }
        break;
      case ']': {
        const opener = openers.pop();
        if (!opener || text[start + 1] !== '(' || (!opener.image && opener.at < lastLink)) break;
        const urlStart = matchEnd(GAP, text, start + 2);
        const urlEnd = destinationEnd(text, urlStart);
        if (!urlEnd || !(end = matchEnd(TITLE_AND_CLOSE, text, urlEnd))) break;
        spans.push({ kind: opener.image ? 'image' : 'link', start: opener.at, end, textEnd: start, urlStart, urlEnd });
        if (!opener.image) lastLink = opener.at;
        break;
      }
      default:
        openers.push({ at: start, image: match[0] === '![' });
    }
    if (end) special.lastIndex = end;
  }
  return spans;
}
