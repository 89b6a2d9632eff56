import { UsageError } from '../../src/engine/base/errors.ts';
import type { CorpusCatalog } from '../corpora/catalog.ts';
import { corporaNamed } from '../corpora/locate.ts';
import type { CorpusReader } from '../corpora/reader.ts';

export const noCorpus = ({ unrestored }: CorpusCatalog): string =>
  unrestored.length
    ? 'The corpora of this clone are not here yet. list_docs names them, and crawl_docs with one as its output restores it.'
    : 'There is no corpus in the served folders yet. crawl_docs makes one.';

/** The corpora in the folder `path`, or in all the served folders. */
export function corporaUnder(catalog: CorpusCatalog, path: string | undefined): CorpusReader[] {
  if (path === undefined) return catalog.corpora();
  const corpora = corporaNamed(catalog, path);
  if (!corpora.length) throw new UsageError(`There is no corpus at ${path}. list_docs names them all.`);
  return corpora;
}
