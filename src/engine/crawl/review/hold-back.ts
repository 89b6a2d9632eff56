// An outage can pass for edits and removals when each reply is judged alone. Over a whole refresh it shows, since many
// pages suffer the same at once. They keep their previous versions until the user says that the change is real.
import { count } from '../../base/plural.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { resolved } from '../../corpus/resolved-entries.ts';
import { NOT_FOLLOWED } from '../../model/converted-page.ts';
import type { Entry } from '../../model/entry.ts';
import type { CorpusPage } from '../../model/page.ts';
import { failed, type Problem, saysNotHere } from '../../model/problem.ts';
import { classifyWall } from '../../read/login-wall.ts';
import { wasRedirected } from '../../read/reply.ts';
import { pageKey } from '../../url/identity.ts';
import { inScope } from '../../url/scope.ts';
import type { Crawl } from '../context.ts';
import { hasOtherType, saysNotFound } from './error-page.ts';
import { type Revision, withLostText } from './lost-text.ts';

const SAMPLES = 5;
const LEAST_LOST = 3;
const MANY = { pages: 20, share: 0.1 };
const NO_PAGE_ANY_MORE: Problem['reason'][] = ['error-page', 'empty', 'not-a-page', 'redirected-away'];

/** Pages that have suffered the same, as `what` says of each. */
interface Group {
  what: string;
  pages: CorpusPage[];
  isOutage: boolean;
}

const isMost = (pages: unknown[], total: number): boolean => pages.length * 2 > total;

const areMany = (pages: unknown[], total: number): boolean =>
  pages.length >= (isMost(pages, total) ? 2 : Math.max(LEAST_LOST, Math.min(MANY.pages, total * MANY.share)));

/** Whether the site says, of a few of them, that each is gone or has moved to a place of its own. */
async function haveReallyGone(pages: CorpusPage[], { probe }: Crawl): Promise<boolean> {
  const step = Math.ceil(pages.length / SAMPLES);
  const replies = await Promise.all(pages.filter((_, at) => at % step === 0).map((page) => probe(page.sourceUrl)));
  const targets = new Set<string>();
  return replies.every((reply) => {
    if (!reply) return false;
    const { status, url } = reply.loaded;
    if (status === 404 || status === 410 || saysNotFound(reply)) return true;
    // A sign-in page differs in its query alone.
    const target = pageKey(url).split('?')[0]!;
    return wasRedirected(reply) && !classifyWall(reply).sign && !targets.has(target) && !!targets.add(target);
  });
}

async function changedGroups(
  crawl: Crawl,
  entries: Map<string, Entry>,
  previous: Corpus,
  total: number,
): Promise<Group[]> {
  const knownFailures = new Set(previous.problems.map(({ url, reason }) => `${pageKey(url)} ${reason}`));
  const revisions: Revision[] = [];
  const failing: CorpusPage[] = [];
  for (const before of previous.pages) {
    const own = entries.get(before.key)?.outcome;
    const outcome = own?.state === 'alias' ? entries.get(own.of)?.outcome : own;
    // Only what was read as a web page has a text hash. A source vouches for its other files.
    if (
      outcome?.state === 'page' &&
      outcome.page.textHash &&
      !before.partOf &&
      outcome.page.contentSha256 !== before.contentSha256
    )
      revisions.push({ before, after: outcome.page });
    if (outcome?.state !== 'problem') continue;
    const { reason } = outcome.problem;
    // The user no longer asks for PDFs.
    if (outcome.gone && before.strategy === 'pdf') continue;
    if (NO_PAGE_ANY_MORE.includes(reason) && !knownFailures.has(`${before.key} ${reason}`)) failing.push(before);
  }
  const retyped = revisions.filter(({ before, after }) => hasOtherType(before, after));
  const convertsAlike = previous.settings.selector === crawl.run.settings.selector;
  const emptied = convertsAlike
    ? await withLostText(
        revisions.filter((one) => !retyped.includes(one)),
        crawl.store,
      )
    : [];
  const pagesOf = (some: Revision[]) => some.map(({ before }) => before);
  const groups = [
    { what: 'Has become another type of file', pages: pagesOf(retyped) },
    { what: 'Has lost its text', pages: pagesOf(emptied.filter(({ before, after }) => before.key === after.key)) },
    {
      what: 'Leads to a page without its text',
      pages: pagesOf(emptied.filter(({ before, after }) => before.key !== after.key)),
    },
    { what: 'Gives no page any more', pages: failing },
  ];
  const isOutage = areMany(
    groups.flatMap(({ pages }) => pages),
    total,
  );
  return groups.map((group) => ({ ...group, isOutage }));
}

