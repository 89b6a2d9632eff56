import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { tryOr } from '../base/try-or.ts';
import { collapse } from '../html/tree/element.ts';
import { frontmatterIn } from '../markdown/scan/frontmatter.ts';
import { findHeadings } from '../markdown/scan/headings.ts';
import { findLinks, removeLinks, rewriteLinks } from '../markdown/scan/links.ts';
import { countWords, estimateTokens } from '../markdown/tokens.ts';
import { fenced } from '../markdown/write/rules/code.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import type { ConvertedPage, ConvertOptions, PageLink, Strategy, WrittenPage } from '../model/converted-page.ts';
import { Addresses } from '../url/page-addresses.ts';
import { fileNameOf } from '../url/web-url.ts';
import type { TextKind } from './text-kind.ts';

const HEADING_ID = /\s*\{#([\w.:-]+)\}$/;

interface Body {
  title: string;
  markdown: string;
}

const withoutOuterBlankLines = (text: string) =>
  text.slice(text.lastIndexOf('\n', Math.max(0, text.search(/\S/))) + 1).trimEnd();
export const titleLine = (title: string): string =>
  title ? `${writeMarkdown([{ type: 'heading', level: 1, children: [title] }])}\n` : '';

/** The document's own frontmatter. Keys other than the title are kept in a fence, so that there is no second block. */
function splitFrontmatter(text: string): { title: string; kept: string; rest: string } {
  const block = frontmatterIn(text);
  if (!block) return { title: '', kept: '', rest: text };
  const { whole, source, language } = block;
  const parse = () => (load(source, { schema: FAILSAFE_SCHEMA }) ?? {}) as { title?: unknown };
  const yaml = language === 'yaml' ? tryOr(parse, undefined) : undefined;
  const written = yaml === undefined ? /^title\s*[:=]\s*(["']?)(.+)\1\s*$/m.exec(source)?.[2] : yaml.title;
  const title = typeof written === 'string' ? collapse(written).trim() : '';
  const saysMore = source.trim() && !(title && /^title\b.*$/.test(source.trim()));
  return {
    title,
    kept: saysMore ? `${fenced(source, language)}\n\n` : '',
    rest: text.slice(whole.length),
  };
}

function markdownBody(text: string, fileName: string): Body {
  const { title: declared, kept, rest } = splitFrontmatter(text);
  const body = withoutOuterBlankLines(rest);
  const headings = findHeadings(body);
  const own = headings.find(({ level }) => level === 1);
  const title = declared || (own ?? headings[0])?.text.replace(HEADING_ID, '') || fileName;
  if (own?.offset === 0 && kept && body[0] === '#') {
    const lineEnd = body.indexOf('\n') + 1 || body.length;
    return {
      title,
      markdown: `${body.slice(0, lineEnd).trimEnd()}\n\n${kept}${withoutOuterBlankLines(body.slice(lineEnd))}`,
    };
  }
  const needsTitle = !own && (declared || body.startsWith('---'));
  return { title, markdown: (needsTitle ? titleLine(title) : '') + kept + body };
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
  const named = absolute.includes('{#') ? findHeadings(markdown) : [];
  const anchors = named.flatMap(({ text, slug }) =>
    HEADING_ID.test(text) ? [[HEADING_ID.exec(text)![1]!, slug]] : [],
  );
  return { ...verbatimPage(body.title, markdown), links: [...links.values()], anchors: Object.fromEntries(anchors) };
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
