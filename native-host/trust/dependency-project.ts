import { resolve } from 'node:path';
import type { Dependency } from '../../src/engine/sources/settings.ts';
import { repositoryOf } from '../bridge/repository.ts';
import { pathBelow } from '../corpora/catalog.ts';

/**
 * The project whose package the corpus at the real path `dir` follows. One outside the repository is allowed only if it was
 * chosen on this machine: otherwise a cloned manifest could have another project's private packages read.
 */
export async function projectOf(dir: string, { project }: Dependency): Promise<{ folder: string; isAllowed: boolean }> {
  if (project === undefined) return { folder: process.cwd(), isAllowed: true };
  const [folder, repository] = [resolve(dir, project), repositoryOf(dir)];
  if (!repository || pathBelow(repository, folder) !== undefined) return { folder, isAllowed: true };
  // A search seldom comes this far, and starts sooner without that module.
  const { chosenFor } = await import('./choices.ts');
  return { folder, isAllowed: (await chosenFor(dir)).has(project) };
}