/** The files, such as an API's description, that still load but give much less than they did. */
function shrunkenFiles(entries: Map<string, Entry>, { pages }: Corpus, { previous }: Crawl): Group[] {
  const loaded = new Map(
    [...entries].flatMap(([key, { outcome }]) => (outcome.state === 'page' ? [[key, outcome.page]] : [])),
  );
  const counts = new Map<string | undefined, number>();
  for (const { partOf } of loaded.values()) counts.set(partOf, (counts.get(partOf) ?? 0) + 1);
  function hasLostMost({ key }: CorpusPage): boolean {
    const lost = previous.partsOf(key).slice(counts.get(key) ?? 0);
    return loaded.has(key) && lost.length >= LEAST_LOST && isMost(lost, previous.partsOf(key).length);
  }
  const shrunken = pages.filter(hasLostMost);
  const cutOff = pages.flatMap((page) => {
    const isNew = (warning: string) =>
      warning.includes(NOT_FOLLOWED) && !page.warnings.some((old) => old.startsWith(warning.split(NOT_FOLLOWED)[0]!));
    const warning = page.strategy === 'openapi' && loaded.get(page.key)?.warnings.find(isNew);
    return warning ? { what: warning.replace(/\.$/, ''), pages: [page], isOutage: true } : [];
  });
  return [
    { what: 'Has lost most of its chapters or operations', pages: shrunken, isOutage: shrunken.length > 0 },
    ...cutOff,
  ];
}

async function removedGroups(
  crawl: Crawl,
  entries: Map<string, Entry>,
  previous: Corpus,
  corpus: Corpus,
  total: number,
): Promise<Group[]> {
  const { admission, source } = crawl;
  // The user has narrowed the corpus, which also cuts off the pages behind those that were left out.
  const isLeftOut = ({ sourceUrl }: CorpusPage) => admission.isExcluded(sourceUrl) || !inScope(sourceUrl, corpus.scope);
  const reachOf = ({ scope, settings }: Corpus) =>
    JSON.stringify([scope, settings.include, settings.exclude, settings.kinds]);
  if (source.policy.listingIsComplete || (reachOf(previous) !== reachOf(corpus) && previous.pages.some(isLeftOut)))
    return [];
  const removedUrls = new Set(corpus.changes.removed);
  const removed = previous.pages.filter((page) => !page.partOf && removedUrls.has(page.sourceUrl));
  const unlinked = removed.filter(({ key }) => !entries.has(key));
  const missing = removed.filter(({ key }) => {
    const outcome = entries.get(key)?.outcome;
    return outcome?.state === 'problem' && saysNotHere(outcome.problem);
  });
  // A manual that was laid out anew is about as large as before.
  const lost = [...unlinked, ...missing];
  const hasHalved = lost.length >= LEAST_LOST && isMost(lost, total) && !isMost(corpus.pages, total);
  // An outage hides the pages behind those that it hits, so only the pages that were met count.
  const areManyMissing = missing.length >= LEAST_LOST && areMany(missing, total - unlinked.length);
  return [
    { what: 'Is not found, though the site still links to it', pages: missing, isOutage: hasHalved || areManyMissing },
    {
      what: 'Is no longer linked',
      pages: unlinked,
      isOutage: hasHalved || (areMany(unlinked, total) && !(await haveReallyGone(unlinked, crawl))),
    },
  ];
}

/** The run's entries with an outage undone, or undefined where there is none. `corpus` is what they give as they are. */
export async function withOutageHeldBack(
  crawl: Crawl,
  all: Entry[],
  previous: Corpus,
  corpus: Corpus,
): Promise<Entry[] | undefined> {
  const entries = new Map(resolved(all, crawl.run, true).map((entry) => [entry.key, entry]));
  const total = previous.pages.filter((page) => !page.partOf).length;
  const groups = [
    ...(await changedGroups(crawl, entries, previous, total)),
    ...shrunkenFiles(entries, previous, crawl),
    ...(await removedGroups(crawl, entries, previous, corpus, total)),
  ];
  if (!groups.some((group) => group.isOutage)) return undefined;
  const held = new Map<string, Entry>();
  for (const { what, pages } of groups) {
    const message = pages.length > 1 ? `${what}, like ${count(pages.length - 1, 'other page')}` : what;
    for (const { key, sourceUrl: url } of pages) {
      const entry = entries.get(key) ?? { key, url, depth: 2 };
      held.set(key, { ...entry, outcome: { ...failed(entry, 'held-back', message), linksUnfollowed: true } });
    }
  }
  // What only a held page leads to, such as a status page, belongs to the outage.
  const stored = new Set(previous.pages.map((page) => page.key));
  const targets = new Set(
    all.flatMap(({ key, outcome }) => (held.has(key) && outcome.state === 'alias' ? outcome.of : [])),
  );
  const isPartOfIt = ({ key, linkedFrom, outcome }: Entry) =>
    (outcome.state === 'page' && held.has(outcome.page.partOf ?? '')) ||
    (!stored.has(key) && (targets.has(key) || (!!linkedFrom && held.has(pageKey(linkedFrom)))));
  const dropped = new Set(all.filter(isPartOfIt).map(({ key }) => key));
  const stays = ({ key, outcome }: Entry) =>
    !held.has(key) && !dropped.has(key) && !(outcome.state === 'alias' && dropped.has(outcome.of));
  return [...all.filter(stays), ...held.values()];
}
