import { collapse } from '../html/tree/element.ts';
import { findHeadings } from '../markdown/scan/headings.ts';
import { findLinks, removeLinks, rewriteLinks } from '../markdown/scan/links.ts';
import { withoutOuterBlankLines } from '../markdown/text-layout.ts';
import { countWords, estimateTokens } from '../markdown/tokens.ts';
import { fenced } from '../markdown/write/rules/code.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import type { ConvertedPage, ConvertOptions, PageLink, Strategy, WrittenPage } from '../model/converted-page.ts';
import { Addresses } from '../url/page-addresses.ts';
import { fileNameOf } from '../url/web-url.ts';
import type { TextKind } from './text-kind.ts';

interface Body {
  title: string;
  markdown: string;
}

export const titleLine = (title: string): string =>
  title ? `${writeMarkdown([{ type: 'heading', level: 1, children: [title] }])}\n` : '';

function markdownBody(text: string, fileName: string): Body {
  const body = withoutOuterBlankLines(text);
  const headings = findHeadings(body).filter(({ isQuoted }) => !isQuoted);
  const own = headings.find(({ level }) => level === 1);
  const title = (own ?? headings[0])?.text || fileName;
  // A rule at the very top would be taken for frontmatter.
  return { title, markdown: (body.startsWith('---') ? titleLine(title) : '') + body };
}

function bodyOf(text: string, kind: TextKind, fileName: string): Body {
  if (!text.trim()) return { title: fileName, markdown: '' };
  if (kind.kind !== 'code') return markdownBody(text, fileName);
  return { title: fileName, markdown: titleLine(fileName) + fenced(withoutOuterBlankLines(text), kind.language) };
}

/** Markdown and plain text pass through with their links made absolute. Data and source code go in a fence. */
export function convertVerbatim(text: string, kind: TextKind, options: ConvertOptions): ConvertedPage {
  const body = bodyOf(text.replace(/\r\n?/g, '\n'), kind, collapse(fileNameOf(options.url)).trim());
  const addresses = new Addresses(options.url);
  const fromRoot = (url: string) => url.replace(/^(?=\/(?!\/))/, () => options.rootUrl ?? '');
  const absolute = rewriteLinks(body.markdown.trimEnd(), (url) =>
    /^(?:#|$|[a-z][a-z\d+.-]*:)/i.test(url) ? undefined : addresses.resolve(fromRoot(url))?.url,
  );

  const links = new Map<string, PageLink>();
  for (const link of findLinks(absolute)) {
    const address = link.kind === 'link' ? addresses.resolve(link.url) : undefined;
    if (!address || address.local !== undefined || !/^https?:/.test(address.url) || links.has(address.url)) continue;
    links.set(address.url, { url: address.url, text: link.text.slice(0, 100), kind: 'content' });
  }
  const markdown = absolute && `${options.includeLinks === false ? removeLinks(absolute) : absolute}\n`;
  return { ...verbatimPage(body.title, markdown), links: [...links.values()] };
}

/** The page for Markdown that is already written. */
export function verbatimPage(title: string, markdown: string): ConvertedPage {
  const codeBlocks = Math.floor((markdown.match(/^[ \t>]*(?:```|~~~)/gm)?.length ?? 0) / 2);
  return {
    title,
    markdown,
    tokens: estimateTokens(markdown),
    strategy: markdown ? 'verbatim' : 'none',
    warnings: [],
    links: [],
    anchors: {},
    signals: {
      needsRendering: false,
      passwordField: false,
      form: false,
      codeBlocks,
      emptyPanels: 0,
      words: countWords(markdown),
    },
    removals: [],
  };
}

/** The page for what a format has written, with the further ones as its parts. */
export function writtenPages(pages: WrittenPage[], strategy: Strategy, options: ConvertOptions): ConvertedPage {
  const [first, ...parts] = pages.map(({ markdown, ...fields }) => {
    const page = convertVerbatim(markdown, { kind: 'markdown' }, options);
    const isPart = ({ url }: PageLink) => url.startsWith(`${options.url?.replace(/#.*/s, '')}#/`);
    return { ...page, ...fields, strategy, links: page.links.filter((link) => !isPart(link)) };
  });
  const { name, ...page } = first!;
  return { ...page, parts };
}

export function asRepositoryFile(
  converted: ConvertedPage,
  text: string,
  { url, filePath }: ConvertOptions,
): ConvertedPage {
  // An HTML template may have no content but its markup.
  const page = converted.markdown ? converted : convertVerbatim(text, { kind: 'code', language: 'html' }, { url });
  const title = page.title && page.title !== fileNameOf(url) ? page.title : filePath!;
  return { ...page, title, markdown: page.markdown || `${titleLine(title).trimEnd()}\n` };
}
