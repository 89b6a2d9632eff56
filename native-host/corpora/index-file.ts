import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sqlite from 'node-sqlite3-wasm';
import { StorageError } from '../../src/engine/base/errors.ts';
import { STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import type { IndexDatabase } from '../../src/engine/search/open-indexes.ts';
import { INDEX_FORMAT } from '../../src/engine/search/search-index.ts';
import { ensureFolder, removeTree, statOf } from '../folder/disk.ts';
import { isStalled, lock } from '../folder/lock.ts';
import { storeIn } from '../folder/store.ts';

const FIRST_RELEASE_CACHES = ['search.json', 'search.json.gz'];
const INDEX_FILE = /^index-(\d+)\.sqlite/;
const WAIT_MS = 100;

/** Without a file, the database is in memory. */
export function openDatabase(file?: string, afterClosing?: IndexDatabase['close']): IndexDatabase {
  const database = new sqlite.Database(file);
  // Else each statement would lock and unlock the file. The journal then stays, and is emptied at each commit.
  database.exec('PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_size_limit=0');
  return {
    sql: (statement, ...values) => Object.values(database.get(statement, values) ?? {})[0],
    close(hasFailed) {
      database.close();
      return afterClosing?.(hasFailed);
    },
  };
}

async function waitForLock(folder: string, dir: string, deadline: number): Promise<() => void> {
  for (; ; await sleep(WAIT_MS)) {
    try {
      return await lock(folder, dir);
    } catch (error) {
      if (!(error instanceof StorageError && error.code === 'locked')) throw error;
      if (performance.now() >= deadline || isStalled(folder)) throw error;
    }
  }
}

/**
 * The index of the corpus in `dir`, for this process alone until it is closed. One that has failed is then deleted.
 * It rejects where another process holds it past `deadline`, a time of `performance.now()`, or has stalled.
 */
export async function openIndexFile(dir: string, deadline: number): Promise<IndexDatabase> {
  const folder = join(dir, STATE_FOLDER, 'search');
  const file = join(folder, `index-${INDEX_FORMAT}.sqlite`);
  const discard = () => [file, `${file}-journal`].forEach(removeTree);
  storeIn(dir).create();
  ensureFolder(folder);
  const unlock = await waitForLock(folder, dir, deadline);
  try {
    // This build of SQLite locks with a folder, which outlives a killed process, and cannot undo that process's writes.
    removeTree(`${file}.lock`);
    if (statOf(`${file}-journal`)?.size || !statOf(file)?.isFile()) {
      discard();
      for (const name of FIRST_RELEASE_CACHES) removeTree(join(dir, STATE_FOLDER, name));
      for (const name of readdirSync(folder))
        if (Number(INDEX_FILE.exec(name)?.[1]) < INDEX_FORMAT) removeTree(join(folder, name));
    }
    return openDatabase(file, (hasFailed) => {
      if (hasFailed) discard();
      unlock();
    });
  } catch (error) {
    unlock();
    throw error;
  }
}
