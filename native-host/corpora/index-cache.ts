import { join } from 'node:path';
import { INDEX_FORMAT, type SavedIndex, SearchIndex } from '../../src/engine/search/search-index.ts';
import { statOf } from '../folder/disk.ts';
import { readPacked, writePacked } from '../folder/packed.ts';
import { SEARCH_CACHE, STATE_FOLDER, storeIn } from '../folder/store.ts';

const FORMAT = /^\{"formatVersion":(\d+),/;

const cacheFile = (dir: string): string => join(dir, STATE_FOLDER, SEARCH_CACHE);

const cachedText = (dir: string): string =>
  (statOf(join(dir, STATE_FOLDER))?.isDirectory() && readPacked(cacheFile(dir))?.toString()) || '';

/** An index that is missing, damaged or of another format is simply made again. A newer one must not be replaced. */
export function loadIndex(dir: string): { index: SearchIndex; isNewer: boolean } {
  try {
    const text = cachedText(dir);
    const format = Number(FORMAT.exec(text)?.[1]);
    const saved = format === INDEX_FORMAT ? (JSON.parse(text) as SavedIndex) : undefined;
    return { index: new SearchIndex(saved), isNewer: format > INDEX_FORMAT };
  } catch {
    return { index: new SearchIndex(), isNewer: false };
  }
}

export function saveIndex(dir: string, index: SearchIndex): void {
  try {
    storeIn(dir).create();
    writePacked(cacheFile(dir), JSON.stringify({ formatVersion: INDEX_FORMAT, ...index.save() }));
  } catch {
    // A read-only or full disk costs only time: the next process makes the index again.
  }
}
