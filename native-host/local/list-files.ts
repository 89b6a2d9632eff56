import fs from 'node:fs';
import { extname, join } from 'node:path';
import { compareText } from '../../src/engine/base/order.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { hasBinaryEnding } from '../../src/engine/formats/binary.ts';
import { documentNamed, isApiDescription } from '../../src/engine/formats/index.ts';
import type { FileList } from '../../src/engine/load/loader.ts';
import { isPassedOver } from '../corpora/find.ts';
import { holdsManifest } from '../corpora/listing.ts';
import { reach } from './reach.ts';
import { readFile, unpackedName } from './read-file.ts';

const PAGE = /\.(x?html|htm|mdx?|markdown|rst|adoc|asciidoc|ipynb|mht(ml)?)$/i;
const DATA = /\.(json|ya?ml)$/i;
const PART_OF_A_SITE = /\.(css|[cm]?js|map)$/i;
/** Office keeps such a file beside each one that is open. */
const OFFICE_LOCK = /^~\$/;
const FRONT_PAGE = /^(index|readme)\./i;

/** One that cannot be read is listed too, so that its failure is told. */
const describesApi = (file: string): Promise<boolean> =>
  readFile(file).then(isApiDescription, () => /openapi|swagger/i.test(file));

/** The documents under `root`, each folder's front page first. Hidden folders, packages and corpora are passed over. */
export async function listFiles(root: string, output: string, within?: string[]): Promise<FileList> {
  const list: FileList = { documents: [], others: new Map() };
  const add = (path: string, whyNot?: string) => void list.documents.push({ path, whyNot });

  const isWanted = (path: string) =>
    !within || within.some((one) => `${path}/`.startsWith(`${one}/`) || one.startsWith(`${path}/`));

  async function addFile(path: string, name: string): Promise<void> {
    const real = reach(root, path);
    const shown = unpackedName(path);
    if (!PAGE.test(name) && !documentNamed(extname(name)) && !(real && DATA.test(name) && (await describesApi(real)))) {
      const ending = extname(name).toLowerCase();
      if (!hasBinaryEnding(name) && !PART_OF_A_SITE.test(name))
        list.others.set(ending, (list.others.get(ending) ?? 0) + 1);
    } else if (!real) add(shown, 'Not read: it is a link that leads nowhere, out of the folder or to a hidden file');
    else if (shown === path || !fs.existsSync(join(root, shown)))
      add(shown, /^404\.html?$/.test(shown) ? "Not a page: it is the site's answer to a wrong address" : undefined);
  }

  async function walk(folder: string): Promise<void> {
    const rank = (entry: fs.Dirent) => (entry.isDirectory() ? 2 : Number(!FRONT_PAGE.test(entry.name)));
    const entries = tryOr(() => fs.readdirSync(join(root, folder), { withFileTypes: true }), undefined);
    if (!entries) return add(folder, 'Not read: the folder cannot be opened');
    for (const entry of entries.sort((a, b) => rank(a) - rank(b) || compareText(a.name, b.name))) {
      const [path, full] = [folder + entry.name, join(root, folder, entry.name)];
      const stat = tryOr(() => fs.statSync(full), undefined);
      if (isPassedOver(entry.name) || OFFICE_LOCK.test(entry.name) || full === output || !isWanted(path)) continue;
      if (entry.isDirectory()) await (holdsManifest(full) || walk(`${path}/`));
      else if (!stat || stat.isFile()) await addFile(path, unpackedName(entry.name));
      // What a link to a folder inside leads to is listed under its own path.
      else if (stat.isDirectory() && !reach(root, path))
        add(`${path}/`, 'Not read: it is a link that leads out of the folder');
    }
  }

  await walk('');
  return list;
}
