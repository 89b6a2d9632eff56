// Finds the lines that print each bookmark's title, and makes them its heading.
import { headingOf, MOST_LINES, NUMBER, textOf } from './heading-text.ts';
import type { Layout } from './layout.ts';
import { folded } from './lines.ts';
import type { Bookmark, Line, Piece } from './model.ts';

/** The heading's text, if these lines print the bookmark's title. Either may have a number that the other lacks. */
function printedTitle(lines: Line[], { title }: Bookmark): string | undefined {
  const printed = textOf(lines);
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
      if (lines[end - 1]!.grid) break;
      const text = printedTitle(lines.slice(start, end), bookmark);
      if (text) return { start, end, text };
    }
  }
  const [start = 0] = nearest;
  // A formula or a sign in a title is spelled otherwise in its bookmark.
  const words = bookmark.title.split(' ').map(folded);
  const line = lines[start];
  const isAlike =
    line && !line.grid && words.filter((word) => folded(line.text).includes(word)).length > words.length * 0.6;
  return isAlike && standsOut(line) && line.text.length < bookmark.title.length * 1.5 + 8
    ? { start, end: start + 1, text: line.text }
    : { start, end: start, text: bookmark.title };
}

/** Such as "Chapter Two", alone above a chapter's title. */
const isLabel = (lines: Line[]): boolean =>
  lines.length <= 2 && /^(\p{L}+ )?[\p{L}\d-]+$/u.test(lines.map(({ text }) => text).join(' '));

export function withBookmarks(pages: Line[][], bookmarks: Bookmark[], layout: Layout): Piece[] {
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
    const heading = { ...headingOf(text, bookmark.level, first), isBookmarked: true };
    replaced.set(first, [...(replaced.get(first) ?? []), heading]);
  }
  return pages.flat().flatMap((line) => [...(replaced.get(line) ?? []), ...(taken.has(line) ? [] : [line])]);
}
