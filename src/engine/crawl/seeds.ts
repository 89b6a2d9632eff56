import { toText } from '../base/bytes.ts';
import type { Entry } from '../model/entry.ts';
import { originalOf } from '../model/page.ts';
import { skipped } from '../model/problem.ts';
import { wasRedirected } from '../read/reply.ts';
import { isSection, type Seed } from '../sources/source.ts';
import { pageKey } from '../url/identity.ts';
import type { Crawl } from './context.ts';
import type { Views } from './links/views/views.ts';

function plantSeeds(seeds: Seed[], { frontier, admission, preloaded }: Crawl): void {
  const planted = frontier.all().length;
  seeds.forEach(({ url, text = '', linkedFrom, reply, file, version, place, aliases, skip, isGuess }, at) => {
    const seed = planted + at;
    const key = pageKey(url);
    if (linkedFrom) {
      for (const link of admission.linksToStore([{ url, text }]))
        admission.admit(link, { key: '', url: linkedFrom, depth: 1 }, { seed, isGuess });
    } else if (!frontier.get(key)) {
      const outcome: Entry['outcome'] = skip
        ? { ...skipped({ url, depth: 1 }, skip.reason, skip.message), gone: true }
        : { state: 'queued' };
      frontier.put({ key, url, depth: 1, seed, file, version, place, isGuess, outcome });
      for (const alias of aliases?.filter((one) => !frontier.get(pageKey(one))) ?? [])
        frontier.put({ key: pageKey(alias), url: alias, depth: 1, outcome: { state: 'alias', of: key } });
      if (reply) preloaded.set(key, reply);
    }
  });
}

/** Has the source list its pages, at the start of a run. */
export async function plantListedSeeds(crawl: Crawl): Promise<void> {
  const { run, source, secrets } = crawl;
  const {
    startUrl,
    scope,
    seeds,
    gaps,
    notices = [],
    commit,
    signedIn,
    isWhole,
  } = await source.list(crawl.sourceContext);
  Object.assign(run, { scope, commit, notices: [...gaps, ...notices] }, gaps.length ? { partialListing: true } : {});
  Object.assign(run, signedIn && { signedIn }, isWhole && { isListed: true });
  run.startUrl = startUrl && (await secrets.withoutSession(startUrl));
  const bared = (seed: Seed) => (seed.reply && run.startUrl !== startUrl ? { ...seed, url: run.startUrl } : seed);
  plantSeeds(seeds.map(bared), crawl);
  // Only a start page that the source has just read is known to be no wall.
  if (crawl.preloaded.size) crawl.startKey = pageKey(run.startUrl);
}

/** A file host has no page at a folder's own address. */
function plantIndexFile(crawl: Crawl): void {
  const { scope, startUrl } = crawl.run;
  const reason =
    isSection(crawl.source) && /^[^?#]*\/$/.test(scope) && crawl.frontier.problemOf(pageKey(scope))?.reason;
  if (reason === 'not-found' || reason === 'forbidden')
    plantSeeds([{ url: `${scope}index.html`, linkedFrom: startUrl, isGuess: true }], crawl);
}

/** Queues the URLs that waited in a folder which has turned out to be no other edition. */
async function reopenOwnFolders({ versions, frontier, admission, probe, preloaded, run }: Crawl): Promise<void> {
  const own = await versions.ownFolders(frontier.all(), async (url) => {
    const reply = await probe(url);
    if (reply?.page && !wasRedirected(reply)) preloaded.set(pageKey(url), reply);
    return reply;
  });
  if (!own.length) return;
  run.ownFolders = [...(run.ownFolders ?? []), ...own];
  for (const entry of frontier.all())
    if (frontier.problemOf(entry.key)?.reason === 'other-version')
      frontier.settle(entry.key, admission.versionOutcome(entry));
}

/** Queues what could be judged only once the frontier had run dry. Returns whether there is any. */
export async function plantLateSeeds(crawl: Crawl, views: Views): Promise<boolean> {
  const { tally } = crawl.frontier;
  const { queued } = tally;
  plantIndexFile(crawl);
  if (tally.queued === queued) await views.judge();
  if (tally.queued === queued) await reopenOwnFolders(crawl);
  return tally.queued > queued;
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
