import * as z from 'zod';
import { UsageError } from '../../../src/engine/base/errors.ts';
import { count } from '../../../src/engine/base/plural.ts';
import { findSection } from '../../../src/engine/search/section.ts';
import { decodeLeniently } from '../../../src/engine/url/web-url.ts';
import { locatePage } from '../locate.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

function fromLine(file: string, line: number): string {
  const lines = file.split(/(?<=\n)/);
  if (line > lines.length) throw new UsageError(`line: the page has only ${count(lines.length, 'line')}.`);
  return lines.slice(line - 1).join('');
}

export const readDoc = ({ catalog }: Served): Tool =>
  tool({
    name: 'read_doc',
    description:
      'Reads a stored page as Markdown: all of it, one section, or from a line on. A long text comes in parts.',
    annotations: READS_FOLDERS,
    input: {
      path: shortText.describe(
        "The page's file, as search_docs and list_docs give it, its source URL, or an API's operation such as POST /pets/{id}.",
      ),
      section: shortText.optional().describe("A heading, a heading's slug, or an API name."),
      line: z
        .int()
        .min(1)
        .optional()
        .describe(
          'The line to begin at. With a section, it picks among those of one name, and among the parts of a long one.',
        ),
      offset,
    },
    async run({ path, line = 1, offset, ...asked }) {
      // A link between pages has the form `file.md#slug`.
      const [, name = path, fragment] = /^(.+\.md)#(.+)$/is.exec(path) ?? [];
      const section = asked.section ?? (fragment && decodeLeniently(fragment));
      const located = locatePage(catalog, name);
      if (!located)
        throw new UsageError(`${name} is not a page of a served corpus. search_docs and list_docs give the paths.`);
      const { page, file } = located;
      const part = section ? findSection(file, section, line) : { line, text: fromLine(file, line) };
      if (!part)
        throw new UsageError(
          `The page has no section ${JSON.stringify(section)}. list_docs with the page's path lists them.`,
        );
      const rest = (next: number) =>
        `Call again with the same arguments and offset=${next}, or ask for one section: list_docs with the page's path lists them.`;
      const head = part.line > 1 && !offset ? `From line ${part.line} of the file.` : '';
      return { head, untrusted: { source: page.sourceUrl, text: part.text, offset, rest } };
    },
  });
