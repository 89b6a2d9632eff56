// The pages of one file link to each other as `#/<name>` until it is known where they go.
import { findHeadings } from '../markdown/scan/headings.ts';
import { rewriteLinks } from '../markdown/scan/links.ts';
import { type ConvertedPage, withMarkdown } from '../model/converted-page.ts';

export const partAddress = (name: string, fileUrl: string): string => new URL(`#/${name}`, fileUrl).href;

export function withPartsAt<Page extends { markdown: string }>(page: Page, fileUrl: string): Page {
  const absolute = (url: string) => (url.startsWith('#/') ? partAddress(url.slice(2), fileUrl) : undefined);
  return withMarkdown(page, rewriteLinks(page.markdown, absolute));
}

function oneLevelDown(markdown: string): string {
  const starts = new Set(findHeadings(markdown).map(({ offset }) => offset));
  return markdown.replace(/^#{1,5} /gm, (signs, at) => (starts.has(at) ? `#${signs}` : signs));
}

/** The pages of one file as a single text, for printing. */
export function withPartsJoined({ parts, ...page }: ConvertedPage): ConvertedPage {
  if (!parts?.length) return page;
  const all = [{ ...page, name: '' }, ...parts.map((part) => ({ ...part, markdown: oneLevelDown(part.markdown) }))];
  const joined = all.map(({ markdown }) => markdown).join('\n');
  const slugs = new Map(findHeadings(joined).map(({ offset, slug }) => [offset, `#${slug}`]));
  let offset = 0;
  const places = new Map<string, string | undefined>();
  for (const { name, markdown } of all) {
    places.set(`#/${name}`, slugs.get(offset));
    offset += markdown.length + 1;
  }
  return {
    ...page,
    markdown: rewriteLinks(joined, (url) => places.get(url)),
    tokens: all.reduce((sum, { tokens }) => sum + tokens, 0),
    links: all.flatMap(({ links }) => links),
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}
