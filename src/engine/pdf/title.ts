import { folded } from './lines.ts';
import type { Bookmark, Line } from './model.ts';

/** The title, and the lines of the first page that print it. `stated` is often a file's name or a template's. */
export function titleOf(first: Line[], stated: string, bookmarks: Bookmark[], bodySize: number) {
  const largest = Math.max(
    bodySize * 1.15,
    ...first.map(({ size, text, font, grid }) => (!grid && /\p{L}{2}/u.test(text) && !font.isMono ? size : 0)),
  );
  const start = first.findIndex(({ size, grid }) => size === largest && !grid);
  const end = first.findIndex(({ size, grid }, at) => at > start && (size !== largest || grid));
  const lines = start < 0 ? [] : first.slice(start, end < 0 ? undefined : end).slice(0, 3);
  const printed = lines.map(({ text }) => text).join(' ');
  if (stated && folded(printed) === folded(stated)) return { title: stated, lines };
  // A document without a cover begins with its first chapter.
  const chapters = bookmarks.filter(({ level }) => level === 1);
  const isChapter = chapters.length > 1 && chapters[0]!.page === 0 && /^\d/.test(printed);
  return printed && !isChapter ? { title: printed, lines } : { title: stated, lines: [] };
}
