import { clip, labelOf } from './entries.ts';
import { type Passage, visibleText } from './passages.ts';
import { queryTerms } from './query.ts';
import type { Match } from './ranking.ts';
import { termsOf } from './terms.ts';

export interface PassageHit {
  /** The line of the file on which the passage begins, from 1. */
  line: number;
  /** The headings above the passage, and then the API name that it declares, joined by " > ". */
  heading: string;
  /** The fragment of the nearest heading. */
  slug: string;
  /** The API name that the passage declares. */
  name?: string;
  /** The part of the passage that matches best, as plain text on one line. */
  excerpt: string;
}

const LONGEST_EXCERPT = 300;
const PIECE = /[^\n]{1,160}?(?:[.!?](?= )|[。！？]|$)|[^\n]{1,160}(?= )|[^\n]{1,160}/gmu;
const FENCE_OR_RULE = /^[ \t>]*(?:```.*|[-|: ]{3,})$|^#+ /gm;

function bestStart(text: string, query: string): number {
  const wanted = queryTerms(query);
  let best = { at: 0, matched: 0 };
  for (const { 0: piece, index: at } of text.matchAll(PIECE)) {
    const matched = new Set(termsOf(piece).filter((term) => wanted.has(term))).size;
    if (matched > best.matched) best = { at, matched };
  }
  return best.at;
}

function textOf({ kind, start, end, slug, partOf }: Passage, file: string): string {
  if (partOf !== undefined) return visibleText(file.slice(partOf, end), undefined, start - partOf);
  const source = file.slice(start, end);
  return visibleText(kind === 'heading' && slug ? source.replace(/^.*\n/, '') : source);
}

/** What to show of a match. `file` is the text that was indexed. */
export function hitOf({ passage, declared, exactness, query }: Match, file: string): PassageHit {
  const { kind, start, slug, names } = passage;
  const text = textOf(passage, file).replace(FENCE_OR_RULE, '');
  // A short entry has no passage of its own, and is a hit only for its name.
  const isListed = !!exactness && !!declared && !names.includes(declared.name);
  const own = names.find((name) => name === declared?.name) ?? names[0];
  const name = isListed ? declared.name : kind === 'heading' ? undefined : own;
  const linesAbove = isListed ? file.slice(start, declared.start).split('\n').length - 1 : 0;
  const shown = isListed ? visibleText(file.slice(declared.start, passage.end)) : text;
  const definition = name ? shown.lastIndexOf('\n', shown.indexOf(name)) + 1 : 0;
  const at = exactness && declared ? definition : bestStart(shown, query);
  const rest = shown.slice(at).replace(/^\s*[-*+] /, '');
  const excerpt = `${shown.slice(0, at).trim() && '… '}${rest.replace(/\s+/g, ' ').trim()}`;
  const heading = labelOf(passage, name);
  return { line: passage.line + linesAbove, heading, slug, name, excerpt: clip(excerpt, LONGEST_EXCERPT) };
}
