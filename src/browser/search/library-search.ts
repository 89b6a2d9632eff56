import { toBytes } from '../../engine/base/bytes.ts';
import { sha256 } from '../../engine/base/hash.ts';
import { VERSION } from '../../engine/base/version.ts';
import type { CorpusPage } from '../../engine/model/page.ts';
import { answer } from '../../engine/search/answer.ts';
import type { Doubts } from '../../engine/search/doubts.ts';
import { hitOf, type PassageHit } from '../../engine/search/hit.ts';
import { type IndexHome, withIndexes } from '../../engine/search/open-indexes.ts';
import type { SearchIndex } from '../../engine/search/search-index.ts';
import { type OpenCorpus, openCorpus } from '../client/read-corpus.ts';
import { openIndexFile, openInMemory } from './index-file.ts';

export interface LibraryQuery {
  query: string;
  limit: number;
  /** A corpus is read again when its revision changes. */
  corpora: { id: string; revision: string }[];
}

export interface LibraryHit extends PassageHit {
  corpusId: string;
  path: string;
  title: string;
}

export interface LibraryAnswer {
  hits: LibraryHit[];
  doubts: Doubts;
}

export type OnIndexing = (corpusId: string, percent: number) => void;

interface Contents {
  revision: string;
  open?: OpenCorpus;
  /** Changes whenever any page's file may have. */
  digest: string;
  pages: Map<string, CorpusPage>;
}

const known = new Map<string, Contents>();

const hashOf = (text: string): Promise<string> => sha256(toBytes(text));

async function contentsOf(id: string, revision: string): Promise<Contents> {
  if (known.get(id)?.revision !== revision) {
    const open = await openCorpus(id);
    const pages = open?.corpus.pages ?? [];
    const versions = pages.map(({ outputPath, contentSha256 }) => outputPath + contentSha256);
    const digest = await hashOf([VERSION, open?.corpus.completedAt, ...versions].join());
    known.set(id, { revision, open, digest, pages: new Map(pages.map((page) => [page.outputPath, page])) });
  }
  return known.get(id)!;
}

/** The index is made from the very text that the reader shows, so that a hit's line is the reader's. */
async function fileAt({ open, pages }: Contents, path: string): Promise<string | undefined> {
  const page = pages.get(path);
  return page && open!.fileOf(page);
}

async function followCorpus(index: SearchIndex, id: string, revision: string, onIndexing: OnIndexing): Promise<void> {
  const contents = await contentsOf(id, revision);
  const { digest, pages } = contents;
  if (index.revision === digest) return;
  // A file also changes with the pages that it links to, and with those that link into it.
  const stamps = new Map<string, string>();
  for (const path of pages.keys()) stamps.set(path, await hashOf((await fileAt(contents, path)) ?? ''));
  let told = -1;
  await index.update(
    digest,
    stamps,
    async (path) => ({
      title: pages.get(path)!.title,
      url: pages.get(path)!.sourceUrl,
      file: await fileAt(contents, path),
    }),
    (done, total) => {
      const percent = Math.floor((100 * done) / total);
      if (percent > told) onIndexing(id, (told = percent));
    },
  );
}

/** One call at a time. */
export async function searchLibrary(
  { query, limit, corpora }: LibraryQuery,
  onIndexing: OnIndexing,
): Promise<LibraryAnswer> {
  const homes = corpora.map(({ id, revision }): IndexHome & { revision: string } => ({
    key: id,
    revision,
    openFile: () => openIndexFile(id),
    openInMemory,
    update: (index) => followCorpus(index, id, revision, onIndexing),
  }));
  const { homeOf, matches, ...doubts } = await withIndexes(homes, ({ homeOf, faults }) => {
    if (faults.length) throw faults[0]![1];
    return { homeOf, ...answer([...homeOf.keys()], [query], limit) };
  });
  const hits: LibraryHit[] = [];
  for (const match of matches) {
    const [{ key: corpusId, revision }, { path, title }] = [homeOf.get(match.index)!, match.page];
    const file = await fileAt(await contentsOf(corpusId, revision), path);
    if (file !== undefined) hits.push({ ...hitOf(match, file), corpusId, path, title });
  }
  return { hits, doubts };
}
