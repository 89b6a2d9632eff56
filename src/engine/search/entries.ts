import { type TextBlock, textBlocks } from '../markdown/scan/blocks.ts';
import { frontmatterIn } from '../markdown/scan/frontmatter.ts';
import { findHeadings, type Heading } from '../markdown/scan/headings.ts';
import { plainText, unescapeMarkdown } from '../markdown/scan/plain-text.ts';
import {
  declaredNames,
  declaresType,
  headingNames,
  headingWords,
  looksLikeCode,
  mayBeExample,
  termNames,
} from './names.ts';

/** Where something stands in a page, and what it declares. */
export interface EntryLocation {
  /** The headings above it, outermost first, and the slug and level of the last. */
  trail: string[];
  slug: string;
  level: number;
  names: string[];
  /** It may only speak of those names, or show an example of them. */
  doubt?: 'slight' | 'mention';
  /** The ids of its `<a>` elements, which often spell a name in full. */
  anchors?: string[];
  /** The class last declared in its section, which may or may not be its own. */
  owner?: string;
}

/** A part of a page that can be read by itself: a section, an API's member, or a list item or row that defines a term. */
export interface Entry extends EntryLocation {
  kind: 'heading' | 'signature' | 'item' | 'row';
  start: number;
  end: number;
}

export interface ScannedPage {
  /** The frontmatter. Offsets count in the body, which follows it. */
  head: string;
  body: string;
  blocks: TextBlock[];
  entries: Entry[];
}

