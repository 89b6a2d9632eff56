import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, '../../fixtures/pages');

/** Each page, with the path of the Markdown that it must give. */
export const FIXTURES = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.html'))
  .map((file) => ({
    name: file.replace(/\.html$/, ''),
    html: readFileSync(join(FOLDER, file), 'utf8'),
    expectedFile: join(FOLDER, file.replace(/html$/, 'md')),
  }));
