import * as z from 'zod';
import { UsageError } from '../../../src/engine/base/errors.ts';
import { count } from '../../../src/engine/base/plural.ts';
import { namesInQuery } from '../../../src/engine/search/names.ts';
import { findSection, guessSection, type Section } from '../../../src/engine/search/section.ts';
import { decodeLeniently } from '../../../src/engine/url/web-url.ts';
import type { CorpusCatalog } from '../../corpora/catalog.ts';
import type { SearchHit } from '../../operations/search.ts';
import { recordedSection } from '../fragment.ts';
import { type LocatedPage, locatePage } from '../locate.ts';
import type { Reply } from '../reply.ts';
import { hitsInTime, STILL_INDEXING } from '../searching.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

/** `file.md#slug`, or an address with a fragment that is not the route of a single-page site. */
const WITH_FRAGMENT = /^(.+\.md)#(.+)$|^(https?:.+?)#(?!!?\/)(.+)$/is;
const NAMESAKES = 10;

function fromLine(file: string, line: number): string {
  const lines = file.split(/(?<=\n)/);
  if (line > lines.length) throw new UsageError(`line: the page has only ${count(lines.length, 'line')}.`);
  return lines.slice(line - 1).join('');
}

function replyWith({ page }: LocatedPage, part: Section, offset: number, note = ''): Reply {
  const rest = (next: number) =>
    `Call again with the same arguments and offset=${next}, or ask for one section: list_docs with the page's path lists them.`;
  const head = offset ? '' : `${part.line > 1 ? `From line ${part.line} of the file.` : ''} ${note}`.trim();
  return { head, untrusted: { source: page.sourceUrl, text: part.text, offset, rest } };
}

async function readSection(located: LocatedPage, section: string, line: number, offset: number): Promise<Reply> {
  const anchor = section.replace(/^#/, '');
  const found =
    findSection(located.file, section, line, located.page.title) ?? (await recordedSection(located, anchor));
  if (found) return replyWith(located, found, offset);
  const guessed = guessSection(located.file, anchor);
  if (guessed)
    return replyWith(located, guessed, offset, 'The file has no such anchor, but this entry is named like its end.');
  throw new UsageError(
    `The page has no section ${JSON.stringify(section)}. list_docs with the page's path lists them.`,
  );
}

/** Of the hits for a name, those that define it, one to a page. */
function definitions(catalog: CorpusCatalog, name: string, hits: SearchHit[]) {
  const firsts = hits.filter((hit, rank) => hits.findIndex(({ path }) => path === hit.path) === rank);
  return firsts.flatMap(({ path, line, title }) => {
    const located = locatePage(catalog, path);
    const part = located && findSection(located.file, name, line, `${title} ${located.page.outputPath}`);
    return part ? [{ located, part }] : [];
  });
}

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
    async run({ path, line = 1, offset, ...asked }, call) {
      const [name = path, fragment] = WITH_FRAGMENT.exec(path)?.slice(1).filter(Boolean) ?? [];
      const section = asked.section ?? (fragment && decodeLeniently(fragment));
      const located = locatePage(catalog, name);
      if (located && section) return readSection(located, section, line, offset);
      if (located) return replyWith(located, { line, text: fromLine(located.file, line) }, offset);
      const isName = !section && !/\.md$|[/\\]/i.test(name) && namesInQuery(name).isLookup;
      const hits = isName ? await hitsInTime(catalog.corpora(), name, { limit: NAMESAKES }, call) : [];
      if (!hits) return { head: STILL_INDEXING };
      const [best, ...others] = definitions(catalog, name, hits);
      if (!best)
        throw new UsageError(
          `${name} is not a page of a served corpus${isName ? ', and no entry of that name was found' : ''}. search_docs and list_docs give the paths.`,
        );
      const note = others.length ? 'Other pages define that name too; search_docs lists them.' : '';
      return replyWith(best.located, best.part, offset, note);
    },
  });
