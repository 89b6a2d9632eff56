// Which sources the user has chosen on this machine. A manifest comes with a repository, and may name any other.
import fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { tryOr } from '../../src/engine/base/try-or.ts';
import { toBytes } from '../../src/engine/base/bytes.ts';
import { STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { sourceFor } from '../../src/engine/sources/index.ts';
import type { CrawlSettings } from '../../src/engine/sources/settings.ts';
import { addressesIn, shareable, startKeysIn } from '../../src/engine/url/start-keys.ts';
import { configFolder } from '../bridge/config-folder.ts';
import { gitLists } from '../bridge/repository.ts';
import { appendRecord, hashOf, readRecords } from '../folder/disk.ts';
import { storeIn } from '../folder/store.ts';
import { hasLocalRecord, readLocalRecord, writeLocalRecord } from './local-record.ts';

const RECORD = 'chosen.json';

const recordSchema = z.object({
  /** What the user chose, and all that the last run here read. */
  places: z.array(z.string()),
  read: z.array(z.string()),
  /** The include patterns that the user gave, each of which may declare a link to be a page. */
  patterns: z.array(z.string()),
  startKeys: z.array(z.string()),
  keepSecrets: z.boolean(),
});

/** Serves the clones of a corpus that was crawled here. It holds hashes, so that it is no history of the user's reading. */
const machineRecord = () => join(configFolder(), 'chosen.jsonl');

export interface Named {
  settings: CrawlSettings;
  scope?: string;
}

/** All that a corpus says of where its pages come from: addresses, hosts, and a dependency's project. */
export function placesOf({ settings: { source, dependency }, scope }: Named): string[] {
  const hosts = sourceFor(source).sites.map((site) => `//${new URL(site).host}`);
  return [...addressesIn(shareable([source, scope])), ...hosts, ...(dependency?.project ? [dependency.project] : [])];
}

const hashed = (place: string): string => hashOf(toBytes(place));

export const choicesIn = (output: string) => recordSchema.safeParse(readLocalRecord(output, RECORD)).data;

export const patternsOf = ({ settings: { include, pages = [] } }: Named): string[] => [...include, ...pages];

/** Earlier releases left no record, but the state of their runs, which counts unless git has brought it. */
async function choicesOfEarlierRuns(output: string) {
  if (hasLocalRecord(output, RECORD)) return undefined;
  const store = storeIn(output);
  const named = store.readCache() ?? (await store.readRun())?.run;
  if (!named || gitLists(output, ['--cached', '--', STATE_FOLDER])?.length) return undefined;
  return { places: placesOf(named), read: placesOf(named), patterns: patternsOf(named) };
}

/** Once the folder itself has been crawled into here, what was chosen for other folders does not count. */
export async function chosenFor(output: string) {
  const own = choicesIn(output) ?? (await choicesOfEarlierRuns(output));
  const hashes = new Set(own?.places.map(hashed) ?? [...readRecords<string[]>(machineRecord())].flat());
  return { read: own?.read, patterns: own?.patterns ?? [], has: (place: string) => hashes.has(hashed(place)) };
}

/** Call before the corpus is published. `settings` are as they were given, with any keys. */
export async function rememberChoices(
  output: string,
  made: Named,
  { settings, isChosen, patterns }: { settings: CrawlSettings; isChosen: boolean; patterns: string[] },
): Promise<void> {
  const read = placesOf(made);
  const places = isChosen ? read : read.filter((await chosenFor(output)).has);
  const keepSecrets = !!settings.keepSecrets;
  const startKeys = keepSecrets ? [] : startKeysIn(settings.source);
  writeLocalRecord(output, RECORD, { places, read, patterns, startKeys, keepSecrets });
  // Without a home folder to write to, as in some containers, the corpus's own record still serves.
  tryOr(() => {
    const known = new Set([...readRecords<string[]>(machineRecord())].flat());
    const added = places.map(hashed).filter((hash) => !known.has(hash));
    if (!added.length) return;
    fs.mkdirSync(configFolder(), { recursive: true, mode: 0o700 });
    appendRecord(machineRecord(), added);
  }, undefined);
}
