import { toText, withUnixEndings } from '../base/bytes.ts';
import { GITIGNORE } from '../corpus/files/ignore-changes.ts';
import { INDEX, isIndexFile } from '../corpus/files/index-file.ts';
import { ACCOUNT_FILES } from '../corpus/files/manifest.ts';
import { UNTRACKED_FILES } from '../corpus/files/untracked.ts';
import { corpusIn } from './check-usable.ts';
import { reformatTest, setAside, type StoredPages } from './edits.ts';
import { checkPaths, type FileSystem, removeWithFolders, STATE_FOLDER } from './file-system.ts';
import { Ownership } from './ownership.ts';
import { ignoresAll, isOurs } from './tracking.ts';

export interface Removal {
  /** Paths of the page and image files that were deleted. */
  removed: string[];
  /** The names under which edited pages were kept. */
  edited: string[];
}

/** Deletes what Offprint wrote in a folder, but for its state. The manifest goes after its pages, so a stopped removal can be repeated. */
export async function removeCorpus(files: FileSystem, store: StoredPages): Promise<Removal> {
  const corpus = await corpusIn(files);
  const ownership = await Ownership.of(files, corpus);
  const isReformatted = reformatTest(corpus, store);
  const paths = ownership.paths.filter((path) => !ACCOUNT_FILES.includes(path));
  const lists = ACCOUNT_FILES.filter((path) => corpus || ownership.owns(path));
  await checkPaths(files, [...paths, ...lists]);

  const removal: Removal = { removed: [], edited: [] };
  for (const path of paths) {
    const present = await files.read(path);
    if (!present) continue;
    if ((await ownership.wrote(path, present)) || (await isReformatted(path, present))) removal.removed.push(path);
    else removal.edited.push(await setAside(files, path, present));
    await removeWithFolders(files, path);
  }
  const index = (await files.kindOf(INDEX)) === 'file' && (await files.read(INDEX));
  if (index && isIndexFile(toText(withUnixEndings(index)))) await files.remove(INDEX);
  for (const path of lists) await files.remove(path);

  // What stays of an untracked corpus may be private, so git must go on ignoring it.
  const isLeft = ({ name }: { name: string }) => ![STATE_FOLDER, ...UNTRACKED_FILES].includes(name);
  const staysIgnored = (await ignoresAll(files)) && (await files.list('')).some(isLeft);
  for (const path of UNTRACKED_FILES)
    if (!(path === GITIGNORE && staysIgnored) && (await isOurs(files, path))) await files.remove(path);
  return removal;
}
