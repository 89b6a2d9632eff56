import { join, resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { realPathOf, repositoryOf } from '../bridge/repository.ts';
import { shownPath } from '../corpora/catalog.ts';
import { corporaToUpdate } from '../corpora/find.ts';
import { statOf } from '../folder/disk.ts';
import { manifestIn, sourceRecordIn } from '../folder/store.ts';

/** Python takes `Foo_Bar` and `foo-bar` for one name, and so does Cargo. */
const folded = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

function namesOf(dir: string): { exact: string[]; loose: string[] } {
  const corpus = tryOr(() => manifestIn(dir), undefined);
  const { ecosystem, name, version } =
    (corpus?.settings ?? tryOr(() => sourceRecordIn(dir), undefined))?.dependency ?? {};
  const asPackage = name ? [name, `${name}@${version}`].flatMap((one) => [one, `${ecosystem}:${one}`]) : [];
  const folders = dir.split(/[/\\]/);
  // The corpus of `@types/ms` is not that of `ms`, which may have been removed a moment ago.
  const exact = [...asPackage, folders.slice(folders.at(-2)?.startsWith('@') ? -2 : -1).join('/')];
  return { exact, loose: [...exact, corpus?.name ?? [], corpus?.title ?? []].flat().map(folded) };
}

/** The folder of the one corpus that the user means, in the project that `dir` lies in. It never guesses between two. */
export function corpusCalled(name: string, dir: string): string {
  const path = realPathOf(resolve(dir, name));
  const isStopped = statOf(join(path, STATE_FOLDER, 'run.jsonl'));
  if (name && (isStopped || corporaToUpdate(path).includes(path))) return path;
  const repository = repositoryOf(dir);
  const corpora = corporaToUpdate(repository ?? dir).filter((one) => repositoryOf(one) === repository);
  const known = corpora.map((folder) => ({ folder, ...namesOf(folder) }));
  const exactly = known.filter(({ exact }) => exact.includes(name));
  const meant = exactly.length ? exactly : known.filter(({ loose }) => loose.includes(folded(name)));
  if (meant.length === 1) return meant[0]!.folder;
  throw new UsageError(
    meant.length
      ? `Several corpora are called ${name}. Name the folder of one: ${meant.map(({ folder }) => shownPath(folder)).join(', ')}.`
      : `No corpus is called "${name}" under ${repository ?? dir}, and no such folder holds one. offprint list shows them.`,
  );
}
