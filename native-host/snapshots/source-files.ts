import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { corpusFiles } from '../../src/engine/corpus/files/files.ts';
import { assetsOf, type ReadBlob } from '../../src/engine/model/page.ts';
import { statOf } from '../folder/disk.ts';
import type { Baseline } from './baseline.ts';

function put(dir: string, path: string, bytes: Uint8Array): void {
  fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
  fs.writeFileSync(join(dir, path), bytes);
}

/** Writes a source that has run. Returns the files that could not be written, since no copy of them is left. */
export async function writeSource(
  dir: string,
  corpus: Corpus,
  readBlob: ReadBlob,
  baseline: Baseline | undefined,
): Promise<string[]> {
  for await (const { path, bytes } of corpusFiles(corpus, readBlob)) put(dir, path, bytes);
  // The store has no text of a page that failed in a fresh clone, or that spec-snapshot-scraper wrote.
  const earlierAssets = new Map(baseline?.listing.assets.map((asset) => [asset.sha256, asset.outputPath]));
  const readers = [
    ...corpus.pages.map((page) => [page.outputPath, () => baseline?.readPage(page)] as const),
    ...assetsOf(corpus.pages).map(
      ({ outputPath, sha256 }) => [outputPath, () => baseline?.read(earlierAssets.get(sha256) ?? outputPath)] as const,
    ),
  ];
  const lost: string[] = [];
  for (const [path, read] of readers.filter(([path]) => !statOf(join(dir, path)))) {
    const bytes = read();
    if (bytes) put(dir, path, bytes);
    else lost.push(path);
  }
  return lost;
}

/** Copies a source that failed or did not run, as it was. */
export function carrySource(dir: string, baseline: Baseline): void {
  for (const path of baseline.files.keys()) {
    const bytes = baseline.read(path);
    if (bytes) put(dir, path, bytes);
  }
}
