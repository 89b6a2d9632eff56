import { phrasesIn, shareIn } from '../markdown/words.ts';
import { readMarkdown } from '../model/entry.ts';
import type { PageRecord, ReadBlob } from '../model/page.ts';

const LEAST_REPEATED_PAGES = 3;
/** How much of a page's wording the others must have. A file for models is made from the sources, and so differs more. */
const LEAST_SHARE = { page: 0.9, wholeManual: 0.3 };

export const namesWholeManual = (path: string): boolean => /\/llms-(full|small)\.txt$/.test(path);

const foldersOf = (key: string): string[] =>
  [...key.replace(/[?#].*/, '').matchAll(/\/(?!$)/g)].map(({ index }) => key.slice(0, index + 1)).reverse();

async function repeats(page: PageRecord, others: PageRecord[], readBlob: ReadBlob): Promise<boolean> {
  const own = phrasesIn(await readMarkdown(page, readBlob));
  const least = LEAST_SHARE[namesWholeManual(page.key) ? 'wholeManual' : 'page'];
  const found = new Set<string>();
  let repeated = 0;
  for (const other of others) {
    const phrases = phrasesIn(await readMarkdown(other, readBlob));
    if (shareIn(phrases, own) * 2 < least) continue;
    const known = found.size;
    for (const phrase of phrases) if (own.has(phrase)) found.add(phrase);
    // Pages made from one template all bring the same phrases.
    if ((found.size - known) * 2 > phrases.size * least) repeated++;
  }
  return repeated >= LEAST_REPEATED_PAGES && found.size >= own.size * least;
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
    const around = folders
      .map((folder) => smaller.get(folder))
      .find((one) => one && one.pages.length >= LEAST_REPEATED_PAGES);
    const isLarge = around && (page.tokens * 2 >= around.tokens || namesWholeManual(page.key));
    if (isLarge && isCandidate(page) && (await repeats(page, around.pages, readBlob))) found.add(page.key);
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
