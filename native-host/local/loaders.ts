import type { Loaders } from '../../src/engine/load/loader.ts';
import { type LocalSettings, sourceFor } from '../../src/engine/sources/index.ts';
import { realPathOf } from '../bridge/repository.ts';
import { diskLoader } from './disk-loader.ts';
import { listFiles } from './list-files.ts';

/** What a crawl of the folder `root` into `output` has in place of the network. */
export const folderLoaders = (settings: LocalSettings, root: string, output: string): Loaders => ({
  fetch: diskLoader(root, new URL('.', sourceFor(settings).address).href),
  files: async () =>
    settings.file
      ? { documents: [{ path: settings.file }], others: new Map() }
      : listFiles(root, realPathOf(output), settings.within),
});
