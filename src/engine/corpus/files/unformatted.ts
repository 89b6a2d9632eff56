// A page's file without what a formatter such as Prettier changes. Manifests hold a hash of it, so after a change here a
// reformatted page passes for an edited one, which loses nothing.
import { toBytes } from '../../base/bytes.ts';
import { sha256 } from '../../base/hash.ts';
import { textBlocks } from '../../markdown/scan/blocks.ts';
import { unformattedCode, withoutSpacing } from './unformatted-code.ts';

const QUOTE_OR_ITEM = /^(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)))*[ \t]*/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*(.*)/;
const UNDERLINE = /^(?:=+|-+)$/;
const RULE = /^([-*_])(?:[ \t]*\1){2,}$/;
const TABLE_DELIMITER = /^(?=.*\|)(?=.*-)[-|: \t]+$/;
const OUTER_PIPES = /^\||\|$/g;
const NUMBER_BELOW_TEXT = /\n(?<!\n\n)[ \t>]*\d+(?=[.)]\s)/g;
const MARKDOWN = /^(?:md|mdx|markdown)\b/;

/**
 * A span ends within its paragraph or list item. An escaped sign, and backticks that nothing closes, begin none. The
 * bound keeps a page full of those from taking quadratic time.
 */
const CODE_SPAN = /\\.|(`+)(?!`)((?:(?!\n(?:\n|- |1\. ))[^]){1,2000}?)(?<!`)\1(?!`)|`+/g;

/** A formatter changes only where a span's line breaks, and the space that parts it from its backticks. */
const codeIn = (span: string): string => span.replaceAll('\n', ' ').replace(/^ (.*) $/, '$1');

/** `*` and `_` both emphasise, a formatter escapes other signs than Offprint does, and a line break may be a backslash. */
function unformattedProse(lines: string[]): string {
  const spans: string[] = [];
  const prose = lines
    .join('\n')
    .replace(CODE_SPAN, (whole, _ticks, span?: string) => {
      if (span === undefined) return whole;
      spans.push(codeIn(span));
      return '`';
    })
    .replace(/\\(?=[!-/:-@[-`{-~]|$)/gm, '')
    .replace(/\]\(<([^<>\n]*)>/g, ']($1')
    .replace(/``+/g, '`')
    .replaceAll('_', '*')
    .replaceAll("'", '"');
  return [withoutSpacing(prose), ...spans].join('\n');
}

/** The lines from `start` on that a fence holds, without the marks of the quotes that it stands in. */
function fencedLines(lines: string[], start: number, fence: string, quotes: number): string[] {
  const marks = new RegExp(`^(?:[ \\t]*>){0,${quotes}}`);
  const closer = new RegExp(`^[ \\t]*${fence}+$`);
  const code: string[] = [];
  for (let at = start; at < lines.length; at++) {
    const line = lines[at]!.replace(marks, '');
    if (closer.test(line)) break;
    code.push(line);
  }
  return code;
}

function unformattedLines(lines: string[]): string {
  const parts: string[] = [];
  let prose: string[] = [];
  let isInTable = false;
  for (let at = 0; at < lines.length; at++) {
    const markers = QUOTE_OR_ITEM.exec(lines[at]!)![0];
    const [whole, text] = [lines[at]!.trim(), lines[at]!.slice(markers.length)];
    const [, fence, language = ''] = FENCE.exec(text) ?? [];
    const item = /\d/.test(markers) ? '1. ' : /[-+*]/.test(markers) ? '- ' : '';
    isInTable = !!text && (isInTable || TABLE_DELIMITER.test(lines[at + 1]?.replace(/^[ \t>]*/, '') ?? ''));
    if (fence) {
      const code = fencedLines(lines, at + 1, fence, markers.split('>').length - 1);
      const held = MARKDOWN.test(language) ? unformattedLines(code) : unformattedCode(code, language);
      parts.push(unformattedProse([...prose, item, language]), held);
      prose = [];
      at += code.length + 1;
    } else if (UNDERLINE.test(whole) && prose.at(-1)) prose.push(`${whole[0] === '=' ? '#' : '##'}${prose.pop()}`, '');
    else if (RULE.test(whole)) prose.push('---', '');
    else prose.push(TABLE_DELIMITER.test(text) ? '|' : item + (isInTable ? text.replace(OUTER_PIPES, '') : text));
  }
  return [...parts, unformattedProse(prose)].join('\0');
}

/** A number that begins a later line of a paragraph is text, as in "since\n2019. Then", and no list's marker. */
function withNumbersEscaped(text: string): string {
  if (!text.match(NUMBER_BELOW_TEXT)) return text;
  let [result, at] = ['', 0];
  for (const { start, end } of textBlocks(text).filter(({ kind }) => kind === 'paragraph')) {
    result += text.slice(at, start) + text.slice(start, end).replace(NUMBER_BELOW_TEXT, '$&\\');
    at = end;
  }
  return result + text.slice(at);
}

/** Equal for two texts that differ in layout alone. A word, a number, an address or an operator is never layout. */
export function unformatted(text: string): string {
  const lines = withNumbersEscaped(text.replace(/^\ufeff/, '')).split('\n');
  return unformattedLines(lines.map((line) => line.trimEnd()));
}

export const unformattedHash = (text: string): Promise<string> => sha256(toBytes(unformatted(text)));
