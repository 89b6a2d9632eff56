import { ExtractionError } from '../base/errors.ts';
import { tryOr } from '../base/try-or.ts';
import { collapse } from '../html/tree/element.ts';
import { findHeadings } from '../markdown/scan/headings.ts';
import { withoutOuterBlankLines } from '../markdown/text-layout.ts';
import { writeMarkdown } from '../markdown/write/write.ts';
import type { WrittenPage } from '../model/converted-page.ts';
import { fileNameOf } from '../url/web-url.ts';
import { cellMarkdown } from './markdown-cell.ts';
import { type Fields, fieldsOf, listOf, textOf } from './model.ts';
import { outputsOf } from './outputs.ts';

/** A first line such as `%%bash` hands the cell to another language. */
const OTHER_LANGUAGE = /^%%(?:script\s+)?(bash|sh|sql|html|javascript|js|latex|markdown|perl|ruby|svg|R)(?=\s)/;
const DEEPEST_HEADING = 6;

export const damagedNotebook = (): ExtractionError =>
  new ExtractionError('unconvertible', 'The notebook is damaged: it is not valid JSON, or has no list of cells.');

function codeBlock(source: string, language: string): string {
  const text = withoutOuterBlankLines(source);
  return text && writeMarkdown([{ type: 'code-block', text, language: /^[\w+#.-]*/.exec(language.toLowerCase())![0] }]);
}

function writeCell(cell: Fields, language: string, url: string | undefined): string[] {
  // Version 3 has `input`, and cells that are a heading.
  const source = textOf(cell['source'] ?? cell['input']);
  switch (cell['cell_type']) {
    case 'markdown':
      return [cellMarkdown(source)];
    case 'heading':
      return [`${'#'.repeat(Math.min(Math.max(Number(cell['level']) || 1, 1), DEEPEST_HEADING))} ${collapse(source)}`];
    case 'code': {
      const chosen = textOf(fieldsOf(fieldsOf(cell['metadata'])['vscode'])['languageId'] ?? cell['language']);
      const outputs = outputsOf(listOf(cell['outputs']), url);
      const code = codeBlock(source, OTHER_LANGUAGE.exec(source)?.[1] ?? (chosen || language));
      return outputs.length ? [code, 'Output:', ...outputs] : [code];
    }
    default:
      return [codeBlock(source, '')];
  }
}

/** Undefined for a text that is no notebook. Nothing in it is run. */
export function convertNotebook(json: string, url: string | undefined): WrittenPage | undefined {
  const notebook = fieldsOf(tryOr(() => JSON.parse(json), undefined));
  if (!Array.isArray(notebook['cells'] ?? notebook['worksheets'])) return undefined;
  const cells = [notebook, ...listOf(notebook['worksheets'])].flatMap((sheet) => listOf(sheet['cells']));
  const metadata = fieldsOf(notebook['metadata']);
  const language = textOf(fieldsOf(metadata['language_info'])['name'] ?? fieldsOf(metadata['kernelspec'])['language']);
  const written = cells.flatMap((cell) => writeCell(cell, language, url)).filter(Boolean);
  const body = written.map((piece) => `${piece.trimEnd()}\n`).join('\n');
  const [first] = findHeadings(body);
  // A rule at the very start would be read as frontmatter.
  if (first?.level === 1 && !body.startsWith('---'))
    return { name: '', title: first.text, markdown: body, warnings: [] };
  const title = collapse(textOf(metadata['title']) || fileNameOf(url)).trim() || 'Notebook';
  const heading = writeMarkdown([{ type: 'heading', level: 1, children: [title] }]);
  return { name: '', title, markdown: `${heading}\n${body}`, warnings: [] };
}
