import { ExtractionError } from '../base/errors.ts';
import { type Block, type Link, textOfContent, visitContent } from '../markdown/content.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import type { ConvertOptions, WrittenPage } from '../model/converted-page.ts';
import { withBookmarks } from './bookmarks.ts';
import { headingFinder } from './chapter-links.ts';
import { allChapters, type Chapter, chaptersOf } from './chapters.ts';
import { withCode } from './code.ts';
import { withoutContents } from './contents.ts';
import { withUnreadPages } from './doubts.ts';
import { flowOf } from './flow.ts';
import { type Footnotes, takeFootnotes } from './footnotes.ts';
import { withFormulas } from './formulas.ts';
import { withHeadings } from './headings.ts';
import { InlineWriter } from './inline.ts';
import { bodySizeOf, Layout } from './layout.ts';
import { folded, printedLines } from './lines.ts';
import { type Found, isHeading, isLine, type Line } from './model.ts';
import { type PdfText, readDocument } from './read-document.ts';
import { inReadingOrder } from './reading-order.ts';
import { linesAndTables } from './ruled-tables.ts';
import { withoutRunningHeads } from './running-heads.ts';
import { withSignatures } from './signatures.ts';
import { asPiece, withTables } from './tables.ts';
import { titleOf } from './title.ts';

const LISTED_PAGES = 12;

function checkReadable(lines: Line[]): void {
  const text = lines.map((line) => line.text).join('');
  if (!text)
    throw new ExtractionError(
      'unconvertible',
      'The PDF has no text: it seems to be scanned. Run it through OCR first.',
    );
  if (text.replace(/[\ufffd\p{Co}]/gu, '').length < text.length * 0.8)
    throw new ExtractionError(
      'unconvertible',
      "The PDF's fonts do not say which letters they show. Run it through OCR first.",
    );
}

function onPages(pages: number[]): string {
  const numbers = [...new Set(pages)].map((page) => page + 1);
  const more = numbers.length > LISTED_PAGES ? ` and ${numbers.length - LISTED_PAGES} more` : '';
  return `${numbers.length > 1 ? 'pages' : 'page'} ${numbers.slice(0, LISTED_PAGES).join(', ')}${more} of the PDF`;
}

/** Gives a chapter one first-level heading, and leaves no level out under it. */
function settleLevels({ content }: Chapter): void {
  const levels: number[] = [];
  for (const { block } of content.filter(isHeading)) {
    while (levels.length > 1 && levels.at(-1)! >= block.level) levels.pop();
    block.level = Math.min(6, levels.push(block.level));
  }
}

const titleOfChapter = ({ content }: Chapter): string => textOfContent([content[0]!.block]).trim();

function contentsOf({ chapters }: Chapter): Block[] {
  const itemOf = (chapter: Chapter) => {
    const link: Link = { type: 'link', url: `#/${chapter.name}`, children: [titleOfChapter(chapter)] };
    return { type: 'item' as const, children: [{ type: 'paragraph' as const, children: [link] }] };
  };
  if (!chapters.length) return [];
  return [
    { type: 'heading', level: 2, children: ['Contents'] },
    { type: 'list', children: chapters.map(itemOf) },
  ];
}

/** The notes that the blocks mark. Those that nothing marks any more, as in a heading, go by their page. */
function footnotesOf(content: Found[], notes: Footnotes, write: (lines: Line[]) => Block[], until: number): Block[] {
  const marked = new Set<string>();
  visitContent(
    content.map(({ block }) => block),
    (node) => node.type === 'footnote-marker' && marked.add(node.label),
  );
  return [...notes].flatMap(([label, lines]): Block[] => {
    if (!marked.has(label) && !(lines[0] && lines[0].page < until)) return [];
    notes.delete(label);
    return marked.has(label) ? [{ type: 'footnote', label, children: write(lines) }] : write(lines);
  });
}

/** The document's blocks under its title, and the first line of each table that stays as text. */
function contentOf(
  pages: Line[][],
  { bookmarks, title: stated, unread, pages: texts }: PdfText,
  layout: Layout,
  inline: InlineWriter,
) {
  const first = pages.find((lines) => lines.length)!;
  const { title, lines: titleLines } = titleOf(first, stated, bookmarks, layout.bodySize);
  const rest = pages.map((lines) => (lines === first ? lines.filter((line) => !titleLines.includes(line)) : lines));
  const sections = bookmarks.filter((one) => one.page > first[0]!.page || folded(one.title) !== folded(title));
  const unsure: Line[] = [];
  let pieces = withBookmarks(rest, sections, layout).map((piece) => (isLine(piece) ? asPiece(piece, inline) : piece));
  pieces = withoutContents(withHeadings(pieces, sections, layout));
  pieces = withFormulas(withSignatures(pieces, layout, inline), layout);
  pieces = withTables(
    withUnreadPages(pieces, unread),
    texts.map(({ separators }) => separators),
    layout,
    inline,
    unsure,
  );
  return { title, content: flowOf(withCode(pieces, layout), layout, inline), unsure };
}

/** The first page is the document's, and the others are its chapters. */
export async function convertPdf(bytes: Uint8Array, fileName: string, options: ConvertOptions): Promise<WrittenPage[]> {
  const document = await readDocument(bytes, options.characterMaps);
  const drawn = document.pages.map(({ runs, lattices }, page) => linesAndTables(runs, lattices, page));
  const cleared = withoutRunningHeads(drawn, bodySizeOf(printedLines(drawn.flat()))).map(inReadingOrder);
  const lines = printedLines(cleared.flat());
  checkReadable(lines);
  const layout = new Layout(cleared.map((own) => own.filter(({ grid }) => !grid)));
  const inline = new InlineWriter(lines, options.includeLinks !== false);
  const { pages, notes } = takeFootnotes(
    cleared,
    document.pages.map(({ separators }) => separators),
    layout,
  );
  const { title, content: body, unsure } = contentOf(pages, document, layout, inline);
  const heading: Found = {
    block: { type: 'heading', level: 0, children: [title || fileName || 'PDF'] },
    line: { ...lines[0]!, y: 0 },
  };
  const chapters = allChapters(chaptersOf([heading, ...body], !!options.isWhole));
  const addressOf = headingFinder(chapters);
  const noteBlocks = (own: Line[]) => flowOf(withCode(own, layout), layout, inline).map(({ block }) => block);

  return chapters.map((chapter, at) => {
    const { name, content } = chapter;
    const end = chapters[at + 1]?.content[0]!.line ?? { page: Infinity, y: 0 };
    settleLevels(chapter);
    const footnotes = footnotesOf(content, notes, noteBlocks, end.page);
    const blocks = [...content.map(({ block }) => block), ...contentsOf(chapter), ...footnotes];
    visitContent(blocks, (node) => {
      if (node.type === 'link' && inline.places.has(node)) node.url = addressOf(inline.places.get(node)!, chapter);
    });
    const later = unsure.findIndex(({ page, y }) => page > end.page || (page === end.page && y > end.y));
    const tables = unsure.splice(0, later < 0 ? unsure.length : later).map(({ page }) => page);
    const unread = at ? [] : document.unread;
    const warnings = [
      tables.length ? `A table on ${onPages(tables)} could not be read surely, and stays as aligned text.` : [],
      unread.length ? `No text could be read on ${onPages(unread)}, which may be scanned or damaged.` : [],
    ].flat();
    return { name, title: titleOfChapter(chapter), markdown: writeMarkdown(blocks), warnings };
  });
}
