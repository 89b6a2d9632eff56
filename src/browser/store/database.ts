import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import { messageOf, OffprintError, StorageError } from '../../engine/base/errors.ts';
import type { Corpus, Run } from '../../engine/corpus/corpus.ts';
import type { Entry } from '../../engine/model/entry.ts';
import type { CorpusSummary } from '../summary.ts';

const NAME = 'offprint';
const VERSION = 1;

/** Every key is, or begins with, the id of a corpus. */
interface Schema extends DBSchema {
  summaries: { key: string; value: CorpusSummary };
  /** One record for each finished run, numbered from 1. */
  published: { key: [string, number]; value: Corpus };
  runs: { key: string; value: Run };
  /** The frontier as a log, one record a commit: a write costs the same however many links a page has. */
  steps: { key: [string, number]; value: Entry[] };
  /** By hash, so that runs share their unchanged pages. */
  blobs: { key: [string, string]; value: Uint8Array };
}

type Name = StoreNames<Schema>;
export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<Schema, Name[], Mode>;

/** All the compound keys of one corpus: an array sorts after every number and string. */
export const keysOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => void (connection = undefined);
  connection ??= openDB<Schema>(NAME, VERSION, {
    upgrade(db) {
      db.createObjectStore('summaries', { keyPath: 'id' });
      for (const name of ['published', 'runs', 'steps', 'blobs'] as const) db.createObjectStore(name);
    },
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

function explain(cause: unknown): OffprintError {
  if (cause instanceof OffprintError) return cause;
  const name = cause instanceof DOMException ? cause.name : '';
  if (name === 'QuotaExceededError') {
    const message = 'The browser’s storage is full. Stored pages are safe. Free some disk space or delete a corpus.';
    return new StorageError('full', message, { cause });
  }
  if (name === 'VersionError') {
    const message = 'The library was written by a newer Offprint and is left as it is. Update the extension.';
    return new StorageError('newer', message, { cause });
  }
  return new StorageError('damaged', `The browser’s database cannot be used: ${messageOf(cause)}`, { cause });
}

async function transact<Mode extends IDBTransactionMode, Result>(
  names: Name[],
  mode: Mode,
  work: (tx: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  let tx: Transaction<Mode> | undefined;
  try {
    tx = (await database()).transaction(names, mode);
    const [result] = await Promise.all([work(tx), tx.done]);
    return result;
  } catch (error) {
    const cause = tx?.error ?? error;
    try {
      tx?.abort();
    } catch {
      // It has ended already.
    }
    throw explain(cause);
  }
}

export const read = <Result>(names: Name[], work: (tx: Transaction<'readonly'>) => Promise<Result>) =>
  transact(names, 'readonly', work);

/** All or nothing. `work` may await only the transaction's own requests. */
export const write = <Result>(names: Name[], work: (tx: Transaction) => Promise<Result>) =>
  transact(names, 'readwrite', work);
