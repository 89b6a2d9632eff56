// An outage can pass for edits and removals when each reply is judged alone. Over a whole refresh it shows, since many
// pages suffer the same at once. They keep their previous versions until the user says that the change is real.
import { groupBy } from '../../base/maps.ts';
import { count } from '../../base/plural.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { WITHOUT_LOGIN } from '../../corpus/notices.ts';
import { resolved } from '../../corpus/resolved-entries.ts';
import { isRetitled } from '../../corpus/snapshot-scraper/inherited.ts';
import { type CorpusStore, storedText } from '../../corpus/store.ts';
import { documentOf, isWholeManual } from '../../formats/index.ts';
import { phrasesIn, shareIn } from '../../markdown/words.ts';
import { newlyUnfollowed } from '../../model/converted-page.ts';
import { type Entry, pageOf, readMarkdown, reasonOf } from '../../model/entry.ts';
import { type CorpusPage, latestResponseOf } from '../../model/page.ts';
import { failed, type Problem, saysNotHere } from '../../model/problem.ts';
import { classifyWall } from '../../read/login-wall.ts';
import { wasRedirected } from '../../read/reply.ts';
import { asListed } from '../../sources/source.ts';
import { pageKey } from '../../url/identity.ts';
import { inScope } from '../../url/scope.ts';
import type { Crawl } from '../context.ts';
import { hasOtherType, saysNotFound } from './error-page.ts';
import { lostWithLogin, awaitingConfirmation, type Revision } from './lone-losses.ts';
import { areMany, isMassLoss, isMost, THRESHOLDS } from './thresholds.ts';

const NO_PAGE_ANY_MORE: Problem['reason'][] = ['error-page', 'empty', 'not-a-page', 'redirected-away'];

/** Pages that have suffered the same, as `what` says of each. */
interface Group {
  what: string;
  pages: CorpusPage[];
  isOutage: boolean;
}

/** A file with many parts counts as one page. */
const sizeOf = ({ pages }: Corpus): number => pages.filter((page) => !page.partOf).length;

/** The revisions that lack most of their text, and have either shrunk or come to say what others say. */
async function withLostText(revisions: Revision[], store: CorpusStore): Promise<Revision[]> {
  const rewritten: (Revision & { phrases: Set<string>; isComparable: boolean })[] = [];
  const pagesWith = new Map<string, number>();
  for (const { before, after } of revisions) {
    // The same bytes under a newer converter are no change of the site's.
    if (latestResponseOf(before).sha256 === latestResponseOf(after).sha256) continue;
    // A page that another tool stored has no size, and its wording is not ours.
    const text = before.tokens && (await storedText(before, store));
    const phrases = phrasesIn(await readMarkdown(after, store.readBlob));
    if (text && shareIn(phrasesIn(text), phrases) >= THRESHOLDS.text.kept) continue;
    rewritten.push({ before, after, phrases, isComparable: !!text });
    for (const phrase of phrases) pagesWith.set(phrase, (pagesWith.get(phrase) ?? 0) + 1);
  }
  const common = new Set([...pagesWith].flatMap(([phrase, pages]) => (pages > 1 ? phrase : [])));
  return rewritten.filter(({ before, after, phrases, isComparable }) => {
    const isAlike = !phrases.size || shareIn(phrases, common) >= THRESHOLDS.text.alike;
    return after.tokens * 2 <= before.tokens || (isAlike && (isComparable || isRetitled(after, before)));
  });
}

