import { join } from 'node:path';
import { UsageError } from '../../../src/engine/base/errors.ts';
import { count } from '../../../src/engine/base/plural.ts';
import { outlineOf } from '../../../src/engine/search/section.ts';
import { shownPath } from '../../corpora/catalog.ts';
import { describeCorpus, versionText } from '../../corpora/describe.ts';
import type { CorpusReader } from '../../corpora/reader.ts';
import { corporaUnder, type LocatedPage, locatePage, placesOf } from '../locate.ts';
import { oneLine, type Reply } from '../reply.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

export const NO_CORPUS = 'There is no corpus in the served folders yet. crawl_docs makes one.';

const listed = (head: string, source: string, lines: string[], offset: number): Reply => ({
  head,
  untrusted: { source, text: lines.map(oneLine).join('\n'), offset },
});

function corpusLine(corpus: CorpusReader): string {
  const info = describeCorpus(corpus);
  const { path, title, source, pages, tokens, updatedAt, complete, heldBack, failed, error } = info;
  if (error) return `${path}: UNUSABLE: ${error}`;
  const facts = [
    count(pages, 'page'),
    tokens && `about ${count(tokens, 'token')}`,
    `from ${source}`,
    `crawled ${updatedAt}`,
    !complete && (heldBack ? 'HELD BACK: the last refresh met an outage' : 'INCOMPLETE: a limit cut the crawl short'),
    failed && `${count(failed, 'URL')} failed`,
    `title ${JSON.stringify(title)}`,
    versionText(info) && `version ${versionText(info)}`,
  ];
  return `${path}: ${facts.filter(Boolean).join(', ')}`;
}

function outline({ page, file }: LocatedPage, offset: number): Reply {
  const lines = outlineOf(file).map(({ kind, line, level, trail, slug, names }) =>
    kind === 'heading' ? `${line}: ${'#'.repeat(level)} ${trail.at(-1)} (${slug})` : `${line}: ${names.join(', ')}`,
  );
  return listed(
    'The headings and API entries of the page, by line. read_doc takes each as its section.',
    page.sourceUrl,
    lines,
    offset,
  );
}

function pagesIn({ corpus, below }: ReturnType<typeof placesOf>[number], offset: number): Reply {
  const { pages } = corpus.contents();
  const account = corpus.account();
  const lines = (account?.pages ?? [...pages.values()])
    .filter(({ outputPath }) => !below || outputPath.startsWith(`${below}/`))
    .map(
      ({ outputPath, title, tokens }) =>
        `${shownPath(join(corpus.dir, outputPath))}: ${title}${tokens ? ` (${count(tokens, 'token')})` : ''}`,
    );
  if (below && !lines.length) throw new UsageError('That path is neither a page nor a folder of its corpus.');
  return listed(`${count(lines.length, 'page')}.`, account?.scope || shownPath(corpus.dir), lines, offset);
}

export const listDocs = ({ catalog }: Served): Tool =>
  tool({
    name: 'list_docs',
    description:
      'Lists the stored manuals (corpora). With the path of a corpus or of a folder in one, lists its pages; with the path of a page, its headings and API entries.',
    annotations: READS_FOLDERS,
    input: { path: shortText.optional().describe('A corpus, a folder in one, or a page.'), offset },
    async run({ path, offset }) {
      const page = path && locatePage(catalog, path);
      if (page) return outline(page, offset);
      const [place] = path ? placesOf(catalog, path) : [];
      if (place) return pagesIn(place, offset);
      const corpora = corporaUnder(catalog, path);
      if (!corpora.length) return { head: NO_CORPUS };
      const head = `${count(corpora.length, 'corpus', 'corpora')}. Pass one as path to list its pages.`;
      return listed(head, 'corpus manifests', corpora.map(corpusLine), offset);
    },
  });
