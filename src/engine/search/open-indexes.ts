import { SearchIndex, type Sql } from './search-index.ts';

export interface IndexDatabase {
  sql: Sql;
  /** A database in which a statement has failed is damaged or cannot be written, and must be deleted. */
  close(hasFailed: boolean): void | Promise<void>;
}

/** Where one corpus keeps its index, and its pages. */
export interface IndexHome {
  /** Sorts the homes, since two searches that lock in the same order cannot each wait for the other. */
  key: string;
  /** For this search alone. Rejects, or gives nothing, where no file can be had. */
  openFile(): Promise<IndexDatabase | undefined>;
  openInMemory(): Promise<IndexDatabase>;
  update(index: SearchIndex): Promise<void>;
}

export interface Indexes<Home> {
  homeOf: Map<SearchIndex, Home>;
  /** The corpora that cannot be searched, and why. */
  faults: [Home, unknown][];
}

/** A damaged file is made again. If that fails too, as on a full disk, the index is kept in memory. */
const TRIES_ON_DISK = 2;

const inMemory = new Map<string, IndexDatabase>();

/** An index in memory stays open for the next search. */
async function open(home: IndexHome, mayUseDisk: boolean): Promise<IndexDatabase> {
  const file = mayUseDisk && (await home.openFile().catch(() => undefined));
  if (file) return file;
  const kept = inMemory.get(home.key) ?? (await home.openInMemory());
  inMemory.set(home.key, kept);
  return {
    sql: kept.sql,
    close: (hasFailed) => (hasFailed && inMemory.delete(home.key) ? kept.close(true) : undefined),
  };
}

/** Opens the indexes, brings them up to date, and closes them after `use`. One call at a time. */
export async function withIndexes<Home extends IndexHome, Result>(
  homes: Home[],
  use: (indexes: Indexes<Home>) => Result,
): Promise<Result> {
  const failures = new Map(homes.toSorted((a, b) => (a.key < b.key ? -1 : 1)).map((home) => [home, 0]));
  for (;;) {
    const opened = new Map<Home, IndexDatabase>();
    const failed = new Set<Home>();
    const indexes: Indexes<Home> = { homeOf: new Map(), faults: [] };
    const deservesRetry = (home: Home) => failed.has(home) && failures.get(home)! < TRIES_ON_DISK;
    try {
      for (const [home, earlier] of failures) {
        const database = await open(home, earlier < TRIES_ON_DISK);
        opened.set(home, database);
        const watched: Sql = (...statement) => {
          try {
            return database.sql(...statement);
          } catch (error) {
            failed.add(home);
            throw error;
          }
        };
        try {
          const index = new SearchIndex(watched);
          await home.update(index);
          indexes.homeOf.set(index, home);
        } catch (error) {
          if (deservesRetry(home)) throw error;
          indexes.faults.push([home, error]);
        }
      }
      return use(indexes);
    } catch (error) {
      const home = homes.find(deservesRetry);
      if (!home) throw error;
      failures.set(home, failures.get(home)! + 1);
    } finally {
      for (const [home, database] of opened) await database.close(failed.has(home));
    }
  }
}
