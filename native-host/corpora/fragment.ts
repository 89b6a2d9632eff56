import { pageFrontmatter } from '../../src/engine/corpus/files/frontmatter.ts';
import { nameInFile } from '../../src/engine/corpus/files/link-targets.ts';
import { lineWithAnchors, linkedPlaces } from '../../src/engine/corpus/files/linked-places.ts';
import { findSection, type Section, sectionAt } from '../../src/engine/search/section.ts';
import { hashOf } from '../folder/disk.ts';
import { storeIn } from '../folder/store.ts';
import type { LocatedPage } from './locate.ts';

/** A file keeps only the anchors that its corpus links to. The state of the machine that crawled it knows them all. */
export async function recordedSection(
  { corpus, page, file }: LocatedPage,
  fragment: string,
): Promise<Section | undefined> {
  const stored = corpus.account() && (await storeIn(corpus.dir).readCorpus());
  const record = stored?.pages.find(({ outputPath }) => outputPath === page.outputPath);
  if (!stored || !record) return undefined;
  const name = nameInFile(record, fragment);
  if (!Object.hasOwn(record.places ?? {}, name)) return name === fragment ? undefined : findSection(file, name);
  // An edit may have moved the lines.
  if (hashOf(Buffer.from(file)) !== record.fileSha256) return undefined;
  const above = pageFrontmatter(record, stored).split('\n').length - 1;
  return sectionAt(
    file,
    above + lineWithAnchors(Math.ceil(record.places![name]!), linkedPlaces(stored).get(record.key)),
  );
}
