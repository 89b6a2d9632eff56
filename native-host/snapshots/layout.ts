import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { holdsManifest } from '../corpora/listing.ts';
import { readRecord, statOf } from '../folder/disk.ts';

export const LATEST = 'latest';
export const SNAPSHOTS = 'snapshots';
export const RUN_FILE = '_run.json';
export const RUN_FORMAT = 1;

const STAMP = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z$/;

export const stampOf = (time: number): string => new Date(time).toISOString().replace(/[:.]/g, '-');

const foldersIn = (dir: string): string[] =>
  fs.existsSync(dir)
    ? fs
        .readdirSync(dir)
        .filter((name) => statOf(join(dir, name))?.isDirectory())
        .sort()
    : [];

/** Whether `dir` is `latest/` or one snapshot. `_run.json` is written last, so the folder is whole. */
export const isRunFolder = (dir: string): boolean => !!statOf(join(dir, RUN_FILE));

/** When the run began that `latest/` or a snapshot holds. */
export const startOf = (runFolder: string): string => String(readRecord(join(runFolder, RUN_FILE))?.['runStartedAt']);

/** The whole snapshots of an output folder, oldest first. */
export const snapshotsIn = (root: string): string[] =>
  foldersIn(join(root, SNAPSHOTS))
    .filter((name) => STAMP.test(name))
    .map((name) => join(root, SNAPSHOTS, name))
    .filter(isRunFolder);

export const sourcesIn = (runFolder: string): string[] =>
  foldersIn(runFolder).filter((name) => holdsManifest(join(runFolder, name)));

/** The last good run of an output folder. spec-snapshot-scraper leaves `latest/` empty or partial when it crashes. */
export const lastRunIn = (root: string): string | undefined =>
  isRunFolder(join(root, LATEST)) ? join(root, LATEST) : snapshotsIn(root).at(-1);

/** The output folder that `latest/` or a snapshot lies in. */
export const outputFolderOf = (runFolder: string): string =>
  basename(dirname(runFolder)) === SNAPSHOTS && basename(runFolder) !== LATEST
    ? dirname(dirname(runFolder))
    : dirname(runFolder);

/** The snapshots that began before `latest/` or a snapshot, newest first. */
export const snapshotsBefore = (runFolder: string): string[] =>
  snapshotsIn(outputFolderOf(runFolder))
    .filter((snapshot) => startOf(snapshot) < startOf(runFolder))
    .reverse();
