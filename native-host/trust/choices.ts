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
  places: z.array(z.string()),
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

/** Earlier releases left no record, but the state of their runs, which counts unless git has brought it. */
async function placesOfEarlierRuns(output: string): Promise<string[] | undefined> {
  const store = storeIn(output);
  const named = hasLocalRecord(output, RECORD) ? undefined : (store.readCache() ?? (await store.readRun())?.run);
  return named && !gitLists(output, ['--cached', '--', STATE_FOLDER])?.length ? placesOf(named) : undefined;
}

/** `isOwn`: the folder itself has been crawled into here, so what was chosen for other folders does not count. */
export async function chosenFor(output: string): Promise<{ isOwn: boolean; has(place: string): boolean }> {
  const own = choicesIn(output)?.places ?? (await placesOfEarlierRuns(output));
  const hashes = new Set(own?.map(hashed) ?? [...readRecords<string[]>(machineRecord())].flat());
  return { isOwn: !!own, has: (place) => hashes.has(hashed(place)) };
}

/** Call before the corpus is published. `settings` are as they were given, with any keys. */
export async function rememberChoices(output: string, settings: CrawlSettings, made: Named, isChosen: boolean) {
  const earlier = await chosenFor(output);
  const named = placesOf(made);
  const places = isChosen ? named : named.filter(earlier.has);
  const keepSecrets = !!settings.keepSecrets;
  writeLocalRecord(output, RECORD, { places, startKeys: keepSecrets ? [] : startKeysIn(settings.source), keepSecrets });
  // Without a home folder to write to, as in some containers, the corpus's own record still serves.
  tryOr(() => {
    const known = new Set([...readRecords<string[]>(machineRecord())].flat());
    const added = places.map(hashed).filter((hash) => !known.has(hash));
    if (!added.length) return;
    fs.mkdirSync(configFolder(), { recursive: true, mode: 0o700 });
    appendRecord(machineRecord(), added);
  }, undefined);
}
