import MarkdownIt from 'markdown-it';
import { convertHtml } from '../../../src/engine/html/convert.ts';

export const PAGE_URL = 'https://docs.example.com/guide/page.html';

export const convert = (html, options = {}) => convertHtml(html, { url: PAGE_URL, ...options });

/** A page with a title, and this as the rest of its content. */
export const pageWith = (content) => `<!doctype html><title>Title</title><main><h1>Title</h1>${content}</main>`;

/** The Markdown of some content, without the title above it. */
export const markdownOf = (content, options) =>
  convert(pageWith(content), options)
    .markdown.replace(/^# Title\n\n?/, '')
    .trimEnd();

export const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** An independent parser, which leaves addresses as they are written. */
export const markdownIt = new MarkdownIt({ html: true, maxNesting: 200 });
markdownIt.normalizeLink = (url) => url;
markdownIt.validateLink = () => true;

/** The parser's tokens with the inline ones in their places. */
export const tokensOf = (markdown) => markdownIt.parse(markdown, {}).flatMap((token) => token.children ?? [token]);

/** Seeded, so that a failure can be repeated. Set FUZZ_RUNS for a long run. */
export const runs = (usual) => ({ seed: 20_240_611, numRuns: Number(process.env.FUZZ_RUNS) || usual });
