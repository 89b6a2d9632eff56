import type { PageRecord } from '../model/page.ts';
import { pageKey, twinKey } from '../url/identity.ts';
import { plainestFirst } from './placement.ts';

/** Maps the key of each page that only repeats another to the key of that other. Pages in `settled` keep their place. */
export function findDuplicates(pages: PageRecord[], settled: Set<string>): Map<string, string> {
  const isSource = (page: PageRecord) => page.strategy === 'verbatim' && /\.(md|mdx|markdown)(\?|$)/i.test(page.key);
  const isForwarded = (page: PageRecord) => pageKey(page.canonicalUrl) !== page.key;
  const ranked = pages.toSorted(
    (a, b) =>
      Number(isSource(a)) - Number(isSource(b)) ||
      Number(settled.has(b.key)) - Number(settled.has(a.key)) ||
      Number(!!a.namesOther) - Number(!!b.namesOther) ||
      Number(isForwarded(a)) - Number(isForwarded(b)) ||
      plainestFirst(a, b),
  );
  const holders = new Map<string, string>();
  const duplicates = new Map<string, string>();
  for (const page of ranked) {
    const twin = twinKey(page.key);
    // At `run`, `run/` and `run?from=menu` the same links lead to different addresses, so there only the text counts.
    const marks = [page.contentSha256, `${twin.replace(/\?[^#]*/, '')} ${page.textHash ?? page.contentSha256}`];
    const holder = [...marks, ...(isSource(page) ? [twin] : [])].map((mark) => holders.get(mark)).find(Boolean);
    if (holder) duplicates.set(page.key, holder);
    for (const mark of [...marks, ...(page.strategy === 'verbatim' ? [] : [twin])]) {
      if (!holders.has(mark)) holders.set(mark, holder ?? page.key);
    }
  }
  return duplicates;
}
