// Brings records that an earlier release has stored up to date.
import type { Entry } from '../model/entry.ts';
import { pageKey } from '../url/identity.ts';
import type { Corpus } from './corpus.ts';

/** The first release gave `a/index.html` the key of `a/`. */
export function upgradedCorpus(corpus: Corpus): Corpus {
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
