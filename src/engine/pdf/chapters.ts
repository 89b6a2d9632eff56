import Slugger from 'github-slugger';
import { textOfContent } from '../markdown/content.ts';
import { NUMBER } from './heading-text.ts';
import { type Found, isHeading } from './model.ts';

/** In characters. A document is long from about 10,000 tokens, and a chapter from about 50,000. */
const LONG = { document: 40_000, chapter: 200_000 };

export interface Chapter {
  /** Its place under the document's address. Empty for what comes before the first. */
  name: string;
  /** Its heading is the first. */
  content: Found[];
  chapters: Chapter[];
}

function split(content: Found[], name: string, longest: number, trustsFonts: boolean): Chapter {
  // On the first page, authors and dates are set like headings too.
  const mayBegin = ({ line, isBookmarked }: Found) =>
    isBookmarked || (trustsFonts && (line.page > 0 || /^1\.? /.test(line.text)));
  const starts = content.slice(1).filter(isHeading).filter(mayBegin);
  const atLevel = (most: number) => starts.filter(({ block }) => block.level <= most);
  // A single heading above all the others only repeats the title.
  const chosen = [1, 2, 3, 4].map(atLevel).find(({ length }) => length > 1);
  if (!chosen || textOfContent(content.map(({ block }) => block)).length < longest)
    return { name, content, chapters: [] };
  const places = new Map(content.map((one, at) => [one, at]));
  const slugger = new Slugger();
  const chapters = chosen.map((heading, at) => {
    // Without its number, a file keeps its name when a chapter is put in before it.
    const title = textOfContent(heading.block.children);
    const words = (/\d/.test(NUMBER.exec(title)?.[0] ?? '') ? title.replace(NUMBER, '') : title).replace(
      /[^\p{L}\p{N}]+/gu,
      ' ',
    );
    const own = slugger.slug(words.slice(0, 60).trim() || 'chapter');
    const part = content.slice(places.get(heading), places.get(chosen[at + 1]!));
    return split(part, name ? `${name}/${own}` : own, LONG.chapter, trustsFonts);
  });
  return { name, content: content.slice(0, places.get(chosen[0]!)), chapters };
}

/** `content` begins with the document's title. */
export const chaptersOf = (content: Found[], isWhole: boolean): Chapter =>
  split(content, '', isWhole ? Infinity : LONG.document, content.filter((one) => one.isBookmarked).length < 2);

export const allChapters = (chapter: Chapter): Chapter[] => [chapter, ...chapter.chapters.flatMap(allChapters)];
