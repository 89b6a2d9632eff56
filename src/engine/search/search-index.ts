import { tryOr } from '../base/try-or.ts';
import { rowsOf } from './index-rows.ts';
import type { SideKind } from './page-kind.ts';
import type { Passage } from './passages.ts';

/** Raise it whenever the same page would be indexed differently. It is part of the name of an index's file. */
export const INDEX_FORMAT = 3;

/** Runs one statement of SQLite, and gives the first value of its first row. */
export type Sql = (statement: string, ...values: (string | number | null)[]) => unknown;

export interface IndexedPage {
  id: number;
  path: string;
  /** How many terms it has. -1 if its file could not be read. */
  size: number;
  /** How many other pages link to it. */
  linkedBy: number;
  sideKind: SideKind | null;
}

export interface PageToIndex {
  title: string;
  url: string;
  file: string | undefined;
}

/** A row's id is its page's id times this, plus the number of the passage or the id of the page that is linked to. */
export const PER_PAGE = 2 ** 22;

// The terms arrive finished, so FTS5 only splits at spaces. It keeps no copy of the text.
const TERMS = `terms, content='', contentless_delete=1, tokenize="ascii tokenchars '._-+#'"`;

const SCHEMA = [
  'CREATE TABLE pages(id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, stamp TEXT, size INT, linkedBy INT, sideKind TEXT)',
  'CREATE TABLE details(id INTEGER PRIMARY KEY, title TEXT, url TEXT, sizes TEXT)',
  'CREATE TABLE passages(id INTEGER PRIMARY KEY, passage TEXT)',
  'CREATE TABLE names(id INT, name TEXT COLLATE NOCASE, PRIMARY KEY(id, name)) WITHOUT ROWID',
  'CREATE INDEX names_by_name ON names(name)',
  // Row 0 of a page is its title.
  `CREATE VIRTUAL TABLE text USING fts5(${TERMS})`,
  'CREATE VIRTUAL TABLE occurrences USING fts5vocab(text, instance)',
  'CREATE VIRTUAL TABLE vocabulary USING fts5vocab(text, row)',
  `CREATE VIRTUAL TABLE links USING fts5(${TERMS}, detail=none)`,
  'CREATE TABLE listing(revision TEXT)',
  `INSERT INTO listing VALUES('')`,
];

const MOST_COMPLETIONS = 8;

/** The passages of one corpus, in an SQLite database. A search reads only the rows of its own words. */
export class SearchIndex {
  /** By id. */
  readonly pages = new Map<number, IndexedPage>();
  private readonly stamps = new Map<string, string>();

  constructor(private readonly sql: Sql) {
    if (!sql('SELECT count(*) FROM sqlite_schema'))
      for (const statement of ['PRAGMA auto_vacuum=FULL', 'BEGIN', ...SCHEMA, 'COMMIT']) sql(statement);
    this.readPages();
  }

  /** What the last update was told of its list of pages. While that holds, the caller need not read its list again. */
  get revision(): string {
    return this.sql('SELECT revision FROM listing') as string;
  }

  get paths(): string[] {
    return [...this.stamps.keys()];
  }

  /**
   * Makes the index hold exactly the pages of 'stamps', and reads only those whose stamp has changed. After an error
   * the database must be closed.
   */
  async update(
    revision: string,
    stamps: Map<string, string>,
    read: (path: string) => Promise<PageToIndex>,
    onProgress?: (done: number, total: number) => void,
  ): Promise<void> {
    const stale = [...this.pages.values()].filter(({ path }) => stamps.get(path) !== this.stamps.get(path));
    const added = [...stamps.keys()].filter((path) => !this.stamps.has(path));
    if (!stale.length && !added.length && revision === this.revision) return;
    this.sql('BEGIN');
    try {
      for (const { id, path } of stale) this.remove(id, !stamps.has(path));
      // A page needs its id before another can link to it.
      this.sql('INSERT INTO pages(path) SELECT value FROM json_each(?)', JSON.stringify(added));
      const ids = new Map(this.list<[string, number]>('json_array(path, id)', 'pages'));
      const fresh = [...stale.map(({ path }) => path).filter((path) => stamps.has(path)), ...added];
      for (const [i, path] of fresh.entries()) {
        this.add(path, stamps.get(path)!, await read(path), ids);
        onProgress?.(i + 1, fresh.length);
      }
      this.countLinks();
      // Merging makes reading faster, but takes as long as the index is large.
      if (fresh.length + stale.length > ids.size / 10)
        for (const table of ['text', 'links']) this.sql(`INSERT INTO ${table}(${table}) VALUES('optimize')`);
      this.sql('UPDATE listing SET revision = ?', revision);
    } catch (error) {
      tryOr(() => this.sql('ROLLBACK'), undefined);
      throw error;
    }
    this.sql('COMMIT');
    this.readPages();
  }

  /** The row of each occurrence of a term, in rising order. */
  occurrencesOf(term: string): number[] {
    return this.list('doc', 'occurrences WHERE term = ?', term);
  }

