// Headings come from the bookmarks. Those that the bookmarks leave out are known by their tag or their font.
import type { Heading } from '../markdown/content.ts';
import type { Layout } from './layout.ts';
import { cellsOf, folded, isRaised } from './lines.ts';
import { type Bookmark, type Found, isLine, type Line, type Piece } from './model.ts';

const MOST_LINES = 4;
const LONGEST = 160;
export const NUMBER = /^(?:\p{L}+ )?(?:\d+|[A-Z]|[IVXL]+)(?:\.\d+)*[.:]? /u;
const DOTTED_NUMBER = /^(?:\d+|[A-Z])(?:\.\d+)+\.? /;

const textOf = (lines: Line[]): string =>
  lines
    .map((line) =>
      (line.runs.length > 1 && isRaised(line.runs.at(-1)!, line)
        ? line.text.slice(0, -line.runs.at(-1)!.text.length)
        : line.text
      ).trim(),
    )
    .reduce((text, next) => (/\p{L}-$/u.test(text) ? text.slice(0, -1) + next : `${text} ${next}`));

const found = (text: string, level: number, line: Line): Found<Heading> => ({
  block: { type: 'heading', level, children: [text] },
  line,
});

/** The heading's text, if these lines print the bookmark's title. Either may have a number that the other lacks. */
function printedTitle(lines: Line[], { title }: Bookmark): string | undefined {
  // TeX draws an underscore as a rule, which is no text.
  const printed = textOf(lines).replace(title.replaceAll('_', ' '), () => title);
  const [number = '', bare = ''] = [NUMBER.exec(printed)?.[0], folded(printed.replace(NUMBER, ''))];
  if ([title, title.replace(NUMBER, '')].some((one) => folded(one) === folded(printed)))
    // A bookmark may lack punctuation, and a page may print capitals.
    return folded(title) === folded(printed) && /\p{Ll}/u.test(printed) ? printed : title;
  if (!bare || ![title, title.replace(NUMBER, '')].some((one) => folded(one) === bare)) return undefined;
  return /\p{Ll}/u.test(printed) || bare !== folded(title) ? printed : number + title;
}

/** The lines, as `[start, end)`, that a bookmark leads to. There are none where its title is not printed. */
function matchOf(bookmark: Bookmark, lines: Line[], layout: Layout): { start: number; end: number; text: string } {
  const distance = ({ y, size, page }: Line) =>
    (page - bookmark.page) * 1000 + (y < bookmark.y - size && page === bookmark.page ? 2000 - y : y);
  const nearest = lines.map((_, at) => at).sort((a, b) => distance(lines[a]!) - distance(lines[b]!));
  const standsOut = ({ size, font }: Line) => size > layout.bodySize * 1.1 || font.isBold;
  for (const start of nearest.filter((at, rank) => rank < 3 || standsOut(lines[at]!))) {
    for (let end = start + 1; end <= Math.min(start + MOST_LINES, lines.length); end++) {
      const text = printedTitle(lines.slice(start, end), bookmark);
      if (text) return { start, end, text };
    }
  }
  const [start = 0] = nearest;
  // A formula or a sign in a title is spelled otherwise in its bookmark.
  const words = bookmark.title.split(' ').map(folded);
  const line = lines[start];
  const isAlike = line && words.filter((word) => folded(line.text).includes(word)).length > words.length * 0.6;
  return isAlike && standsOut(line) && line.text.length < bookmark.title.length * 1.5 + 8
    ? { start, end: start + 1, text: line.text }
    : { start, end: start, text: bookmark.title };
}

/** Such as "Chapter Two", alone above a chapter's title. */
const isLabel = (lines: Line[]): boolean =>
  lines.length <= 2 && /^(\p{L}+ )?[\p{L}\d-]+$/u.test(lines.map(({ text }) => text).join(' '));

function withBookmarks(pages: Line[][], bookmarks: Bookmark[], layout: Layout): Piece[] {
  const replaced = new Map<Line, Piece[]>();
  const taken = new Set<Line>();
  for (const bookmark of bookmarks) {
    let next = bookmark.page + 1;
    while (pages[next]?.length === 0) next++;
    const lines = [...(pages[bookmark.page] ?? []), ...(pages[next] ?? [])].filter((line) => !taken.has(line));
    const { start, end, text } = matchOf(bookmark, lines, layout);
    const first = lines[start];
    if (!first) continue;
    const above = pages[first.page]!.slice(0, pages[first.page]!.indexOf(first));
    const label = end > start && above.every(({ size }) => size > layout.bodySize * 1.1) && isLabel(above) ? above : [];
    for (const line of [...label.filter((one) => !replaced.has(one)), ...lines.slice(start, end)]) taken.add(line);
    const heading = { ...found(text, bookmark.level, first), isBookmarked: true };
    replaced.set(first, [...(replaced.get(first) ?? []), heading]);
  }
  return pages.flat().flatMap((line) => [...(replaced.get(line) ?? []), ...(taken.has(line) ? [] : [line])]);
}

const styleOf = ({ font, size }: Line) => `${font.name} ${size}`;

