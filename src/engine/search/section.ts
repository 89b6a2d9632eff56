import { anchorsIn, type Entry, labelOf, lineCounter, type ScannedPage, scanPage } from './entries.ts';
import { entryFit } from './name-fit.ts';
import { namesInQuery } from './names.ts';
import { type Passage, passagesOf } from './passages.ts';

/** A part of a page's file, and the line on which it begins. */
export interface Section {
  text: string;
  line: number;
}

type NumberedEntry = Entry & { line: number };

function numbered(page: ScannedPage): NumberedEntry[] {
  const lineAt = lineCounter(page);
  return page.entries.map((entry) => ({ ...entry, line: lineAt(entry.start) }));
}

/** The page's headings and API entries, in order. Short list items and table rows would drown them. */
export const outlineOf = (file: string): Passage[] =>
  [...passagesOf(scanPage(file))]
    .map(({ passage }) => passage)
    .filter(({ kind, level }) => (kind === 'heading' ? level > 0 : kind !== 'continued'));

function bestOf(entries: NumberedEntry[], score: (entry: Entry) => number): NumberedEntry | undefined {
  let best: { entry?: NumberedEntry; score: number } = { score: 0 };
  for (const entry of entries) {
    const own = score(entry);
    if (own > best.score) best = { entry, score: own };
  }
  return best.entry;
}

function declaring(entries: NumberedEntry[], wanted: string, title: string): NumberedEntry | undefined {
  const { names, isLookup } = namesInQuery(wanted);
  return isLookup
    ? bestOf(entries, (entry) => (entry.doubt === 'mention' ? 0 : entryFit(names[0]!, entry, title)))
    : undefined;
}

/** The innermost entry around an offset. A place in the midst of a section is read from its own line on. */
function around(page: ScannedPage, entries: NumberedEntry[], at: number): NumberedEntry | undefined {
  const entry = entries.findLast(({ start, end }) => start <= at && at < end);
  const start = page.body.slice(0, at).lastIndexOf('\n') + 1;
  return entry?.kind === 'heading' ? { ...entry, start, line: lineCounter(page)(start) } : entry;
}

function anchored(page: ScannedPage, entries: NumberedEntry[], id: string): NumberedEntry | undefined {
  const anchor = anchorsIn(page.body).find((found) => found.id === id);
  return anchor && around(page, entries, anchor.at);
}

function sectionOf({ body }: ScannedPage, { kind, start, end, line }: NumberedEntry): Section {
  // A row's cells mean little without the names of the columns.
  const header =
    kind === 'row' && /(?:.*\n)[ >]*\|[-|: ]+\r?\n/.exec(body.slice(body.lastIndexOf('\n\n', start) + 1, start))?.[0];
  return { text: (header || '') + body.slice(start, end), line };
}

/**
 * A heading with all that is under it, or one entry. `wanted` is a slug, an anchor, a hit's heading, a heading's text
 * or a name. Of several that fit, it is the last that begins by `line`, or else the first. Where `line` is that of a
 * hit in a later part of a long one, the text begins with that part.
 */
export function findSection(file: string, wanted: string, line = 0, title = ''): Section | undefined {
  const page = scanPage(file);
  const entries = numbered(page);
  const ordered = [...entries.filter((entry) => entry.line <= line).reverse(), ...entries];
  const label = wanted
    .replace(/^#+\s*/, '')
    .replaceAll('`', '')
    .trim();
  const ends = (way: string) => ` > ${way}`.toLowerCase().endsWith(` > ${label.toLowerCase()}`);
  const headings = ordered.filter(({ kind }) => kind === 'heading');
  // The slug of `Immer` is spelled like the name `immer`. With a `#` before it, the slug is meant.
  const spelled = /^#[^#\s]/.test(wanted) ? undefined : headings.find(({ trail }) => trail.at(-1) === label);
  const found =
    spelled ??
    headings.find(({ slug }) => slug === label) ??
    headings.find((heading) => ends(labelOf(heading))) ??
    anchored(page, entries, label) ??
    declaring(ordered, label, title) ??
    ordered.find((entry) => entry.kind !== 'heading' && entry.names.some((name) => ends(labelOf(entry, name))));
  if (!found) return undefined;
  const part = line > found.line && [...passagesOf(page)].find(({ passage }) => passage.line === line)?.passage;
  const start = part && part.kind === 'continued' ? part.start - page.head.length : Infinity;
  return sectionOf(page, start < found.end ? { ...found, start, line } : found);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * What an anchor that the file lacks most likely leads to. Generators make one from a prefix and the entry's name, as
 * in `GUC-LOCK-TIMEOUT`, so it is the entry with the longest name that ends it.
 */
export function guessSection(file: string, fragment: string): Section | undefined {
  if (/^-|\s/.test(fragment) || !/\w-/.test(fragment)) return undefined;
  const page = scanPage(file);
  const words = wordsOf(fragment);
  const endings = new Set(words.map((_, from) => words.slice(from).join('')));
  const found = bestOf(numbered(page), ({ kind, names, trail }) => {
    const spellings = [...names, ...(kind === 'heading' ? trail.slice(-1) : [])].map((name) => wordsOf(name).join(''));
    return Math.max(0, ...spellings.filter((name) => endings.has(name)).map((name) => name.length));
  });
  return found && sectionOf(page, found);
}

/** The entry that holds a line of the file. */
export function sectionAt(file: string, line: number): Section | undefined {
  const page = scanPage(file);
  const entries = numbered(page);
  const found = around(page, entries, file.split('\n', line - 1).join('\n').length + 1 - page.head.length);
  return found && sectionOf(page, found);
}

/** The first line of what a hit at `line` shows, and the line after its last: its entry, or else its passage. */
export function linesOfHit(file: string, line: number): [first: number, end: number] | undefined {
  const page = scanPage(file);
  const entry = numbered(page).find((found) => found.line === line && found.kind !== 'heading');
  const passage = [...passagesOf(page)].find((found) => found.passage.line === line)?.passage;
  const end = entry ? page.head.length + entry.end : passage?.end;
  return end === undefined ? undefined : [line, file.slice(0, end).trimEnd().split('\n').length + 1];
}
