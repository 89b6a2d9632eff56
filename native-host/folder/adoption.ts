import fs from 'node:fs';
import { join } from 'node:path';
import { count } from '../../src/engine/base/plural.ts';
import type { Corpus } from '../../src/engine/corpus/corpus.ts';
import { placePages } from '../../src/engine/corpus/placement.ts';
import { frontmatterIn, withoutFrontmatter } from '../../src/engine/markdown/scan/frontmatter.ts';
import { textOf, wordsIn } from '../../src/engine/markdown/words.ts';
import { readMarkdown } from '../../src/engine/model/entry.ts';
import type { CorpusPage, ReadBlob } from '../../src/engine/model/page.ts';
import { pageKey, twinKey } from '../../src/engine/url/identity.ts';
import { bodyOf } from '../corpora/listing.ts';
import { statOf } from './disk.ts';
import { mirroredPages, otherFiles } from './other-files.ts';
import type { Ownership } from './ownership.ts';
import { setAside } from './writer.ts';

interface Adoption {
  root: string;
  corpus: Corpus;
  previous: Corpus | undefined;
  ownership: Ownership;
  readBlob: ReadBlob;
  takeOver?: boolean;
}

const wordingOf = (markdown: string): string => wordsIn(textOf({ markdown })).join(' ');

/** Whether Offprint wrote this file for this page. A page saved by itself has no blank line below its keys. */
function namesPage(file: Buffer, page: CorpusPage): boolean {
  const text = file.toString().replaceAll('\r\n', '\n');
  const source = /^source: "?([^\s"]+)"?\nfetched: /m.exec(frontmatterIn(text)?.source ?? '')?.[1];
  return !!source && [page.sourceUrl, ...page.aliases].includes(source) && withoutFrontmatter(text).startsWith('\n');
}

/**
 * Makes ours the files that hold a page of this corpus and that the manifest does not list: our own, which a merge has
 * dropped from it, and with `takeOver` another tool's. One whose text differs is set aside first. Returns the notices.
 */
export async function adoptPages({
  root,
  corpus,
  previous,
  ownership,
  readBlob,
  takeOver,
}: Adoption): Promise<string[]> {
  const others = otherFiles(root, ownership).filter((path) => statOf(join(root, path))?.isFile());
  if (!others.length) return [];
  const pages = placePages(corpus.pages, corpus, previous);
  const byPath = new Map(pages.map((page) => [page.outputPath, page]));
  const byAddress = new Map(
    [twinKey, (key: string) => key].flatMap((identity) =>
      pages.flatMap((page) => [page.key, ...page.aliases.map(pageKey)].map((key) => [identity(key), page] as const)),
    ),
  );
  const mirrored = new Map(
    (takeOver ? mirroredPages(root, others) : []).map(({ path, url }) => [
      path,
      byAddress.get(pageKey(url)) ?? byAddress.get(twinKey(pageKey(url))),
    ]),
  );
  const asides: string[] = [];
  for (const path of others) {
    const page = mirrored.get(path) ?? byPath.get(path);
    if (!page) continue;
    const file = fs.readFileSync(join(root, path));
    const isSame = wordingOf(bodyOf(file)) === wordingOf(await readMarkdown(page, readBlob));
    const isOurs = !!previous && (corpus.settings.frontmatter === 'none' ? isSame : namesPage(file, page));
    if (!mirrored.get(path) && !isOurs) continue;
    if (!isSame) asides.push(setAside(root, path, file));
    ownership.claim(path, file);
  }
  if (!asides.length) return [];
  return [
    `Set aside ${count(asides.length, 'page')} whose text differs from the site's, such as ${asides[0]}. Delete the .edited.md files that you do not need.`,
  ];
}
