import { join } from 'node:path';
import * as z from 'zod';
import { count } from '../../../src/engine/base/plural.ts';
import type { PageDiff } from '../../changes/compare.ts';
import { shownPath } from '../../corpora/catalog.ts';
import { type CorpusReader, unusable } from '../../corpora/reader.ts';
import { diff } from '../../operations/diff.ts';
import { corporaUnder, noCorpus } from '../corpora.ts';
import { oneLine } from '../reply.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

/** The diff of an added page would be the page itself, which read_doc gives. */
function pageEntry({ change, url, path, diff }: PageDiff, dir: string, withDiffs: boolean): string {
  const line = oneLine(`${change} ${path ? `${shownPath(join(dir, path))} ` : ''}(${url})`);
  if (!withDiffs || change !== 'changed') return line;
  return `${line}\n${diff?.trimEnd() ?? 'The earlier text is no longer kept.'}\n`;
}

async function corpusEntry(corpus: CorpusReader, withDiffs: boolean): Promise<string> {
  try {
    const { counts, pages, to } = (await diff({ dir: corpus.dir, text: withDiffs })).sources[0]!;
    const totals = Object.entries(counts).map(([change, pages]) => `${pages} ${change}`);
    const heading = oneLine(`${shownPath(corpus.dir)}, run of ${to}: ${totals.join(', ')}`);
    // A first crawl adds every page, which would bury the changes of the other corpora.
    if (counts.added === pages.length && !counts.unchanged)
      return `${heading}\nEvery page is new; list_docs lists them.`;
    return [heading, ...pages.map((page) => pageEntry(page, corpus.dir, withDiffs))].join('\n');
  } catch (error) {
    return oneLine(unusable(corpus, error));
  }
}

export const docsChanges = ({ catalog }: Served): Tool =>
  tool({
    name: 'docs_changes',
    description:
      'Tells which pages the last crawl or refresh of each corpus added, changed and removed, with a unified diff of each changed page. It loads nothing: crawl_docs refreshes a corpus.',
    annotations: READS_FOLDERS,
    input: {
      corpus: shortText.optional().describe('Only this corpus, by its path in list_docs.'),
      diffs: z.boolean().default(true).describe('False lists the pages alone.'),
      offset,
    },
    async run({ corpus, diffs, offset }) {
      const corpora = corporaUnder(catalog, corpus);
      if (!corpora.length) return { head: noCorpus(catalog) };
      const entries = await Promise.all(corpora.map((one) => corpusEntry(one, diffs)));
      return {
        head: `The last run of ${count(corpora.length, 'corpus', 'corpora')}.`,
        untrusted: { source: 'the source URL of each page', text: entries.join('\n\n'), offset },
      };
    },
  });
