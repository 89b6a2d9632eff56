import { findHeadings } from '../../markdown/scan/headings.ts';
import { rewriteLinks } from '../../markdown/scan/links.ts';

/** `{#id}`, `{ #id }` or `\{#id}` after a heading's text. */
const HEADING_ID = /[ \t]\\?\{:? ?#([\w.:-]+) ?\\?\}[ \t]*$/;

/** Takes off the ids that headings were given. Links to one then lead to the heading's own slug, which `anchors` has. */
export function withoutHeadingIds(markdown: string): { markdown: string; anchors: Record<string, string> } {
  if (!/\{:? ?#/.test(markdown)) return { markdown, anchors: {} };
  const ids: (string | undefined)[] = [];
  let [bare, done] = ['', 0];
  for (const { offset } of findHeadings(markdown)) {
    const end = (markdown.indexOf('\n', offset) + 1 || markdown.length + 1) - 1;
    const found = HEADING_ID.exec(markdown.slice(offset, end));
    ids.push(found?.[1]);
    if (found) [bare, done] = [bare + markdown.slice(done, offset + found.index), end];
  }
  bare += markdown.slice(done);
  const slugs = new Map(
    findHeadings(bare).flatMap(({ slug }, at) => (ids[at] && ids[at] !== slug ? [[ids[at], slug]] : [])),
  );
  const moved = (url: string) =>
    url[0] === '#' && slugs.has(url.slice(1)) ? `#${slugs.get(url.slice(1))}` : undefined;
  return { markdown: rewriteLinks(bare, moved), anchors: Object.fromEntries(slugs) };
}
