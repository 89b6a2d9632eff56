import Slugger from 'github-slugger';
import { textOfContent } from '../markdown/content.ts';
import type { Chapter } from './chapters.ts';
import { isHeading, type Line, type PagePosition } from './model.ts';

/** In points. A link leads to a little above the heading that it means, and farther above a chapter's. */
const NEAR = { heading: 45, title: 180 };

/** Makes the function that gives the address of the heading that a place lies under. */
export function headingFinder(chapters: Chapter[]): (place: PagePosition, from: Chapter) => string {
  const headings = chapters.flatMap((chapter) => {
    const slugger = new Slugger();
    return chapter.content.filter(isHeading).map(({ block, line }, at) => ({
      chapter,
      line,
      isTitle: !at,
      slug: slugger.slug(textOfContent(block.children)),
    }));
  });
  return ({ page, y }, from) => {
    const isAbove = (line: Line, height: number) => line.page < page || (line.page === page && line.y < height);
    const at = headings.findIndex(({ line }) => !isAbove(line, y - line.size));
    const next = headings[at];
    const isMeant = next && isAbove(next.line, y + (next.isTitle ? NEAR.title : NEAR.heading));
    const { chapter, isTitle, slug } = isMeant || !at ? next! : headings.at(next ? at - 1 : -1)!;
    return chapter === from ? `#${slug}` : `#/${chapter.name}${isTitle ? '' : `#${slug}`}`;
  };
}
