import { decodeHTMLStrict } from 'entities/decode';
import { inlineSpans } from './spans.ts';

const ESCAPE_OR_ENTITY = /\\([!-/:-@[-`{-~])|&#?\w{1,32};/g;
const EMPHASIS =
  /(?<![\\*])(\*{1,3}|~~)(?![\s*~])([^]{1,500}?)(?<![\s\\])\1|(?<![\p{L}\p{N}\\_])(_{1,3})(?![\s_])([^]{1,500}?)(?<![\s\\_])\3(?![\p{L}\p{N}_])/gu;

export const unescapeMarkdown = (text: string): string =>
  text.replace(ESCAPE_OR_ENTITY, (entity, escaped?: string) => escaped ?? decodeHTMLStrict(entity));

/** Without the backslashes that keep Markdown's signs as text, and that would split a key. */
export const withoutEscapes = (markdown: string): string => markdown.replace(/\\(?=[_*~[\]<>&$#!|`])/g, '');

/** Stands where markup was, so that the texts on its two sides do not join into an escape or an entity. */
const SEAM = '\0';

const asLiteral = (text: string) => text.replace(/[\\*_~&]/g, '\\$&');

const withoutEmphasis = (text: string): string =>
  text.replace(
    EMPHASIS,
    (_all, _star, starred?: string, _bar?: string, barred?: string) =>
      SEAM + withoutEmphasis(starred ?? barred ?? '') + SEAM,
  );

/** What a reader sees of inline Markdown, on one line. Images count as nothing, as they do in GitHub's slugs. */
export function plainText(inline: string): string {
  const edits: [start: number, end: number, text: string][] = [];
  for (const span of inlineSpans(inline)) {
    const source = inline.slice(span.start, span.end);
    if (span.kind === 'link') edits.push([span.start, span.start + 1, ''], [span.textEnd, span.end, '']);
    else if (span.kind === 'image' || span.kind === 'tag') edits.push([span.start, span.end, '']);
    else if (span.kind === 'math') edits.push([span.start, span.end, asLiteral(source)]);
    else {
      const marker = span.kind === 'code' ? source.search(/[^`]/) : 1;
      edits.push([span.start, span.end, asLiteral(source.slice(marker, -marker).replace(/^ (.+) $/s, '$1'))]);
    }
  }
  let text = '';
  let at = 0;
  for (const [start, end, replacement] of edits.sort((a, b) => a[0] - b[0])) {
    if (start < at) continue;
    text += inline.slice(at, start) + SEAM + replacement + SEAM;
    at = end;
  }
  return unescapeMarkdown(withoutEmphasis(text + inline.slice(at)))
    .replaceAll(SEAM, '')
    .replace(/\s+/g, ' ')
    .trim();
}
