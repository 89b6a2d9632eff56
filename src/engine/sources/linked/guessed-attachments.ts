import { memoize } from '../../base/memoize.ts';
import { namesBinaryFile } from '../../formats/index.ts';
import { parametersIn } from '../../url/identity.ts';
import { decodeLeniently } from '../../url/web-url.ts';
import type { Source } from '../source.ts';

const TEXT_FILE = /\.(ya?ml|json|toml|ini|conf|csv|tsv|txt|md|xml|sql|sh|py|patch|log|proto|ipynb)$/i;

/** The name of the file that an address asks for, in its path or else in its query. Every page repeats the menu. */
const fileNameIn = memoize((url) => {
  const names = [url.split('?')[0]!, ...parametersIn(url)].map((part) => decodeLeniently(part).split(/[/=]/).at(-1)!);
  return names.find((name) => name.includes('.') && (TEXT_FILE.test(name) || namesBinaryFile(`/${name}`))) ?? '';
});

/** On a wiki whose program is not known, an attachment is a link to a file on the wiki's own host. */
export const LINKED_FILES: Source['attachments'] = {
  isOne: (url, scope) => !!fileNameIn(url) && url.startsWith(new URL('/', scope).href),
  locate: async (urls) => urls.map((url) => ({ url, name: fileNameIn(url) })),
};
