import { toText } from '../base/bytes.ts';
import type { Entry } from '../model/entry.ts';
import { originalOf } from '../model/page.ts';
import { skipped } from '../model/problem.ts';
import type { Seed } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import type { Crawl } from './context.ts';

function plantSeeds(seeds: Seed[], { frontier, admission, preloaded }: Crawl): void {
  const planted = frontier.all().length;
  seeds.forEach(({ url, text = '', linkedFrom, reply, file, version, skip }, at) => {
    const seed = planted + at;
    const key = pageKey(url);
    if (linkedFrom) {
      for (const link of admission.linksToStore([{ url, text }]))
        admission.admit(link, { key: '', url: linkedFrom, depth: 1 }, seed);
    } else if (!frontier.get(key)) {
      const outcome: Entry['outcome'] = skip
        ? { ...skipped({ url, depth: 1 }, skip.reason, skip.message), gone: true }
        : { state: 'queued' };
      frontier.put({ key, url, depth: 1, seed, file, version, outcome });
      if (reply) preloaded.set(key, reply);
    }
  });
}

/** Has the source list its pages, at the start of a run. */
export async function plantListedSeeds(crawl: Crawl): Promise<void> {
  const { startUrl, scope, seeds, gaps, commit } = await crawl.source.list(crawl.sourceContext);
  Object.assign(crawl.run, { startUrl, scope, commit, notices: gaps }, gaps.length ? { partialListing: true } : {});
  plantSeeds(seeds, crawl);
  // Only a start page that the source has just read is known to be no wall.
  if (crawl.preloaded.size) crawl.startKey = pageKey(startUrl);
}

/** Adds the URLs that the source wants once its pages are read. A failed page's stored version stands in for it. */
export async function plantExtraSeeds(crawl: Crawl): Promise<void> {
  const { source, frontier, previous, store, run } = crawl;
  async function* pages() {
    for (const { key, outcome } of frontier.all()) {
      const isKept = outcome.state === 'problem' && !outcome.gone;
      const page = outcome.state === 'page' ? outcome.page : isKept ? previous.get(key) : undefined;
      if (!page || originalOf(page)) continue;
      const markdown = await store.readBlob(page.contentSha256);
      if (markdown) yield { url: page.canonicalUrl, markdown: toText(markdown) };
      else run.partialListing = true;
    }
  }
  plantSeeds((await source.extraSeeds?.(pages())) ?? [], crawl);
}
