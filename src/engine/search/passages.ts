import { textBlocks } from '../markdown/scan/blocks.ts';
import { plainText } from '../markdown/scan/plain-text.ts';
import { type Entry, lineCounter, type EntryLocation, type ScannedPage } from './entries.ts';

/** What search finds: a section, one entry of a section, or a part of a long one. Offsets count in the file. */
export interface Passage extends EntryLocation {
  kind: Entry['kind'] | 'continued';
  start: number;
  end: number;
  line: number;
  /** For a later part of a long section, where that began. Only from there does it show whether the part is code. */
  partOf?: number;
  /** The names of the entries in it that are too short for a passage of their own, each with its offset. */
  listed: [name: string, start: number][];
  /** It only leads to the text: it is a heading with none of its own, or mostly a list of links. */
  isContents?: true;
}

const LINK_ITEM = /^[ \t]{0,40}(?:[-*+]|\d+\.) \[.{1,500}\)$/gm;
const BARE_HEADING = /^\s*#+ .*\s*$/;
const PART = { wanted: 1500, longest: 3000 };
/** A shorter list item says too little to be judged alone. */
const SHORTEST_ITEM = 200;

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

const isSignpost = (source: string): boolean =>
  BARE_HEADING.test(source) || (source.match(LINK_ITEM) ?? []).join('').length > source.length * 0.7;

type Opening = EntryLocation & Pick<Passage, 'kind' | 'start'>;

/** Where the passages begin, and the entries that begin none. */
function openingsOf({ body, entries }: ScannedPage): { openings: Opening[]; minor: Entry[] } {
  let parent: Opening = { kind: 'heading', start: 0, trail: [], slug: '', level: 0, names: [] };
  const openings = [parent];
  const minor: Entry[] = [];
  for (const entry of entries) {
    const { kind, start, end } = entry;
    // The items under a signature are its parameters.
    const isOwnItem = kind === 'item' && parent.kind === 'heading' && /[-*+]/.test(body[start]!);
    if (kind === 'heading' || kind === 'signature') openings.push((parent = entry));
    else if (!isOwnItem || end - start < SHORTEST_ITEM) minor.push(entry);
    else openings.push(entry, { ...parent, kind: 'continued', start: end, names: [], anchors: undefined });
  }
  // A heading may stand inside an item, whose end then comes after it.
  return { openings: openings.sort((a, b) => a.start - b.start), minor };
}

/** Where the part that begins at `start` ends: at a blank line if there is one, else at a line's end or a space. */
function partEnd(body: string, start: number, end: number): number {
  if (end - start <= PART.longest) return end;
  const window = body.slice(start + PART.wanted, start + PART.longest);
  const gap = /\n\r?\n/.exec(window) ?? /\n/.exec(window) ?? /[\s。]/.exec(window);
  return start + PART.wanted + (gap ? gap.index + gap[0].length : 0);
}

/** Makes a function that gives the next of `things`, as far as they begin before an offset. */
function taker<Thing extends { start: number }>(things: Thing[]): (end: number) => Thing[] {
  let next = 0;
  return (end) => {
    const first = next;
    while (next < things.length && things[next]!.start < end) next++;
    return things.slice(first, next);
  };
}

/** Cuts a page into passages, in order, each with its visible text. */
export function* passagesOf(page: ScannedPage): Generator<{ passage: Passage; text(): string }> {
  const { head, body } = page;
  const { openings, minor } = openingsOf(page);
  const [lineAt, blocksBefore, minorBefore] = [lineCounter(page), taker(page.blocks), taker(minor)];
  for (const [i, opening] of openings.entries()) {
    const last = openings[i + 1]?.start ?? body.length;
    for (let at = opening.start; at < last;) {
      const [start, end] = [at, partEnd(body, at, last)];
      const [blocks, source] = [blocksBefore(end), body.slice(start, end)];
      const passage: Passage = {
        ...opening,
        ...(start > opening.start && {
          kind: 'continued',
          names: [],
          anchors: undefined,
          partOf: head.length + opening.start,
        }),
        start: head.length + start,
        end: head.length + end,
        line: lineAt(start),
        listed: minorBefore(end).flatMap((entry) =>
          entry.names.map((name): [string, number] => [name, head.length + entry.start]),
        ),
        isContents: isSignpost(source) || undefined,
      };
      if (source.trim()) yield { passage, text: () => visibleText(body, blocks, start, end) };
      at = end;
    }
  }
}
