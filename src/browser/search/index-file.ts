import loadSqlite, { type Database } from '@sqlite.org/sqlite-wasm';
import type { IndexDatabase } from '../../engine/search/open-indexes.ts';
import { INDEX_FORMAT, type Sql } from '../../engine/search/search-index.ts';
import { indexFolderOf, lockIndexFolder } from '../store/index-folder.ts';

const FILE = `/index-${INDEX_FORMAT}.sqlite`;
/** The database, its journal, and one to spare. */
const FILES = 3;

let loading: ReturnType<typeof loadSqlite> | undefined;

const sqlOf =
  (database: Database): Sql =>
  (statement, ...values) =>
    database.selectValue(statement, values.length ? values : undefined);

export async function openInMemory(): Promise<IndexDatabase> {
  const database = new (await (loading ??= loadSqlite())).oo1.DB();
  return { sql: sqlOf(database), close: () => database.close() };
}

/** The files are let go after each search, so that another tab can have them. */
export async function openIndexFile(id: string): Promise<IndexDatabase> {
  const sqlite = await (loading ??= loadSqlite());
  const unlock = await lockIndexFolder(id);
  try {
    const name = indexFolderOf(id);
    const pool = await sqlite.installOpfsSAHPoolVfs({ name, directory: name, initialCapacity: FILES });
    await pool.unpauseVfs();
    if (pool.getFileNames().some((file) => !file.startsWith(FILE))) await pool.wipeFiles();
    const database = new pool.OpfsSAHPoolDb(FILE);
    return {
      sql: sqlOf(database),
      async close(hasFailed) {
        try {
          database.close();
          if (hasFailed) await pool.wipeFiles();
          pool.pauseVfs();
        } finally {
          unlock();
        }
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}
