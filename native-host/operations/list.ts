import { CorpusCatalog } from '../corpora/catalog.ts';
import { type CorpusInfo, describeCorpus } from '../corpora/describe.ts';

export interface ListOptions {
  /** The folders to look under. The default is the working directory. */
  dirs?: string[];
}

/** The corpora under some folders. It makes no request. */
export const list = async ({ dirs = [] }: ListOptions = {}): Promise<CorpusInfo[]> =>
  new CorpusCatalog(dirs).corpora().map(describeCorpus);
