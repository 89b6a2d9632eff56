import Slugger from 'github-slugger';
import { textBlocks } from './blocks.ts';
import { plainText } from './plain-text.ts';

export interface Heading {
  level: number;
  text: string;
  /** The fragment that GitHub gives it. */
  slug: string;
  /** Where its line begins. */
  offset: number;
  /** It stands in a quotation, such as a callout, and so begins no section. */
  isQuoted: boolean;
}

/** The headings of a Markdown body that has no frontmatter. */
export function findHeadings(markdown: string): Heading[] {
  const slugger = new Slugger();
  return textBlocks(markdown)
    .filter((block) => block.kind === 'heading')
    .map(({ start, end, level, lineStart }) => {
      const source = markdown.slice(start, end).trimEnd();
      const text = plainText(source.replace(/(?:^|[ \t])#+$/, ''));
      return {
        level: level!,
        text,
        slug: slugger.slug(text),
        offset: lineStart,
        isQuoted: markdown.slice(lineStart, start).includes('>'),
      };
    });
}
