import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../../src/engine/base/errors.ts';
import { type Removal, removeCorpus } from '../../src/engine/folder/remove-corpus.ts';
import { ignoresAll } from '../../src/engine/folder/tracking.ts';
import { realPathOf } from '../bridge/repository.ts';
import { isSnapshotSource } from '../corpora/find.ts';
import { diskError, removeTree } from '../folder/disk.ts';
import { diskFiles } from '../folder/disk-files.ts';
import { lock } from '../folder/lock.ts';
import { storeIn } from '../folder/store.ts';
import { refreshAgentsBlocks } from '../project/agents-file.ts';
import { corpusCalled } from '../project/corpus-called.ts';
import { endExclusion } from '../project/git-exclude.ts';
import { refreshIgnores } from '../project/tools/keep-away.ts';

export interface RemoveOptions {
  /** A corpus's folder, its last folder, its title, or its package, perhaps after `npm:`, `pypi:` or `cargo:`. */
  name: string;
  /** A folder of the project. The default is the working directory. */
  dir?: string;
}

export interface RemoveResult extends Removal {
  /** The corpus folder, as an absolute path. */
  output: string;
  /** What is still in it: the user's own files and folders, and the edited pages. Empty if it is gone. */
  kept: string[];
  notices: string[];
}

export function folderToRemove({ name, dir = '.' }: RemoveOptions): string {
  const output = corpusCalled(name, realPathOf(resolve(dir)));
  if (isSnapshotSource(output))
    throw new UsageError(
      `${output} is a source of a config. Take it out of the config, and run: offprint run --config FILE`,
    );
  return output;
}

/** The folders that `add` makes above a corpus, as in `docs/vendor/@types/ms`. */
const MADE_BY_ADD = /[/\\]docs[/\\]vendor([/\\]@[^/\\]+)?$/;

function removeIfEmpty(folder: string): void {
  if (folder === process.cwd() || fs.readdirSync(folder).length) return;
  fs.rmdirSync(folder);
  if (MADE_BY_ADD.test(dirname(folder))) removeIfEmpty(dirname(folder));
}

export async function removeFolder(output: string): Promise<RemoveResult> {
  try {
    const store = storeIn(output);
    // A manifest that cannot be read stops it here, before anything is made.
    const corpus = await store.readCorpus();
    const wasUntracked = corpus?.untracked || (await ignoresAll(diskFiles(output)));
    store.create();
    const unlock = await lock(store.dir, output);
    const removal = await removeCorpus(diskFiles(output), store).finally(unlock);
    removeTree(store.dir);
    const kept = fs.readdirSync(output).sort();
    // What stays of an untracked corpus may be private.
    if (!wasUntracked || !kept.length) endExclusion(output);
    removeIfEmpty(output);
    return {
      output,
      ...removal,
      kept,
      notices: [...refreshAgentsBlocks(output), ...refreshIgnores(output, { isRemoved: true })],
    };
  } catch (error) {
    throw diskError(error, output);
  }
}

/** Deletes a corpus. The user's own files and edits stay. */
export const remove = async (options: RemoveOptions): Promise<RemoveResult> => removeFolder(folderToRemove(options));
