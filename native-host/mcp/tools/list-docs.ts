import { join } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../../src/engine/base/errors.ts';
import { count } from '../../../src/engine/base/plural.ts';
import { outlineOf } from '../../../src/engine/search/section.ts';
import { type CorpusCatalog, shownPath } from '../../corpora/catalog.ts';
import { type CorpusInfo, versionText } from '../../corpora/describe.ts';
import { type LocatedPage, locatePage, placesOf } from '../../corpora/locate.ts';
import type { CorpusReader } from '../../corpora/reader.ts';
import { staleText } from '../../corpora/stale.ts';
import { standingOf } from '../../corpora/standing.ts';
import { MOST_ENTRIES, topLevelOf } from '../../corpora/top-level.ts';
import { listCorpora } from '../../operations/list.ts';
import { corporaUnder, noCorpus } from '../corpora.ts';
import { oneLine, type Reply } from '../reply.ts';
import { offset, READS_FOLDERS, type Served, shortText, type Tool, tool } from '../tool.ts';

/** A folder of a corpus was asked for to see its pages, so more of them are listed. */
const MOST_IN_FOLDER = 150;

const listed = (head: string, source: string, lines: string[], offset: number): Reply => ({
  head,
  untrusted: { source, text: lines.map(oneLine).join('\n'), offset },
});

function corpusLine(info: CorpusInfo): string {
  const { path, title, source, pages, tokens, updatedAt, complete, heldBack, failed, stale, unrestored, error } = info;
  if (error) return `${path}: UNUSABLE: ${error}`;
  if (unrestored) return `${path}: NOT HERE YET: crawl_docs with this output restores it, from ${source}`;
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
  return `${path}: ${stale ? `${staleText(stale)} ; ` : ''}${facts.filter(Boolean).join(', ')}`;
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

function pagesIn({ corpus, below }: ReturnType<typeof placesOf>[number], all: boolean, offset: number): Reply {
  const account = corpus.account();
  const prefix = below && `${below}/`;
  const pages = (account?.pages ?? [...corpus.contents().pages.values()]).filter(({ outputPath }) =>
    outputPath.startsWith(prefix),
  );
  if (below && !pages.length) throw new UsageError('That path is neither a page nor a folder of its corpus.');
  const isLarge = !all && pages.length > (below ? MOST_IN_FOLDER : MOST_ENTRIES);
  const shown = isLarge ? topLevelOf(pages, prefix, (path) => corpus.read(path)) : { folders: [], pages };
  const pathOf = (path: string) => shownPath(join(corpus.dir, path));
  const lines = [
    ...shown.pages.map(
      ({ outputPath, title, tokens }) =>
        `${pathOf(outputPath)}: ${title}${tokens ? ` (${count(tokens, 'token')})` : ''}`,
    ),
    ...shown.folders.map((folder) => `${pathOf(folder.path)}/: ${count(folder.pages.length, 'page')}`),
  ];
  const more =
    lines.length < pages.length
      ? ' This is the top level. Pass a folder as path for its pages, or all=true for every page.'
      : '';
  return listed(`${count(pages.length, 'page')}.${more}`, account?.scope || shownPath(corpus.dir), lines, offset);
}

async function withStanding(catalog: CorpusCatalog, corpus: CorpusReader, reply: Reply): Promise<Reply> {
  const { stale } = await standingOf(corpus, catalog.lastSeen);
  return stale ? { ...reply, head: `${staleText(stale)}\n${reply.head}` } : reply;
}

export const listDocs = ({ catalog }: Served): Tool =>
  tool({
    name: 'list_docs',
    description:
      'Lists the stored manuals (corpora). With the path of a corpus or of a folder in one, lists its pages, or the top level of many; with the path of a page, its headings and API entries.',
    annotations: READS_FOLDERS,
    input: {
      path: shortText.optional().describe('A corpus, a folder in one, or a page.'),
      all: z.boolean().default(false).describe('Lists every page, however many.'),
      offset,
    },
    async run({ path, all, offset }) {
      const page = path && locatePage(catalog, path);
      if (page) return withStanding(catalog, page.corpus, outline(page, offset));
      const [place] = path ? placesOf(catalog, path) : [];
      if (place) return withStanding(catalog, place.corpus, pagesIn(place, all, offset));
      const infos = await listCorpora(catalog, corporaUnder(catalog, path), path ? [] : catalog.unrestored);
      if (!infos.length) return { head: noCorpus(catalog) };
      const stale = infos.filter((info) => info.stale).length;
      const mending = stale
        ? ` Stale, since another version is installed: ${stale}. The line of each has the command that mends it.`
        : '';
      const head = `${count(infos.length, 'corpus', 'corpora')}. Pass one as path to list its pages.${mending}`;
      return listed(head, 'corpus manifests', infos.map(corpusLine), offset);
    },
  });
