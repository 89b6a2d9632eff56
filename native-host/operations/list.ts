import { CorpusCatalog } from '../corpora/catalog.ts';
import { type CorpusInfo, describeCorpus, describeUnrestored } from '../corpora/describe.ts';
import type { CorpusReader } from '../corpora/reader.ts';
import { standingOf } from '../corpora/standing.ts';

export interface ListOptions {
  /** The folders to look under. The default is the working directory, and the workspace around it. */
  dirs?: string[];
}

/** `corpora` and `unrestored` are some of the catalog's. */
export async function listCorpora(
  catalog: CorpusCatalog,
  corpora: CorpusReader[],
  unrestored: string[],
): Promise<CorpusInfo[]> {
  const infos: CorpusInfo[] = [];
  for (const corpus of corpora) {
    const { stale } = await standingOf(corpus, catalog.lastSeen);
    infos.push({ ...describeCorpus(corpus), ...(stale && { stale }) });
  }
  return [...infos, ...unrestored.map(describeUnrestored)];
}

/** The corpora under some folders, and then those that a clone has not restored yet. It makes no request. */
export async function list({ dirs = [] }: ListOptions = {}): Promise<CorpusInfo[]> {
  const catalog = new CorpusCatalog(dirs);
  return listCorpora(catalog, catalog.corpora(), catalog.unrestored);
}
