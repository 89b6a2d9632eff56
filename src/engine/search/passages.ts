import { type TextBlock, textBlocks } from '../markdown/scan/blocks.ts';
import { frontmatterIn } from '../markdown/scan/frontmatter.ts';
import { findHeadings } from '../markdown/scan/headings.ts';
import { plainText } from '../markdown/scan/plain-text.ts';
import { declaredNames, declaresType, headingNames } from './names.ts';

/** What search finds: a section, one API entry of a section, or a part of a long one. Offsets count in the file. */
export interface Passage {
  kind: 'heading' | 'signature' | 'continued';
  start: number;
  end: number;
  line: number;
  /** The headings above it, outermost first, and the slug and level of the last. */
  trail: string[];
  slug: string;
  level: number;
  /** What its heading or signatures declare. */
  names: string[];
  /** The names that begin its list items and table rows. */
  listed: string[];
  /** It is mostly a list of links, as a table of contents is. */
  isContents?: true;
  /** The class last declared in its section, which may or may not be its own. */
  owner?: string;
}

const CODE_SPAN = /(`+)([^`]+)\1/g;
const ONLY_CODE = /^(?:<a id="[^"]*"><\/a>)*(`+) ?([^`\n]+)\1\s*$/;
const ENTRY_MARKER = /^[\s>]*(?:[-*+] +|\| *)$/;
const LEADING_CODE = /^\s*(?:<a id="[^"]*"><\/a>)*(?:\*\*)?`[^`\n]+`(?:,? `-[^`\n]+`)*/;
const LINK_ITEM = /^[ \t]{0,40}(?:[-*+]|\d+\.) \[.{1,500}\)$/gm;
const PART = { wanted: 1500, longest: 3000 };
const LONGEST_HEADING = 200;

/** Cuts a text to `most` characters, and shows that it did. */
export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** The way to a passage: its headings, then the name of an API entry. */
export const labelOf = ({ trail }: Passage, name?: string): string => (name ? [...trail, name] : trail).join(' > ');

const codeIn = (inline: string): string[] => [...inline.matchAll(CODE_SPAN)].map((match) => match[2]!.trim());

/** The text as a reader sees it: no link targets or emphasis marks, and code as it is. */
export function visibleText(markdown: string, blocks = textBlocks(markdown), from = 0, to = markdown.length): string {
  let text = '';
  let at = from;
  for (const { start, end } of blocks) {
    if (start < at || end > to) continue;
    text += markdown.slice(at, start) + plainText(markdown.slice(start, end));
    at = end;
  }
  return text + markdown.slice(at, to);
}

type Opening = Omit<Passage, 'end' | 'line' | 'listed' | 'isContents'>;

function openingsOf(body: string, blocks: TextBlock[]): Opening[] {
  const headings = new Map(findHeadings(body).map((heading) => [heading.offset, heading]));
  const openings: Opening[] = [{ kind: 'heading', start: 0, trail: [], slug: '', level: 0, names: [] }];
  let above: { level: number; text: string }[] = [];
  let owner: string | undefined;
  let signatureEnd: number | undefined;
  for (const { kind, start, end, lineStart } of blocks) {
    const source = body.slice(start, end);
    const heading = kind === 'heading' && headings.get(lineStart);
    const signature = kind === 'paragraph' && start === lineStart && ONLY_CODE.exec(source)?.[2];
    const last = openings.at(-1)!;
    if (heading) {
      // Every passage below repeats these, so a giant heading would be multiplied.
      const [level, text, slug] = [
        heading.level,
        clip(heading.text, LONGEST_HEADING),
        heading.slug.slice(0, LONGEST_HEADING),
      ];
      above = [...above.filter((outer) => outer.level < level), { level, text }];
      owner = undefined;
      const [trail, names] = [
        above.map((outer) => outer.text),
        headingNames(text, codeIn(source.slice(0, PART.wanted))),
      ];
      openings.push({ kind: 'heading', start: lineStart, trail, slug, level, names });
    } else if (signature) {
      const names = declaredNames(signature);
      if (declaresType(signature)) owner = names[0];
      // Overloads and aliases stand together above one description.
      const follows = signatureEnd !== undefined && !body.slice(signatureEnd, start).trim();
      if (follows && start - last.start < PART.wanted) last.names.push(...names);
      else openings.push({ ...last, kind: 'signature', start, names, owner });
    }
    signatureEnd = signature ? end : undefined;
  }
  return openings;
}

/** Where the part that begins at `start` ends: at a blank line if there is one, else at a line's end or a space. */
function partEnd(body: string, start: number, end: number): number {
  if (end - start <= PART.longest) return end;
  const window = body.slice(start + PART.wanted, start + PART.longest);
  const gap = /\n\r?\n/.exec(window) ?? /\n/.exec(window) ?? /[\s。]/.exec(window);
  return start + PART.wanted + (gap ? gap.index + gap[0].length : 0);
}

function listedIn(body: string, blocks: TextBlock[]): string[] {
  const entries = blocks.filter(
    ({ lineStart, start }) => start - lineStart < 40 && ENTRY_MARKER.test(body.slice(lineStart, start)),
  );
  return entries.flatMap(({ start, end }) =>
    codeIn(LEADING_CODE.exec(body.slice(start, end))?.[0] ?? '').flatMap(declaredNames),
  );
}

const linesIn = (text: string): number => text.split('\n').length - 1;

/** Cuts a page's file into passages, in order, each with its visible text. */
export function* passagesOf(file: string): Generator<{ passage: Passage; text(): string }> {
  const head = frontmatterIn(file)?.whole ?? (file.startsWith('\ufeff') ? '\ufeff' : '');
  const body = file.slice(head.length);
  const blocks = textBlocks(body);
  const openings = openingsOf(body, blocks);
  let line = 1 + linesIn(head);
  let nextBlock = 0;
  for (const [i, opening] of openings.entries()) {
    const last = openings[i + 1]?.start ?? body.length;
    for (let at = opening.start; at < last;) {
      const [start, end, firstBlock] = [at, partEnd(body, at, last), nextBlock];
      while (nextBlock < blocks.length && blocks[nextBlock]!.start < end) nextBlock++;
      const own = blocks.slice(firstBlock, nextBlock);
      const source = body.slice(start, end);
      const passage: Passage = {
        ...opening,
        ...(start > opening.start && { kind: 'continued', names: [] }),
        start: head.length + start,
        end: head.length + end,
        line,
        listed: listedIn(body, own),
        isContents: (source.match(LINK_ITEM) ?? []).join('').length > source.length * 0.7 || undefined,
      };
      if (source.trim()) yield { passage, text: () => visibleText(body, own, start, end) };
      line += linesIn(source);
      at = end;
    }
  }
}
