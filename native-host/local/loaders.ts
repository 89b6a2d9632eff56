import type { Loaders } from '../../src/engine/load/loader.ts';
import { baseOf, type FolderSettings } from '../../src/engine/sources/listed/folder.ts';
import { realPathOf } from '../bridge/repository.ts';
import { diskLoader } from './disk-loader.ts';
import { listFiles } from './list-files.ts';

/** What a crawl of the folder `root` into `output` has in place of the network. */
export const folderLoaders = (settings: FolderSettings, root: string, output: string): Loaders => ({
  fetch: diskLoader(root, baseOf(settings)),
  files: async () =>
    settings.file
      ? { documents: [{ path: settings.file }], others: new Map() }
      : listFiles(root, realPathOf(output), settings.within),
});
