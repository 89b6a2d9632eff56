import { count } from '../../base/plural.ts';
import type { Entry, Outcome } from '../../model/entry.ts';
import type { CorpusPage, PageRecord } from '../../model/page.ts';
import { failed } from '../../model/problem.ts';

const COLLAPSED_PAGES = 3;
const NOTICE_TOKENS = 100;
const MISSING = 'missing';

/** A notice may show a request number, so a page that has shrunk to one is known by its new title. */
const markOf = (page: PageRecord, before: PageRecord): string | undefined =>
  page.title !== before.title && page.tokens < Math.min(NOTICE_TOKENS, before.tokens)
    ? `title ${page.title}`
    : page.textHash;

/** A file that a repository or a list has lost is just gone. A page that the site still links to should be there. */
const isMissing = ({ linkedFrom }: Entry, outcome: Outcome | undefined): boolean =>
  outcome?.state === 'problem' &&
  (outcome.problem.reason === 'soft-404' || (outcome.problem.reason === 'not-found' && !!linkedFrom));

/**
 * An error page can pass for content or for a not-found page when each reply is judged alone. Over a whole
 * refresh it shows: pages that used to differ now all say one new thing. Those pages count as failed.
 */
export function withOutagesUndone(entries: Entry[], previous: Map<string, CorpusPage>): Entry[] {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const groups = new Map<string, Entry[]>();
  const established = new Set<string>();
  for (const entry of entries) {
    const outcome = entry.outcome.state === 'alias' ? byKey.get(entry.outcome.of)?.outcome : entry.outcome;
    const before = previous.get(entry.key);
    const page = outcome?.state === 'page' ? outcome.page : undefined;
    if (!before) continue;
    const mark = page ? markOf(page, before) : isMissing(entry, outcome) ? MISSING : undefined;
    if (!mark) continue;
    const isAsBefore = before.textHash ? before.textHash === mark : before.title === page?.title;
    if (isAsBefore && entry.outcome.state === 'page') established.add(mark).add(`title ${before.title}`);
    else if (groups.has(mark)) groups.get(mark)!.push(entry);
    else groups.set(mark, [entry]);
  }
  // An outage hides the pages behind those that it hits, so only the pages that were met count.
  const met = entries.filter(({ key }) => previous.has(key)).length;
  for (const [mark, group] of groups) {
    const distinct = new Set(group.map(({ key }) => previous.get(key)!.textHash ?? previous.get(key)!.title)).size;
    const isMost = group.length * 2 > met;
    const isRedirect = group.every((entry) => entry.outcome.state === 'alias');
    // Pages that were merged into one also redirect to it, and old pages also vanish, but not most at once.
    const needsMost = mark === MISSING || isRedirect || established.has(mark);
    const collapsed = needsMost ? isMost && distinct >= COLLAPSED_PAGES : distinct >= (isMost ? 2 : COLLAPSED_PAGES);
    if (!collapsed) continue;
    for (const entry of group) {
      const others = count(group.length - 1, 'other page');
      const message =
        mark === MISSING
          ? `Not found, like ${others} that the site still links to. If they are gone, exclude them`
          : `Shows the same as ${others}, which used to differ`;
      byKey.set(entry.key, { ...entry, outcome: { ...failed(entry, 'error-page', message), linksUnfollowed: true } });
    }
  }
  return [...byKey.values()];
}
