import type { Corpus } from '../corpus/corpus.ts';
import { withRunAsStated } from '../corpus/files/manifest.ts';
import { asIfAt } from '../corpus/moved.ts';
import { placePages } from '../corpus/placement.ts';
import type { ReadBlob } from '../model/page.ts';
import { mirrorPath } from '../url/file-path.ts';
import { adoptPages } from './adoption.ts';
import { type Claimant, corpusIn } from './check-usable.ts';
import type { FileSystem } from './file-system.ts';
import { otherFiles } from './other-files.ts';
import { Ownership } from './ownership.ts';
import { withTracking, writeTracking } from './tracking.ts';
import { FolderWriter, type WriteReport } from './writer.ts';

export interface WriteOptions extends Pick<Claimant, 'moves' | 'takeOver'> {
  /** Called when the pages have their paths, and none has been written. */
  onPlaced?(corpus: Corpus): void;
}

/** Writes a corpus's files into a folder that `checkUsable` has passed. Paths are chosen here. */
export async function writeCorpus(
  files: FileSystem,
  unplaced: Corpus,
  readBlob: ReadBlob,
  { takeOver, moves, onPlaced }: WriteOptions = {},
): Promise<{ corpus: Corpus; report: WriteReport }> {
  const previous = await corpusIn(files);
  const ownership = await Ownership.of(files, previous);
  const adopted = await adoptPages({ files, corpus: unplaced, previous, ownership, readBlob, takeOver });
  const others = new Set(await otherFiles(files, ownership));
  const pages = placePages(unplaced.pages, unplaced, moves && previous ? asIfAt(previous, unplaced.scope) : previous, [
    ...others,
  ]);
  const corpus = withRunAsStated(await withTracking(files, { ...unplaced, pages }, previous), previous);
  const ofTracking = await writeTracking(files, corpus, previous);
  onPlaced?.(corpus);
  const report = await new FolderWriter(files, ownership).write(corpus, readBlob);
  report.notices.push(...ofTracking, ...adopted);
  if (corpus.untracked && !previous?.untracked && others.size)
    report.notices.push(
      `git now also ignores your own files in this folder that it does not track yet, such as ${[...others][0]}.`,
    );
  for (const page of others.size ? corpus.pages.filter(({ outputPath }) => report.written.includes(outputPath)) : []) {
    const wanted = mirrorPath(page.sourceUrl, corpus.scope);
    if (others.has(wanted))
      report.notices.push(`${wanted} is not Offprint's, so that page went to ${page.outputPath}.`);
  }
  return { corpus, report };
}