const CODE_SPAN = /(`+)([^`]+)\1/g;
const ANCHOR = /<a id="([^"]*)"><\/a>/g;
const LEADING_ANCHORS = /^\s*(?:<a id="[^"]*"><\/a>\s*)*/;
const ONLY_CODE = /^(`+) ?([^`\n]+)\1[\s\\]*$/;
const ITEM_MARKER = /^[\s>]*[-*+] +$/;
const ROW_MARKER = /^[\s>]*\|$/;
const LEADING_TERM =
  /^(?:\*\*)?`[^`\n]+`(?:(?:,| or| \|)? `-[^`\n]+`)*(?:\*\*)?|^\*\*[^\n]{1,200}?\*\*(?=\s*(?:[:`({–—]|- |\\?[<[]|$))/;
const LONGEST_HEADING = 200;
const LONGEST_DECLARATION = 1500;

/** Cuts a text to `most` characters, and shows that it did. */
export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** The way to a place: its headings, then the name of an API entry. */
export const labelOf = ({ trail }: EntryLocation, name?: string): string =>
  (name ? [...trail, name] : trail).join(' > ');

const codeIn = (inline: string): string[] => [...inline.matchAll(CODE_SPAN)].map((match) => match[2]!.trim());

export const anchorsIn = (text: string): { id: string; at: number }[] =>
  [...text.matchAll(ANCHOR)].map(({ 1: id, index: at }) => ({ id: unescapeMarkdown(id!), at }));

/** The signatures of a paragraph that has nothing but one on each line. */
function signaturesIn(paragraph: string): string[] {
  const signatures = paragraph[0] === '`' ? paragraph.split('\n').map((line) => ONLY_CODE.exec(line)?.[2]) : [];
  return signatures.every((signature) => signature !== undefined) ? signatures : [];
}

/** Where the list item ends that has its text at column `indent`: before the first line that is indented less. */
function itemEnd(body: string, from: number, indent: number): number {
  const outdented = new RegExp(String.raw`\n(?![ >]{${indent}}|\t|[ >]*\r?\n)`, 'g');
  outdented.lastIndex = from;
  return outdented.test(body) ? outdented.lastIndex : body.length;
}

/** How many different headings of two words have each plain word. */
function labelsAmong(headings: Heading[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const heading of new Set(headings.map(({ text }) => headingWords(text).join(' ')))) {
    const words = heading.split(' ');
    for (const word of words.length === 2 ? words : [])
      if (!looksLikeCode(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

function entriesIn(body: string, blocks: TextBlock[]): Entry[] {
  const headings = new Map(findHeadings(body).flatMap((one) => (one.isQuoted ? [] : [[one.offset, one] as const])));
  const labels = labelsAmong([...headings.values()]);
  const entries: Entry[] = [];
  /** The entries whose end is yet to come: the headings above, and perhaps a signature. */
  const open: Entry[] = [];
  let section = { trail: [] as string[], slug: '', level: 0 };
  let owner: string | undefined;
  /** The previous block, if it was a declaration with no description. */
  let bare: { entry: Entry; end: number; indent: number } | undefined;

  function closeBelow(level: number, at: number): void {
    while (open.length && (open.at(-1)!.kind === 'signature' || open.at(-1)!.level >= level)) open.pop()!.end = at;
  }

  /** Overloads and aliases stand together above one description. */
  function declare(entry: Entry, indent: number): Entry {
    const alias = bare?.indent === indent && !body.slice(bare.end, entry.start).trim() ? bare.entry : undefined;
    if (!alias || entry.start - alias.start > LONGEST_DECLARATION) {
      if (entry.kind === 'signature') {
        closeBelow(Infinity, entry.start);
        open.push(entry);
      }
      entries.push(entry);
      return entry;
    }
    alias.names = [...new Set([...alias.names, ...entry.names])];
    if (entry.anchors) alias.anchors = [...(alias.anchors ?? []), ...entry.anchors];
    return Object.assign(alias, { end: entry.end });
  }

  for (const { kind, start, end, lineStart } of blocks) {
    const source = body.slice(start, Math.min(end, start + LONGEST_DECLARATION));
    const lead = LEADING_ANCHORS.exec(source)![0];
    const text = source.slice(lead.length);
    const anchors = lead.trim() ? anchorsIn(lead).map(({ id }) => id) : undefined;
    const indent = start - lineStart;
    const marker = indent < 40 ? body.slice(lineStart, start) : '';
    const heading = kind === 'heading' && headings.get(lineStart);
    const signatures = kind === 'paragraph' && !indent ? signaturesIn(text) : [];
    const isRow = kind === 'cell' && ROW_MARKER.test(marker);
    const term = (isRow || (kind === 'paragraph' && ITEM_MARKER.test(marker))) && LEADING_TERM.exec(text)?.[0];
    const place = { ...section, start: lineStart, end: body.length, anchors };
    let undescribed: Entry | undefined;
    if (heading) {
      closeBelow(heading.level, lineStart);
      // Every passage below repeats these, so a giant heading would be multiplied.
      const [title, slug] = [clip(heading.text, LONGEST_HEADING), heading.slug.slice(0, LONGEST_HEADING)];
      section = { trail: [...(open.at(-1)?.trail ?? []), title], slug, level: heading.level };
      owner = undefined;
      const { names, others } = headingNames(title, codeIn(text), labels);
      const doubt = names.length && others ? (others > 1 ? 'mention' : 'slight') : undefined;
      const entry: Entry = { ...place, ...section, kind: 'heading', names, doubt };
      entries.push(entry);
      open.push(entry);
    } else if (signatures.length) {
      const names = signatures.flatMap(declaredNames);
      if (declaresType(signatures[0]!)) owner = names[0];
      const doubt = signatures.every(mayBeExample) ? 'slight' : undefined;
      undescribed = declare({ ...place, kind: 'signature', names, owner, doubt }, indent);
    } else if (term) {
      const names = term.includes('`') ? codeIn(term).flatMap(declaredNames) : termNames(plainText(term));
      const last = isRow ? body.indexOf('\n', end) + 1 || body.length : itemEnd(body, end, indent);
      const entry =
        names.length && declare({ ...place, kind: isRow ? 'row' : 'item', end: last, names, owner }, indent);
      if (entry && !isRow && !body.slice(start + lead.length + term.length, last).trim()) undescribed = entry;
    }
    bare = undescribed && { entry: undescribed, end, indent };
  }
  return entries;
}

export function scanPage(file: string): ScannedPage {
  const head = frontmatterIn(file)?.whole ?? (file.startsWith('\ufeff') ? '\ufeff' : '');
  const body = file.slice(head.length);
  const blocks = textBlocks(body);
  return { head, body, blocks, entries: entriesIn(body, blocks) };
}

/** Makes a function that gives the line of the file, from 1, for each of some rising offsets in the body. */
export function lineCounter({ head, body }: Pick<ScannedPage, 'head' | 'body'>): (offset: number) => number {
  let line = head.split('\n').length;
  let next = body.indexOf('\n');
  return (offset) => {
    for (; next >= 0 && next < offset; next = body.indexOf('\n', next + 1)) line++;
    return line;
  };
}
