import { toText } from '../base/bytes.ts';
import { count } from '../base/plural.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { bodyOf } from '../corpus/files/page-body.ts';
import { placePages } from '../corpus/placement.ts';
import { frontmatterIn, withoutFrontmatter } from '../markdown/scan/frontmatter.ts';
import { textOf, wordsIn } from '../markdown/words.ts';
import { readMarkdown } from '../model/entry.ts';
import type { CorpusPage, ReadBlob } from '../model/page.ts';
import { pageKey, looseKey } from '../url/identity.ts';
import { setAside } from './edits.ts';
import type { FileSystem } from './file-system.ts';
import { mirroredPages, otherFiles } from './other-files.ts';
import type { Ownership } from './ownership.ts';

interface Adoption {
  files: FileSystem;
  corpus: Corpus;
  previous: Corpus | undefined;
  ownership: Ownership;
  readBlob: ReadBlob;
  takeOver?: boolean;
}

const wordingOf = (markdown: string): string => wordsIn(textOf({ markdown })).join(' ');

/** Whether Offprint wrote this file for this page. A page saved by itself has no blank line below its keys. */
function namesPage(file: Uint8Array, page: CorpusPage): boolean {
  const text = toText(file).replaceAll('\r\n', '\n');
  const source = /^source: "?([^\s"]+)"?\nfetched: /m.exec(frontmatterIn(text)?.source ?? '')?.[1];
  return !!source && [page.sourceUrl, ...page.aliases].includes(source) && withoutFrontmatter(text).startsWith('\n');
}

/**
 * Makes ours the files that hold a page of this corpus and that the manifest does not list: our own, which a merge has
 * dropped from it, and with `takeOver` another tool's. One whose text differs is set aside first. Returns the notices.
 */
export async function adoptPages({
  files,
  corpus,
  previous,
  ownership,
  readBlob,
  takeOver,
}: Adoption): Promise<string[]> {
  const others = await otherFiles(files, ownership);
  if (!others.length) return [];
  const pages = placePages(corpus.pages, corpus, previous);
  const byPath = new Map(pages.map((page) => [page.outputPath, page]));
  const byAddress = new Map(
    [looseKey, (key: string) => key].flatMap((identity) =>
      pages.flatMap((page) => [page.key, ...page.aliases.map(pageKey)].map((key) => [identity(key), page] as const)),
    ),
  );
  const mirrored = new Map(
    (takeOver ? await mirroredPages(files, others) : []).map(({ path, url }) => [
      path,
      byAddress.get(pageKey(url)) ?? byAddress.get(looseKey(pageKey(url))),
    ]),
  );
  const asides: string[] = [];
  for (const path of others) {
    const page = mirrored.get(path) ?? byPath.get(path);
    if (!page || (await files.kindOf(path)) !== 'file') continue;
    const file = (await files.read(path))!;
    const isSame = wordingOf(bodyOf(file)) === wordingOf(await readMarkdown(page, readBlob));
    const isOurs = !!previous && (corpus.settings.frontmatter === 'none' ? isSame : namesPage(file, page));
    if (!mirrored.get(path) && !isOurs) continue;
    if (!isSame) asides.push(await setAside(files, path, file));
    await ownership.claim([{ path, bytes: file }]);
  }
  if (!asides.length) return [];
  return [
    `Set aside ${count(asides.length, 'page')} whose text differs from the site's, such as ${asides[0]}. Delete the .edited.md files that you do not need.`,
  ];
}
