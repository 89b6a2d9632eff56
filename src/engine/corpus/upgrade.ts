// Brings records that an earlier release has stored up to date.
import type { Entry } from '../model/entry.ts';
import type { CorpusPage } from '../model/page.ts';
import { cleanUrl, pageKey } from '../url/identity.ts';
import { startKeysIn, withoutStartKeys } from '../url/start-keys.ts';
import type { Corpus } from './corpus.ts';

/** Earlier releases kept the keys of the start address in all that they stored. Such pages are read and placed anew. */
function withKeysHidden(corpus: Corpus, keys: string[]): Corpus {
  if (!keys.some((key) => startKeysIn(corpus.settings.source).includes(key))) return corpus;
  const { pages, ...rest } = withoutStartKeys(corpus, keys);
  const cleaned = (page: CorpusPage) => ({
    ...page,
    key: pageKey(page.sourceUrl),
    sourceUrl: cleanUrl(page.sourceUrl),
  });
  return { ...rest, conversion: undefined, pages: pages.map(cleaned) };
}

/** The first release gave `a/index.html` the key of `a/`. */
export function upgradedCorpus(stored: Corpus, startKeys: string[] = []): Corpus {
  const corpus = withKeysHidden(stored, startKeys);
  const pages = corpus.pages.map((page) =>
    /\/(index|default)\./i.test(page.sourceUrl) ? { ...page, key: pageKey(page.sourceUrl) } : page,
  );
  return { ...corpus, pages };
}

/** A journal of the first release has one entry for `a/`, `a/index.html` and `a/default.html`. */
export function upgradedEntries(entries: Entry[]): Entry[] {
  const keys = new Map(entries.map(({ key, url }) => [key, pageKey(url)]));
  const own = new Map<string, Entry>();
  for (const { spellings = [], ...entry } of entries) {
    const { outcome, depth, linkedFrom } = entry;
    const key = keys.get(entry.key)!;
    for (const url of spellings.filter((one) => !own.has(pageKey(one))))
      own.set(pageKey(url), { key: pageKey(url), url, depth, linkedFrom, outcome: { state: 'queued' } });
    if (outcome.state === 'page') outcome.page.key = key;
    if (outcome.state === 'alias') outcome.of = keys.get(outcome.of) ?? outcome.of;
    own.set(key, { ...entry, key, spellings: spellings.filter((url) => pageKey(url) === key) });
  }
  return [...own.values()];
}
