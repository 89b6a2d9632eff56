import { join } from 'node:path';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { SOURCE_RECORD } from '../../src/engine/corpus/files/untracked.ts';
import { readRecord, statOf } from '../folder/disk.ts';

/** An untracked corpus whose record git has taken away: someone has removed it, or it is another branch's. */
export const isLeftBehind = (dir: string): boolean =>
  !statOf(join(dir, SOURCE_RECORD)) && tryOr(() => readRecord(join(dir, MANIFEST))?.['untracked'] === true, false);
