import { matchEnd } from '../scan/spans.ts';

const SIGNS = /\\|`+|\*+|_+|~+|\$|[[\]<&]/g;
const ANY_SIGN = /[\\`*_~$[\]<&]/;
const WORD = /[\p{L}\p{N}]/u;
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/;
const STARTS_MARKUP = /<(?:[a-z/!?]|[\w.#$%&'*+=^`{|}~-]{1,64}@|$)/iy;
const ENTITY = /&#?[a-z\d]{1,32};/iy;

const escapeAll = (signs: string) => signs.replace(/./g, '\\$&');

/** Tells which signs occur in a paragraph often enough to form markup. Each answer is worked out once. */
export function pairTest(paragraph: () => string): (sign: string) => boolean {
  const known = new Map<string, boolean>();
  let text: string | undefined;
  const test = (sign: string, all: string) => {
    if (sign === '_') return /(?<![\p{L}\p{N}_])_+[^\s_]/u.test(all) && /[^\s_]_+(?![\p{L}\p{N}_])/u.test(all);
    if (sign === '$') return /[^\s]\$(?!\d)/.test(all.slice(all.indexOf('$')));
    let end = all.indexOf(sign);
    while (all[end] === sign) end++;
    return all.includes(sign, end);
  };
  return (sign) => {
    if (!known.has(sign)) known.set(sign, test(sign, (text ??= paragraph())));
    return known.get(sign)!;
  };
}

function bracketsBalance(text: string): boolean {
  let depth = 0;
  for (const char of text) if ((char === '[' && ++depth > 8) || (char === ']' && --depth < 0)) return false;
  return depth === 0;
}

/** Escapes the signs that would parse as markup inside a line, and no others. */
export function escapeText(text: string, pairs: (sign: string) => boolean, inLink: boolean): string {
  if (!ANY_SIGN.test(text)) return text;
  const brackets = inLink && (/\]\(|\[\^|^\[!/.test(text) || !bracketsBalance(text));
  return text.replace(SIGNS, (signs: string, at: number) => {
    const before = text[at - 1] ?? '';
    const after = text[at + signs.length] ?? '';
    const isMarkup = () => {
      switch (signs[0]) {
        case '\\':
          return !after || ASCII_PUNCTUATION.test(after);
        case '<':
          return matchEnd(STARTS_MARKUP, text, at) > 0;
        case '&':
          return matchEnd(ENTITY, text, at) > 0;
        case '[':
          return brackets || after === '^' || (after === '!' && at === 0);
        case ']':
          return brackets || after === '(';
        case '`':
          return pairs('`');
        case '_':
          return !(WORD.test(before) && WORD.test(after)) && !(before === ' ' && after === ' ') && pairs('_');
        default:
          return !(before === ' ' && after === ' ') && pairs(signs[0]!);
      }
    };
    return isMarkup() ? escapeAll(signs) : signs;
  });
}

const BLOCK_START =
  /^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|=+ *$|_[_ ]*$|\*[* ]*$|[-|:][-|: ]*$|`{3,}(?=[^`\n]*$)|~{3,}|\$\$)/gm;

/** Escapes what would begin another block at the start of one of a paragraph's lines. */
export function escapeLineStarts(paragraph: string, startsWithText: boolean): string {
  if (/^(?:[a-z(]|`[^`])/i.test(paragraph) && !paragraph.includes('\n')) return paragraph;
  const escaped = paragraph
    .replace(BLOCK_START, (start) => (/^[`~]/.test(start) ? escapeAll(start) : `\\${start}`))
    .replace(/^(\d{1,9})([.)])(?= |$)/gm, '$1\\$2')
    .replace(/^(\[\^[^\]\s]+\]):/gm, '$1\\:');
  const isDefinition = startsWithText && /^\[(?:[^[\]\\]|\\.){0,999}\]:/.test(escaped);
  return isDefinition ? `\\${escaped}` : escaped;
}
