// Where a corpus's source folder is. The manifest is shared and may come from anyone, and `.offprint/` is this machine's.
import fs from 'node:fs';
import { basename, dirname, isAbsolute, parse, relative, resolve, sep } from 'node:path';
import { StorageError, UsageError } from '../../src/engine/base/errors.ts';
import { isLocal, type LocalSettings } from '../../src/engine/sources/index.ts';
import { portableName } from '../../src/engine/url/portable-name.ts';
import { realPathOf } from '../bridge/repository.ts';
import { pathBelow } from '../corpora/catalog.ts';
import { manifestIn } from '../folder/store.ts';
import { readLocalRecord, writeLocalRecord } from '../trust/local-record.ts';
import { whyNotShared } from '../trust/shared-folder.ts';
import { unpackedName } from './read-file.ts';
import { pathOf } from './written-path.ts';

const RECORD = 'source-folder.json';

/** The folder that `text` names, or that holds the file which it names. */
export function locate(text: string): Pick<LocalSettings, 'name' | 'file'> & { root: string } {
  if (!fs.existsSync(pathOf(text)))
    throw new UsageError(`${text} is neither a folder, a file nor a URL. A URL starts with https:// or http://.`);
  const real = fs.realpathSync(pathOf(text));
  const [root, file] = fs.statSync(real).isDirectory() ? [real] : [dirname(real), unpackedName(basename(real))];
  // A file's folder may well be the user's home, or a checkout that has another name for each of them.
  return { root, file, name: file ? '' : basename(root) || 'root' };
}

export const defaultOutputOf = ({ name, file }: Pick<LocalSettings, 'name' | 'file'>): string =>
  portableName(`${file?.replace(/\.\w+$/, '') ?? name}-markdown`);

/** The way from the corpus to a folder, unless it passes the top of the disk. */
export function relativeWay(folder: string, output: string): string | undefined {
  const from = realPathOf(output);
  const way = relative(from, folder);
  const top = resolve(from, ...way.split(sep).filter((name) => name === '..'));
  return isAbsolute(way) || top === parse(top).root ? undefined : way.replaceAll(sep, '/');
}

/** As `relativeWay`, for the folder that the corpus mirrors. */
export function wayTo(root: string, output: string): string | undefined {
  if (pathBelow(realPathOf(output), root) === undefined) return relativeWay(root, output);
  throw new UsageError(`${output} holds the files to mirror. Choose another output.`);
}

export const rememberFolder = (output: string, root: string): void => writeLocalRecord(output, RECORD, { root });

/** A folder that has moved together with its corpus is the same folder. */
export function rememberedFolder(output: string): string | undefined {
  const { corpus, root } = readLocalRecord(output, RECORD) ?? {};
  if (typeof corpus !== 'string' || typeof root !== 'string') return undefined;
  return fs.existsSync(root) ? root : resolve(realPathOf(output), relative(corpus, root));
}

/** A folder that was moved or renamed keeps its name in its corpus. Another folder may not take that corpus over. */
export function nameInCorpus(
  { name, file }: Pick<LocalSettings, 'name' | 'file'>,
  root: string,
  output: string,
): string {
  const stored = manifestIn(output)?.settings.source;
  if (!isLocal(stored) || file || stored.file) return name;
  const before = placeOf(stored, output);
  if (before && before !== root && fs.existsSync(before))
    throw new StorageError(
      'foreign',
      `${output} holds the corpus of ${before}, which this crawl would replace. Choose another folder.`,
    );
  return before ? stored.name : name;
}

const placeOf = ({ path }: LocalSettings, output: string): string | undefined =>
  path === undefined ? rememberedFolder(output) : realPathOf(resolve(realPathOf(output), path));

/** The folder that a stored corpus is refreshed from. */
export function folderOfCorpus(settings: LocalSettings, output: string): string {
  const { name, file } = settings;
  const root = placeOf(settings, output);
  const again = `Say where it is, once: offprint ${file ? 'FILE' : 'FOLDER'} -o ${output}`;
  if (!root) throw new UsageError(`${output} mirrors ${file ?? name}, which lies outside the project. ${again}`);
  // Otherwise a cloned manifest could have the user's own documents copied into the repository.
  const why = root === rememberedFolder(output) ? undefined : whyNotShared(root, output);
  if (why) throw new UsageError(`${output} mirrors ${root}, which ${why}. ${again}`);
  if (!fs.existsSync(root))
    throw new StorageError(
      'damaged',
      `${output} mirrors ${root}, which is not there. Build it again, or name its new place: offprint FOLDER -o ${output}`,
    );
  return root;
}