  /** The rows in which these terms follow each other. */
  rowsWith(phrase: string[]): number[] {
    return this.list('rowid', 'text WHERE text MATCH ?', `"${phrase.join(' ')}"`);
  }

  /** For each page that has a term near its link to another, the id of that other page. */
  pagesLinkedWith(term: string): number[] {
    return this.list(`rowid % ${PER_PAGE}`, 'links WHERE links MATCH ?', `"${term}"`);
  }

  termsBeginning(prefix: string): string[] {
    const within = `SELECT term FROM vocabulary WHERE term > ?1 AND term < ?1 || '~' ORDER BY doc DESC`;
    return this.list('term', `(${within} LIMIT ${MOST_COMPLETIONS})`, prefix);
  }

  /** The rows that declare a name with this last segment. */
  rowsDeclaring(segment: string): number[] {
    return this.list('id', 'names WHERE name = ?', segment);
  }

  /** The last segments of the declared names, with how often each is declared. */
  namesOfLength(least: number, most: number): [name: string, times: number][] {
    const counted = `SELECT name, count(*) times FROM names WHERE length(name) BETWEEN ? AND ? GROUP BY name`;
    return this.list('json_array(name, times)', `(${counted})`, least, most);
  }

  /** For each of these pages, how many terms each of its rows has. */
  details(ids: number[]): { id: number; title: string; url: string; sizes: number[] }[] {
    const object = `json_object('id', id, 'title', title, 'url', url, 'sizes', json(sizes))`;
    return this.list(object, 'details WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
  }

  passages(rows: number[]): Map<number, Passage> {
    const wanted = `id IN (SELECT value FROM json_each(?))`;
    return new Map(this.list('json_array(id, json(passage))', `passages WHERE ${wanted}`, JSON.stringify(rows)));
  }

  /** Rows cross from WebAssembly many times faster as one JSON text than one by one. */
  private list<Row>(value: string, from: string, ...values: (string | number)[]): Row[] {
    return JSON.parse(this.sql(`SELECT json_group_array(${value}) FROM ${from}`, ...values) as string) as Row[];
  }

  private readPages(): void {
    type Row = [id: number, path: string, stamp: string, size: number, linkedBy: number, sideKind: SideKind | null];
    this.pages.clear();
    this.stamps.clear();
    const rows = this.list<Row>('json_array(id, path, stamp, size, linkedBy, sideKind)', 'pages');
    for (const [id, path, stamp, size, linkedBy, sideKind] of rows) {
      this.pages.set(id, { id, path, size, linkedBy, sideKind });
      this.stamps.set(path, stamp);
    }
  }

  private add(path: string, stamp: string, { title, url, file }: PageToIndex, ids: Map<string, number>): void {
    const id = ids.get(path)!;
    const { passages: all, titleTerms, links, sideKind = null } = rowsOf(path, title, file ?? '');
    const passages = all.slice(0, PER_PAGE - 1);
    const texts = [titleTerms, ...passages.map(({ terms }) => terms)];
    const sizes = texts.map((terms) => terms.length);
    const insert = (into: string, rows: [number, unknown][]) =>
      this.sql(
        `INSERT OR IGNORE INTO ${into} SELECT ${id * PER_PAGE} + (value ->> 0), value ->> 1 FROM json_each(?)`,
        JSON.stringify(rows),
      );
    insert(
      'text(rowid, terms)',
      texts.map((terms, row) => [row, terms.join(' ')]),
    );
    insert(
      'passages',
      passages.map(({ passage }, i) => [i + 1, passage]),
    );
    insert(
      'names',
      passages.flatMap(({ names }, i) => names.map((name): [number, string] => [i + 1, name])),
    );
    const linked = [...links].flatMap(([target, terms]): [number, string][] =>
      ids.has(target) ? [[ids.get(target)!, terms.join(' ')]] : [],
    );
    insert(
      'links(rowid, terms)',
      linked.sort(([a], [b]) => a - b),
    );
    const size = file === undefined ? -1 : sizes.reduce((sum, one) => sum + one);
    this.sql('UPDATE pages SET stamp = ?, size = ?, sideKind = ? WHERE id = ?', stamp, size, sideKind, id);
    this.sql('INSERT INTO details VALUES(?, ?, ?, ?)', id, title, url, JSON.stringify(sizes));
  }

  private countLinks(): void {
    this.sql('UPDATE pages SET linkedBy = 0');
    this.sql(
      `UPDATE pages SET linkedBy = sources FROM (SELECT rowid % ${PER_PAGE} target, count(*) sources FROM links GROUP BY 1) WHERE id = target`,
    );
  }

  private remove(id: number, isGone: boolean): void {
    const range = `BETWEEN ${id * PER_PAGE} AND ${(id + 1) * PER_PAGE - 1}`;
    for (const table of ['text', 'links']) this.sql(`DELETE FROM ${table} WHERE rowid ${range}`);
    for (const table of ['passages', 'names']) this.sql(`DELETE FROM ${table} WHERE id ${range}`);
    for (const table of isGone ? ['details', 'pages'] : ['details']) this.sql(`DELETE FROM ${table} WHERE id = ?`, id);
  }
}
