import { findHeadings } from '../markdown/scan/headings.ts';
import { rewriteLinks } from '../markdown/scan/links.ts';
import { withoutOuterBlankLines } from '../markdown/text-layout.ts';

/** Stands for the address of a picture that is stored in the notebook, until the picture is replaced. */
const STORED = 'offprint-stored-picture';
const STORED_PICTURE = new RegExp(`!\\[([^[\\]]*)\\]\\(${STORED}[^()]*\\)|<img\\s[^<>]*${STORED}[^<>]*>`, 'gi');

/** Jupyter renders each cell alone, so a fence or a comment that a cell leaves open ends with it. */
function closed(markdown: string): string {
  const isClosed = (text: string) => findHeadings(`${text}\n\n# end`).at(-1)?.offset === text.length + 2;
  if (isClosed(markdown)) return markdown;
  const fences = new Set(
    markdown
      .match(/`{3,}|~{3,}/g)
      ?.reverse()
      .slice(0, 4),
  );
  const endings = [...fences, '$$', '-->', '</pre>', '</script>', '</style>', '</textarea>'];
  return endings.map((ending) => `${markdown}\n${ending}`).find(isClosed) ?? markdown;
}

/** A cell's Markdown as its author wrote it, with the description of each stored picture in the picture's place. */
export function cellMarkdown(source: string): string {
  const marked = rewriteLinks(source, (url, kind) =>
    kind === 'image' && /^(?:attachment|data):/i.test(url) ? STORED : undefined,
  );
  const markdown = marked.replace(STORED_PICTURE, (_all, alt?: string) => (alt ? `[Picture: ${alt}]` : '[Picture]'));
  return closed(withoutOuterBlankLines(markdown));
}
