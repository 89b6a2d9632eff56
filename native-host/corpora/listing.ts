import fs from 'node:fs';
import { join, sep } from 'node:path';
import { type Listing, parseListing } from '../../src/engine/corpus/files/listing.ts';
import { MANIFEST } from '../../src/engine/corpus/files/manifest.ts';
import { readIfThere, statOf } from '../folder/disk.ts';

export const holdsManifest = (dir: string): boolean => !!statOf(join(dir, MANIFEST));

/** The pages of a corpus folder or of a snapshot's source folder, also of one that spec-snapshot-scraper wrote. */
export function listingIn(dir: string): Listing | undefined {
  const bytes = readIfThere(join(dir, MANIFEST));
  return bytes && parseListing(bytes.toString(), join(dir, MANIFEST));
}

/** A file that a manifest names. A folder may come from anywhere, so no link is followed out of it. */
export function listedFile(dir: string, path: string): Buffer | undefined {
  const file = join(dir, path);
  const isInside = statOf(file)?.isFile() && fs.realpathSync(file).startsWith(fs.realpathSync(dir) + sep);
  return isInside ? fs.readFileSync(file) : undefined;
}
