import * as z from 'zod';
import { staleText } from '../../corpora/stale.ts';
import { readFrom, type Remedies } from '../../operations/read.ts';
import { inTime, STILL_INDEXING } from '../searching.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

const TOOLS: Remedies = {
  noPage: 'search_docs and list_docs give the paths.',
  noSection: "list_docs with the page's path lists them.",
};

const rest = (next: number): string =>
  `Call again with the same arguments and offset=${next}, or ask for one section: list_docs with the page's path lists them.`;

export const readDoc = ({ catalog }: Served): Tool =>
  tool({
    name: 'read_doc',
    description:
      'Reads a stored page as Markdown: all of it, one section, the entry of one option, setting or member, or from a line on. A long text comes in parts.',
    annotations: READS_FOLDERS,
    input: {
      path: shortText.describe(
        "The page's file, as search_docs and list_docs give it, its source URL (with or without an #anchor), an API's operation such as POST /pets/{id}, or just a name such as --force or Queue.join.",
      ),
      section: shortText.optional().describe('A heading, an anchor, or the name of an option, a setting or a member.'),
      line: z
        .int()
        .min(1)
        .optional()
        .describe(
          'The line to begin at. With a section, it picks among those of one name, and among the parts of a long one.',
        ),
      offset,
    },
    async run({ path, offset, ...options }, call) {
      const result = await inTime(() => readFrom(catalog, path, options, TOOLS), call);
      if (!result) return { head: STILL_INDEXING };
      const { url, line, text, stale, isGuess, namesakes } = result;
      const notes = [
        line > 1 && `From line ${line} of the file.`,
        isGuess && 'The file has no such anchor, but this entry is named like its end.',
        namesakes && 'Other pages define that name too; search_docs lists them.',
      ];
      const head = [stale && staleText(stale), !offset && notes.filter(Boolean).join(' ')].filter(Boolean).join('\n');
      return { head, untrusted: { source: url, text, offset, rest } };
    },
  });
