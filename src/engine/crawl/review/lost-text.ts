import { isInherited } from '../../corpus/changes.ts';
import type { CorpusStore } from '../../corpus/store.ts';
import { phrasesIn, shareIn } from '../../markdown/words.ts';
import { readMarkdown } from '../../model/entry.ts';
import { type CorpusPage, latestResponseOf, type PageRecord } from '../../model/page.ts';
import { isRetitled } from './error-page.ts';

const MOST_KEPT = 0.5;
const LEAST_ALIKE = 0.6;

/** A stored page, and the page that its address gives now. */
export interface Revision {
  before: CorpusPage;
  after: PageRecord;
}

/** The revisions that lack most of their text, and have either shrunk or come to say what others say. */
export async function withLostText(revisions: Revision[], store: CorpusStore): Promise<Revision[]> {
  const rewritten: (Revision & { phrases: Set<string>; isComparable: boolean })[] = [];
  const pagesWith = new Map<string, number>();
  for (const { before, after } of revisions) {
    // The same bytes under a newer converter are no change of the site's.
    if (latestResponseOf(before).sha256 === latestResponseOf(after).sha256) continue;
    const text = isInherited(before)
      ? ''
      : (await readMarkdown(before, store.readBlob)) || (await store.readPageFile?.(before));
    const phrases = phrasesIn(await readMarkdown(after, store.readBlob));
    if (text && shareIn(phrasesIn(text), phrases) >= MOST_KEPT) continue;
    rewritten.push({ before, after, phrases, isComparable: !!text });
    for (const phrase of phrases) pagesWith.set(phrase, (pagesWith.get(phrase) ?? 0) + 1);
  }
  const common = new Set([...pagesWith].flatMap(([phrase, pages]) => (pages > 1 ? phrase : [])));
  return rewritten.filter(({ before, after, phrases, isComparable }) => {
    const hasShrunk = !isInherited(before) && after.tokens * 2 <= before.tokens;
    const isAlike = !phrases.size || shareIn(phrases, common) >= LEAST_ALIKE;
    return hasShrunk || (isAlike && (isComparable || isRetitled(after, before)));
  });
}