/** Whether the site says, of a few of them, that each is gone or has moved to a place of its own. */
async function haveReallyGone(pages: CorpusPage[], { probes }: Crawl): Promise<boolean> {
  const step = Math.ceil(pages.length / THRESHOLDS.unlinkedSamples);
  const replies = await Promise.all(
    pages.filter((_, at) => at % step === 0).map((page) => probes.read(page.sourceUrl)),
  );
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

/** What the address of a stored page gives now, through any redirect. */
function outcomeFor({ key }: CorpusPage, entries: Map<string, Entry>) {
  const own = entries.get(key)?.outcome;
  return own?.state === 'alias' ? entries.get(own.of)?.outcome : own;
}

function revisionsIn(entries: Map<string, Entry>, previous: Corpus): Revision[] {
  return previous.pages.flatMap((before) => {
    const outcome = outcomeFor(before, entries);
    // Only what was read as a web page has a text hash. A source vouches for its other files.
    const after = outcome?.state === 'page' && outcome.page;
    return after && after.textHash && !before.partOf && after.contentSha256 !== before.contentSha256
      ? { before, after }
      : [];
  });
}

async function changedGroups(
  { run, store }: Crawl,
  entries: Map<string, Entry>,
  revisions: Revision[],
  previous: Corpus,
) {
  const knownFailures = new Set(previous.problems.map(({ url, reason }) => `${pageKey(url)} ${reason}`));
  const failing = previous.pages.filter((before) => {
    const outcome = outcomeFor(before, entries);
    // The user no longer asks for linked documents.
    if (outcome?.state !== 'problem' || (outcome.gone && documentOf(before))) return false;
    const { reason } = outcome.problem;
    return NO_PAGE_ANY_MORE.includes(reason) && !knownFailures.has(`${before.key} ${reason}`);
  });
  const retyped = revisions.filter(({ before, after }) => hasOtherType(before, after));
  const others =
    previous.settings.selector === run.settings.selector ? revisions.filter((one) => !retyped.includes(one)) : [];
  const emptied = await withLostText(others, store);
  const pagesOf = (some: Revision[]) => some.map(({ before }) => before);
  const hasMoved = ({ before, after }: Revision) => before.key !== after.key;
  const groups = [
    { what: 'Has become another type of file', pages: pagesOf(retyped) },
    { what: 'Has lost its text', pages: pagesOf(emptied.filter((one) => !hasMoved(one))) },
    { what: 'Leads to a page without its text', pages: pagesOf(emptied.filter(hasMoved)) },
    { what: 'Gives no page any more', pages: failing },
  ];
  const isOutage = areMany(retyped.length + emptied.length + failing.length, sizeOf(previous));
  return groups.map((group) => ({ ...group, isOutage }));
}

/** The files, such as an API's description, that still load but give much less than they did. */
function shrunkenFiles({ frontier, previous }: Crawl, { pages }: Corpus): Group[] {
  const parts = groupBy(frontier.pages(), ({ partOf }) => partOf);
  function hasLostMost({ key }: CorpusPage): boolean {
    // Those that the user has left out are listed as skipped.
    const { length } = previous.partsOf(key).filter((part) => !frontier.reasonOf(part.key));
    return !!pageOf(frontier.get(key)) && isMassLoss(length - (parts.get(key)?.length ?? 0), length);
  }
  const shrunken = pages.filter(hasLostMost);
  const cutOff = pages.flatMap((page) => {
    const warning = isWholeManual(page) && newlyUnfollowed(pageOf(frontier.get(page.key)), page);
    return warning ? { what: warning.replace(/\.$/, ''), pages: [page], isOutage: true } : [];
  });
  const what = 'Has lost most of its chapters or operations';
  return [{ what, pages: shrunken, isOutage: shrunken.length > 0 }, ...cutOff];
}

async function removedGroups(crawl: Crawl, entries: Map<string, Entry>, previous: Corpus, corpus: Corpus) {
  const [{ admission, source }, total] = [crawl, sizeOf(previous)];
  // The user has narrowed the corpus, which also cuts off the pages behind those that were left out.
  const isLeftOut = ({ sourceUrl }: CorpusPage) => admission.isExcluded(sourceUrl) || !inScope(sourceUrl, corpus.scope);
  const reachOf = ({ scope, settings }: Corpus) =>
    JSON.stringify([scope, settings.include, settings.exclude, settings.kinds]);
  if (asListed(source).isExact || (reachOf(previous) !== reachOf(corpus) && previous.pages.some(isLeftOut))) return [];
  const removedUrls = new Set(corpus.changes.removed);
  const removed = previous.pages.filter((page) => !page.partOf && removedUrls.has(page.sourceUrl));
  const unlinked = removed.filter(({ key }) => !entries.has(key));
  const missing = removed.filter(({ key }) => saysNotHere({ reason: reasonOf(entries.get(key)) ?? '' }));
  // A manual that was laid out anew is about as large as before.
  const hasHalved = isMassLoss(unlinked.length + missing.length, total) && !isMost(corpus.pages.length, total);
  // An outage hides the pages behind those that it hits, so only the pages that were met count.
  const areManyMissing = missing.length >= THRESHOLDS.many.least && areMany(missing.length, total - unlinked.length);
  const areCutOff = hasHalved || (areMany(unlinked.length, total) && !(await haveReallyGone(unlinked, crawl)));
  return [
    { what: 'Is not found, though the site still links to it', pages: missing, isOutage: hasHalved || areManyMissing },
    { what: 'Is no longer linked', pages: unlinked, isOutage: areCutOff },
  ];
}

/** The run's entries with an outage undone, or undefined where there is none. `corpus` is what they give as they are. */
export async function withOutageHeldBack(crawl: Crawl, previous: Corpus, corpus: Corpus): Promise<Entry[] | undefined> {
  const all = crawl.frontier.all();
  const entries = new Map(resolved(all, crawl.run, true).map((entry) => [entry.key, entry]));
  const revisions = revisionsIn(entries, previous);
  const withoutLogin = await lostWithLogin(crawl, revisions, previous, corpus);
  const groups = [
    ...(await changedGroups(crawl, entries, revisions, previous)),
    ...shrunkenFiles(crawl, previous),
    ...(await removedGroups(crawl, entries, previous, corpus)),
    {
      what: WITHOUT_LOGIN,
      pages: withoutLogin,
      isOutage: withoutLogin.length > 0,
    },
  ];
  const held = new Map<string, Entry>();
  function hold({ key, sourceUrl: url }: CorpusPage, reason: 'held-back' | 'error-page', message: string): void {
    const entry = entries.get(key) ?? { key, url, depth: 2 };
    held.set(key, { ...entry, outcome: { ...failed(entry, reason, message), linksUnfollowed: true } });
  }
  for (const { page, message } of await awaitingConfirmation(crawl, revisions, previous))
    hold(page, 'error-page', message);
  for (const { what, pages } of groups.some((group) => group.isOutage) ? groups : [])
    for (const page of pages)
      hold(page, 'held-back', pages.length > 1 ? `${what}, like ${count(pages.length - 1, 'other page')}` : what);
  if (!held.size) return undefined;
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
