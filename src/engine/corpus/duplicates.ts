import { shareIn, textOf, wordsIn } from '../markdown/words.ts';
import { type Entry, readMarkdown } from '../model/entry.ts';
import type { PageRecord, ReadBlob } from '../model/page.ts';
import { pageKey, looseKey } from '../url/identity.ts';
import { plainestFirst } from './placement.ts';

const isMarkdownSource = (page: PageRecord) =>
  page.strategy === 'verbatim' && /\.(md|mdx|markdown)(\?|$)/i.test(page.key);
const isForwarded = (page: PageRecord) => pageKey(page.canonicalUrl) !== page.key;

/** A page's Markdown source has the same title, or much of the same wording. */
async function isSourceOf(source: PageRecord, rendered: PageRecord, readBlob: ReadBlob): Promise<boolean> {
  if (wordsIn(source.title).join() === wordsIn(rendered.title).join()) return true;
  const [a, b] = await Promise.all(
    [source, rendered].map(async (page) => new Set(wordsIn(textOf({ markdown: await readMarkdown(page, readBlob) })))),
  );
  return Math.max(shareIn(a!, b!), shareIn(b!, a!)) >= 0.5;
}

/** By that format's convention, the `run.md` that an llms.txt lists is the page `run`. */
const isInLlmsTxt = ({ linkedFrom }: Entry): boolean => !!linkedFrom?.endsWith('/llms.txt');

/** Maps the key of each page that only repeats another to the key of that other. Pages in `settled` keep their place. */
export async function findDuplicates(
  pages: PageRecord[],
  entries: Entry[],
  settled: Set<string>,
  readBlob: ReadBlob,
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
    if (rendered && (listed.has(page.key) || (await isSourceOf(page, rendered, readBlob))))
      holder = duplicates.get(rendered.key) ?? rendered.key;
    if (holder) duplicates.set(page.key, holder);
    for (const mark of marks) if (!holders.has(mark)) holders.set(mark, holder ?? page.key);
    if (page.strategy !== 'verbatim' && !renderedAt.has(loose)) renderedAt.set(loose, page);
  }
  return duplicates;
}
