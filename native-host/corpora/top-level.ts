// A large manual's pages are too many to list, and a reader would begin with its parts.
import { posix } from 'node:path';
import type { ListedPage } from '../../src/engine/corpus/files/listing.ts';
import { decodeLeniently } from '../../src/engine/url/web-url.ts';

type Page = Pick<ListedPage, 'outputPath' | 'title' | 'tokens'>;

export interface TopLevel {
  /** Each ends with a slash. */
  folders: { path: string; pages: Page[] }[];
  pages: Page[];
}

/** About 1,300 tokens. */
export const MOST_ENTRIES = 80;
/** The target of a link that begins an outermost list item or a heading. */
const OUTER_LINK = /^(?:[-*+]|\d+\.|#+) [^[\n]{0,20}\[[^\n]*?\]\(([^)#\s]+)/gm;

/** Those that the first page's table of contents has at its outermost level, or else the first in the site's order. */
function chapters(pages: Page[], read: (path: string) => string | undefined): Page[] {
  const { outputPath: first } = pages[0]!;
  const links = [...(read(first) ?? '').matchAll(OUTER_LINK)];
  const listed = new Set(links.map(([, target]) => posix.join(posix.dirname(first), decodeLeniently(target!))));
  const found = pages.filter(({ outputPath }) => outputPath === first || listed.has(outputPath));
  return (found.length > 2 ? found : pages).slice(0, MOST_ENTRIES);
}

/** `pages` are in the site's order, and their paths begin with `prefix`. */
export function topLevelOf(pages: Page[], prefix: string, read: (path: string) => string | undefined): TopLevel {
  const byFolder = new Map<string, Page[]>();
  for (const page of pages) {
    const folder = page.outputPath.slice(0, page.outputPath.indexOf('/', prefix.length) + 1);
    (byFolder.get(folder) ?? byFolder.set(folder, []).get(folder)!).push(page);
  }
  const groups = [...byFolder].map(([path, pages]) => ({ path, pages }));
  if (groups.length === 1 && groups[0]!.path) return topLevelOf(pages, groups[0]!.path, read);
  const folders = groups.filter((group) => group.path && group.pages.length > 1);
  const inFolders = new Set(folders.flatMap((folder) => folder.pages));
  const loose = pages.filter((page) => !inFolders.has(page));
  return {
    folders: folders.slice(0, MOST_ENTRIES),
    pages: loose.length > MOST_ENTRIES ? chapters(loose, read) : loose,
  };
}