/** The styles that nearly always fill a line. A bold that also stresses words within the text is none of them. */
function displayStyles(lines: Line[]): Set<string> {
  const balance = new Map<string, number>();
  for (const line of lines) {
    for (const run of line.runs) {
      const style = `${run.font.name} ${Math.round(run.size * 10) / 10}`;
      const isWhole = line.runs.every(({ font }) => font.isBold || font.isMono);
      balance.set(style, (balance.get(style) ?? 0) + (isWhole ? 1 : -4));
    }
  }
  return new Set([...balance].flatMap(([style, weight]) => (weight > 1 ? style : [])));
}

/** How many lines from `at` on make a heading that has no bookmark. */
function extentOf(pieces: Piece[], at: number, layout: Layout, styles: Set<string>): number {
  const first = pieces[at] as Line;
  const { tag } = first.runs[0]!;
  const goesOn = (line: Line, next: Piece | undefined): next is Line =>
    !!next &&
    'runs' in next &&
    (tag?.role === 'heading'
      ? next.runs[0]!.tag === tag
      : next.size === first.size &&
        next.font.isBold === first.font.isBold &&
        layout.isRightUnder(line, next) &&
        !DOTTED_NUMBER.test(next.text));
  const isLarge = first.size > layout.bodySize * (first.font.isBold ? 1.07 : 1.15);
  const isBold = first.size > layout.bodySize * 0.95 && first.runs.every(({ font }) => font.isBold || font.isMono);
  const isSetApart =
    isLarge || (isBold && first.runs[0]!.font.isBold && (DOTTED_NUMBER.test(first.text) || styles.has(styleOf(first))));
  if (tag?.role !== 'heading' && !isSetApart) return 0;
  const lines = [first];
  while (lines.length <= MOST_LINES && goesOn(lines.at(-1)!, pieces[at + lines.length]))
    lines.push(pieces[at + lines.length] as Line);
  if (tag?.role === 'heading') return lines.length;
  const [text, before, after] = [textOf(lines), pieces[at - 1], pieces[at + lines.length]];
  const isInRow = [before, after].some(
    (other) =>
      other &&
      'runs' in other &&
      other.page === first.page &&
      (other === after ? other.y <= lines.at(-1)!.y : other.y >= first.y) &&
      Math.abs(other.y - first.y) < first.size * 4,
  );
  const isInText =
    before && 'runs' in before && layout.isRightUnder(before, first) && (!isLarge || before.size === first.size);
  const isHeading =
    lines.length < MOST_LINES &&
    text.length < LONGEST &&
    /\p{L}/u.test(text) &&
    cellsOf(first).length <= (NUMBER.test(text) ? 2 : 1) &&
    !/(\. ?){4}/.test(text) &&
    (isLarge || DOTTED_NUMBER.test(text) || (!first.font.isMono && !/[.,:;]$/.test(text)));
  // A term has its description set in right under it.
  const isTerm =
    !isLarge && isLine(after) && layout.isRightUnder(lines.at(-1)!, after) && after.x > first.x + first.size;
  return isHeading && !isInText && !isInRow && (!isTerm || DOTTED_NUMBER.test(text)) ? lines.length : 0;
}

/** Larger for a more prominent heading. */
function rankOf({ line, block }: Found<Heading>): number {
  const { tag } = line.runs[0]!;
  const depth =
    tag?.role === 'heading'
      ? tag.level
      : (DOTTED_NUMBER.exec(String(block.children[0]))?.[0].match(/\.\d/g)?.length ?? 0);
  const isNumbered = NUMBER.test(String(block.children[0]));
  return Math.round(line.size * 2) * 100 - (depth || (isNumbered ? 0 : 9)) * (line.size > 13 && !depth ? 0 : 1);
}

export function withHeadings(pages: Line[][], bookmarks: Bookmark[], layout: Layout): Piece[] {
  const pieces = withBookmarks(pages, bookmarks, layout);
  const styles = displayStyles(pages.flat());
  const result: Piece[] = [];
  const open: Found<Heading>[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at]!;
    const isOnCover = isLine(piece) && piece.page === 0 && (bookmarks[0]?.page ?? 0) > 0;
    const extent = isLine(piece) && !isOnCover ? extentOf(pieces, at, layout, styles) : 0;
    const heading = extent
      ? found(textOf(pieces.slice(at, at + extent) as Line[]), 0, piece as Line)
      : 'block' in piece && (piece as Found<Heading>);
    result.push(heading || piece);
    if (!heading) continue;
    const closes = (outer: Found<Heading>) =>
      heading.isBookmarked
        ? !outer.isBookmarked || outer.block.level >= heading.block.level
        : outer.isBookmarked
          ? styleOf(outer.line) === styleOf(heading.line) && rankOf(outer) <= rankOf(heading)
          : rankOf(outer) <= rankOf(heading);
    while (open.length && closes(open.at(-1)!)) open.pop();
    heading.block.level ||= (open.at(-1)?.block.level ?? 0) + 1;
    open.push(heading);
    at += Math.max(0, extent - 1);
  }
  return result;
}
