import { join } from 'node:path';
import { crawl } from '../../../dist/index.js';
import { scratchFolder } from '../../support/command.js';
import { folderContract } from '../../support/folder-contract.js';

folderContract((site) => {
  const dir = join(scratchFolder(), 'corpus');
  const save = async () => (await crawl({ url: site.url, output: dir, delay: 0, render: 'never' })).notices.join(' ');
  return { dir, save };
});
