import { join } from 'node:path';
import { gitLists, realPathOf, repositoryOf } from '../bridge/repository.ts';
import { pathBelow } from '../corpora/catalog.ts';
import { isPassedOver } from '../corpora/find.ts';

const isHidden = (path: string): boolean => path.split('/').some(isPassedOver);

/** Why the folder `root` may hold what the project of the corpus in `output` does not. To copy any other exposes nothing. */
export function whyNotShared(root: string, output: string): string | undefined {
  const repository = repositoryOf(output);
  const below = pathBelow(repository ?? process.cwd(), root);
  if (below === undefined || repositoryOf(root) !== repository)
    return `lies outside its ${repository ? 'repository' : 'project'}`;
  if (isHidden(below)) return 'is hidden';
  if (!repository) return undefined;
  const ignored = gitLists(repository, ['--others', '--ignored', '--exclude-standard', '--directory']);
  const isRead = (path: string) => {
    const inner = pathBelow(root, path);
    return inner !== undefined && !isHidden(inner) && pathBelow(realPathOf(output), path) === undefined;
  };
  const concerns = (path: string) => pathBelow(path, root) !== undefined || isRead(path);
  return !ignored || ignored.some((path) => concerns(join(repository, path)))
    ? 'may hold files that git ignores'
    : undefined;
}
