import fs from 'node:fs';
import { join } from 'node:path';
import { changesBetween } from '../../src/engine/corpus/changes.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { parseListing } from '../../src/engine/corpus/files/listing.ts';
import { MANIFEST, statedRunOf } from '../../src/engine/corpus/files/manifest.ts';
import { STATE_FOLDER } from '../../src/engine/folder/file-system.ts';
import { listedFile, listingIn } from '../corpora/listing.ts';
import { ensureFolder, readIfThere, removeTree, statOf, writeAtomically } from '../folder/disk.ts';
import { readPacked, unpackedName, writePacked } from '../folder/packed.ts';
import type { Version } from './compare.ts';

/** Names the run that replaced the kept one. git may since have brought a manifest of some other run. */
const SUCCESSOR = 'successor';

const keptIn = (root: string): string => join(root, STATE_FOLDER, 'earlier');

/** Before `corpus` is written to `root`, keeps the manifest and the pages that it will replace. */
export function keepPreviousRun(root: string, corpus: Corpus): void {
  const listing = listingIn(root);
  if (!listing) return;
  const dir = keptIn(root);
  ensureFolder(dir);
  const { changed, removed, reconverted = [] } = changesBetween(listing.pages, corpus.pages);
  const replaced = new Set([...changed, ...removed, ...reconverted]);
  const pages = new Map(
    listing.pages.filter((page) => replaced.has(page.sourceUrl)).map((page) => [page.contentSha256, page]),
  );
  for (const name of fs.readdirSync(dir)) if (!pages.has(unpackedName(name))) removeTree(join(dir, name));
  for (const [name, { outputPath }] of pages) {
    // After a kill in mid-write the copy is the old page, and the file may be the new one.
    const bytes = readPacked(join(dir, name)) ?? listedFile(root, outputPath);
    if (bytes) writePacked(join(dir, name), bytes);
  }
  writePacked(join(dir, MANIFEST), fs.readFileSync(join(root, MANIFEST)));
  writeAtomically(join(dir, SUCCESSOR), statedRunOf(corpus).runStartedAt);
}

/** The manifest of the run before the one that started at `runStartedAt`. */
export function previousManifest(root: string, runStartedAt: string): string | undefined {
  const dir = keptIn(root);
  const isKept = statOf(dir)?.isDirectory() && readIfThere(join(dir, SUCCESSOR))?.toString() === runStartedAt;
  return isKept ? readPacked(join(dir, MANIFEST))?.toString() : undefined;
}

/** That run, as far as a diff needs it. */
export function previousRun(root: string, runStartedAt: string): Version | undefined {
  const [dir, manifest] = [keptIn(root), previousManifest(root, runStartedAt)];
  if (!manifest) return undefined;
  return { listing: parseListing(manifest, dir), read: (page) => readPacked(join(dir, page.contentSha256)) };
}
