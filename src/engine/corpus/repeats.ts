import { phrasesIn, shareIn } from '../markdown/words.ts';
import { isFile } from '../model/converted-page.ts';
import { readMarkdown } from '../model/entry.ts';
import type { PageRecord, ReadBlob } from '../model/page.ts';

const LEAST_REPEATED_PAGES = 2;
/** How much of a page's wording the others must have. A file is made from the sources, and one for models differs most. */
const LEAST_SHARE = { page: 0.9, file: 0.7, wholeManual: 0.3 };
/**
 * A page that seems to repeat just two others may be a chapter that includes them, or a sibling of one. So it may add no
 * more than a title's phrases, and neither of them may have nearly all of it.
 */
const BESIDE_TWO = { ownPhrases: 15, shareInOne: 0.75 };

export const namesWholeManual = (path: string): boolean => /\/llms-(full|small)\.txt$/.test(path);

const foldersOf = (key: string): string[] =>
  [...key.replace(/[?#].*/, '').matchAll(/\/(?!$)/g)].map(({ index }) => key.slice(0, index + 1)).reverse();

async function repeats(page: PageRecord, others: PageRecord[], readBlob: ReadBlob): Promise<boolean> {
  const own = phrasesIn(await readMarkdown(page, readBlob));
  const least = LEAST_SHARE[namesWholeManual(page.key) ? 'wholeManual' : isFile(page) ? 'file' : 'page'];
  const found = new Set<string>();
  let [repeated, mostInOne] = [0, 0];
  for (const other of others) {
    const phrases = phrasesIn(await readMarkdown(other, readBlob));
    if (shareIn(phrases, own) * 2 < least) continue;
    mostInOne = Math.max(mostInOne, shareIn(own, phrases));
    const known = found.size;
    for (const phrase of phrases) if (own.has(phrase)) found.add(phrase);
    // Pages made from one template all bring the same phrases.
    if ((found.size - known) * 2 > phrases.size * least) repeated++;
  }
  const holdsBoth =
    mostInOne < BESIDE_TWO.shareInOne && (isFile(page) || own.size - found.size <= BESIDE_TWO.ownPhrases);
  return repeated >= LEAST_REPEATED_PAGES + (holdsBoth ? 0 : 1) && found.size >= own.size * least;
}

/** The keys of the candidates that only repeat the pages around them, as a manual's print version does. */
export async function findRepeats(
  pages: PageRecord[],
  isCandidate: (page: PageRecord) => boolean,
  readBlob: ReadBlob,
): Promise<Set<string>> {
  const smaller = new Map<string, { pages: PageRecord[]; tokens: number }>();
  const contents = new Set<string>();
  const found = new Set<string>();
  for (const page of pages.toSorted((a, b) => a.tokens - b.tokens)) {
    const folders = foldersOf(page.key);
    // The widest folder whose smaller pages it is large enough to hold.
    const around = folders
      .flatMap((folder) => smaller.get(folder) ?? [])
      .findLast(
        ({ pages, tokens }) =>
          pages.length >= LEAST_REPEATED_PAGES && (page.tokens * 2 >= tokens || namesWholeManual(page.key)),
      );
    if (around && isCandidate(page) && (await repeats(page, around.pages, readBlob))) found.add(page.key);
    if (found.has(page.key) || contents.has(page.textHash ?? page.contentSha256)) continue;
    contents.add(page.textHash ?? page.contentSha256);
    for (const folder of folders) {
      const sum = smaller.get(folder) ?? { pages: [], tokens: 0 };
      sum.pages.push(page);
      smaller.set(folder, { pages: sum.pages, tokens: sum.tokens + page.tokens });
    }
  }
  return found;
}
