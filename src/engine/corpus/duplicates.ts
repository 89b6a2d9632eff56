import { shareIn, textOf, wordsIn } from '../markdown/words.ts';
import { type Entry, readMarkdown } from '../model/entry.ts';
import type { PageRecord, ReadBlob } from '../model/page.ts';
import { pageKey, looseKey } from '../url/identity.ts';
import { pathMatcher } from '../url/path-match.ts';
import { plainestFirst } from './placement.ts';

interface Comparison {
  readBlob: ReadBlob;
  areFiles: boolean;
}

const isMarkdownSource = (page: PageRecord) =>
  page.strategy === 'verbatim' && /\.(md|mdx|markdown)(\?|$)/i.test(page.key);
const isForwarded = (page: PageRecord) => pageKey(page.canonicalUrl) !== page.key;

/** Signs count, since `a < b` is not `a > b`. */
const withoutMarkup = (markdown: string): string => markdown.replace(/^\s*[-+] |[\s*_\\`#]/gm, '');

/** On a site, a page's Markdown source has much of the same wording. Two files in a folder are one only if all of it is. */
async function isSourceOf(
  source: PageRecord,
  rendered: PageRecord,
  { readBlob, areFiles }: Comparison,
): Promise<boolean> {
  const textIn = async (page: PageRecord) => textOf({ markdown: await readMarkdown(page, readBlob) });
  const texts = [await textIn(source), await textIn(rendered)];
  if (areFiles) return withoutMarkup(texts[0]!) === withoutMarkup(texts[1]!);
  const [a, b] = texts.map(wordsIn);
  if (wordsIn(source.title).join() === wordsIn(rendered.title).join()) return true;
  return Math.max(shareIn(new Set(a), new Set(b)), shareIn(new Set(b), new Set(a))) >= 0.5;
}

/** By that format's convention, the `run.md` that an llms.txt lists is the page `run`. */
const isInLlmsTxt = ({ linkedFrom }: Entry): boolean => !!linkedFrom?.endsWith('/llms.txt');

/** Maps the key of each page that only repeats another to the key of that other. Pages in `settled` keep their place. */
export async function findDuplicates(
  pages: PageRecord[],
  entries: Entry[],
  settled: Set<string>,
  comparison: Comparison,
): Promise<Map<string, string>> {
  const ranked = pages.toSorted(
    (a, b) =>
      Number(isMarkdownSource(a)) - Number(isMarkdownSource(b)) ||
      Number(settled.has(b.key)) - Number(settled.has(a.key)) ||
      Number(!!a.namesOther) - Number(!!b.namesOther) ||
      Number(isForwarded(a)) - Number(isForwarded(b)) ||
      plainestFirst(a, b),
  );
  const listed = new Set(entries.filter(isInLlmsTxt).map(({ key }) => key));
  const holders = new Map<string, string>();
  const renderedAt = new Map<string, PageRecord>();
  const duplicates = new Map<string, string>();
  for (const page of ranked) {
    const loose = looseKey(page.key);
    // At `run`, `run/` and `run?from=menu` the same links lead to different addresses, so there only the text counts.
    const sameText = `${loose.replace(/\?[^#]*/, '')} ${page.textHash ?? page.contentSha256}`;
    // Two versions of an API have many operations in common, and each keeps its own.
    const marks = page.partOf ? [sameText] : [page.contentSha256, sameText];
    let holder = marks.map((mark) => holders.get(mark)).find(Boolean);
    const rendered = !holder && isMarkdownSource(page) && renderedAt.get(loose);
    if (rendered && (listed.has(page.key) || (await isSourceOf(page, rendered, comparison))))
      holder = duplicates.get(rendered.key) ?? rendered.key;
    if (holder) duplicates.set(page.key, holder);
    for (const mark of marks) if (!holders.has(mark)) holders.set(mark, holder ?? page.key);
    if (page.strategy !== 'verbatim' && !renderedAt.has(loose)) renderedAt.set(loose, page);
  }
  return duplicates;
}

/** Adds to `duplicates` each stub whose text is that of another of the pages. */
export function withStubs(duplicates: Map<string, string>, pages: PageRecord[]): Map<string, string> {
  const stubs = pages.filter(({ standsFor }) => standsFor);
  if (!stubs.length) return duplicates;
  const pageAt = pathMatcher(
    pages.filter(({ standsFor, partOf }) => !standsFor && !partOf),
    ({ sourceUrl }) => sourceUrl,
  );
  const targets = new Map(
    stubs.flatMap(({ key, sourceUrl, standsFor }) => {
      const target = pageAt(new URL(standsFor!, sourceUrl).href) ?? pageAt(standsFor!);
      return target ? [[key, duplicates.get(target.key) ?? target.key] as const] : [];
    }),
  );
  // Two stubs for one page have equal text, so one of them may stand for the other already.
  return new Map([
    ...[...duplicates].map(([key, holder]) => [key, targets.get(holder) ?? holder] as const),
    ...targets,
  ]);
}
