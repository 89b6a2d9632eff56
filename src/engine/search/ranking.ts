import { type Evidence, gather, type PageEvidence } from './evidence.ts';
import { entryFit } from './name-fit.ts';
import { asksFor } from './page-kind.ts';
import type { Passage } from './passages.ts';
import type { Query } from './query.ts';
import { type RowScore, Scorer } from './scoring.ts';
import { PER_PAGE, type SearchIndex } from './search-index.ts';

export interface Match extends RowScore {
  index: SearchIndex;
  page: { path: string; title: string; url: string };
  passage: Passage;
  /** The query that found it. */
  query: string;
  /** The name of the query that it declares, as it spells it, and where. */
  declared?: { name: string; start: number };
  /** Above 0 when the query is a name that the passage declares or its page's title, or has its quoted phrases. It outranks any score. */
  exactness: number;
  /** It is in release notes, which the query does not ask for. */
  isHistory: boolean;
}

export interface Ranking {
  matches: Match[];
  /** The terms and the quoted phrases that occur nowhere. */
  absent: Set<string>;
}

const PART_OF_NAME = 0.5;
/** How much a declared name lifts a passage when the query has other words too. */
const NAME_IN_QUESTION = 1;
/** A table of contents has the words of every page that it leads to. */
const CONTENTS = 0.4;
/** Each further hit from one page counts for this much less, so that the first hits show several pages. */
const SAME_PAGE = 0.6;
/** A hit with less than this share of another's coverage has only scraps of the query. */
const FAR_LESS = 0.6;
/** The order of later hits is not worth comparing each with every other. */
const TWINS_AMONG = 10;
/** A name as common as `close` is declared on very many pages. */
const MOST_DECLARING = 1000;

/** How many pages, and then how many passages, get a closer look. */
const candidates = (limit: number): number => 30 + 3 * limit;

export const sharePage = (a: Match, b: Match): boolean => a.index === b.index && a.page.path === b.page.path;
export const isSame = (a: Match, b: Match): boolean => sharePage(a, b) && a.passage.start === b.passage.start;

const byRank = (a: Match, b: Match): number =>
  b.exactness - a.exactness ||
  b.score - a.score ||
  (a.page.path < b.page.path ? -1 : +(a.page.path > b.page.path)) ||
  a.passage.start - b.passage.start;

/** A changelog tells how things once were. It stays before only those hits that have far less of the query. */
export function changelogsLast(matches: Match[]): Match[] {
  const history = matches.filter(({ isHistory }) => isHistory);
  const least = FAR_LESS * (history[0]?.coverage ?? 0);
  const leads = (match: Match, at: number) =>
    !match.isHistory && (match.exactness > 0 || match.coverage >= least || at < matches.indexOf(history[0]!));
  return [...matches.filter(leads), ...matches.filter((match, at) => !leads(match, at))];
}

const folderOf = ({ page }: Match): string => page.path.slice(0, page.path.lastIndexOf('/') + 1);

/** Where a package and a module below it declare one name alike, as `zod` and `zod/mini` do, the package's comes first. */
function mainEntryFirst(matches: Match[]): Match[] {
  const ordered = [...matches];
  for (const [at, match] of ordered.entries()) {
    if (at >= TWINS_AMONG) break;
    if (!match.declared) continue;
    const isMainTwin = (other: Match) =>
      other.index === match.index &&
      other.declared?.name === match.declared!.name &&
      other.exactness === match.exactness &&
      other.passage.kind === match.passage.kind &&
      other.passage.doubt === match.passage.doubt &&
      !!folderOf(other) &&
      folderOf(other) !== folderOf(match) &&
      folderOf(match).startsWith(folderOf(other));
    const twin = ordered.findIndex((other, place) => place > at && isMainTwin(other));
    if (twin > 0) ordered.splice(at, 0, ...ordered.splice(twin, 1));
  }
  return ordered;
}

function weightsOf({ words }: Query): Map<string, number> {
  const weights = new Map<string, number>();
  for (const { segments, terms } of words) {
    for (const term of terms) {
      const weight = segments.some((whole) => whole.term === term) ? 1 : PART_OF_NAME;
      weights.set(term, Math.max(weight, weights.get(term) ?? 0));
    }
  }
  return weights;
}

/** For each of some hits, best first, what is left of its score after the earlier hits from its page. */
function sharesOf(hits: Pick<Match, 'page'>[]): number[] {
  const shares = new Map<Match['page'], number>();
  return hits.map(({ page }) => {
    const share = shares.get(page) ?? 1;
    shares.set(page, share * SAME_PAGE);
    return share;
  });
}

function bestDeclaration({ names }: Query, passage: Passage, page: string) {
  const own = passage.names.map((name) => ({ name, start: passage.start, kind: passage.kind, doubt: passage.doubt }));
  const listed = passage.listed.map(([name, start]) => ({ name, start, kind: 'row' as const, doubt: undefined }));
  let best: { fit: number; declared?: Match['declared'] } = { fit: 0 };
  for (const { name, start, ...certainty } of [...own, ...listed]) {
    for (const wanted of names) {
      const fit = entryFit(wanted, { ...passage, ...certainty, names: [name] }, page);
      if (fit > best.fit) best = { fit, declared: { name, start } };
    }
  }
  return best;
}

/** Where no page has `useHatch`, one with nothing of the query but "use" or "hatch" is not about it. */
function related({ pages, spread }: Evidence, terms: string[], { words }: Query): PageEvidence[] {
  const isAbsent = ({ term }: { term: string }) => spread[terms.indexOf(term)]?.passages === 0;
  const known = words.filter(({ isName, segments }) => !isName || !isAbsent(segments.at(-1)!));
  if (known.length === words.length) return pages;
  const places = known.flatMap((word) => word.terms.map((term) => terms.indexOf(term)));
  return pages.filter(({ occurrences }) => places.some((t) => occurrences[t]));
}

function promising(pages: PageEvidence[], scorer: Scorer, limit: number): PageEvidence[] {
  const scored = pages.map((found) => {
    let phrase = 0;
    if (found.pairs.length) for (const score of scorer.phrases(found).values()) phrase = Math.max(phrase, score);
    return { found, score: (scorer.page(found) + phrase) * scorer.standing(found) };
  });
  const ordered = scored.sort((a, b) => b.score - a.score).map(({ found }) => found);
  const declaring = ordered.filter((found) => found.declaring).slice(0, MOST_DECLARING);
  return [...new Set([...ordered.slice(0, candidates(limit)), ...declaring])];
}

/** The best passages of some pages of one index. */
function matchesIn(index: SearchIndex, pages: PageEvidence[], scorer: Scorer, query: Query, limit: number): Match[] {
  const details = new Map(index.details(pages.map(({ page }) => page.id)).map((page) => [page.id, page]));
  const rows = pages.flatMap((found) => {
    const { title, url, sizes } = details.get(found.page.id)!;
    const [whole, standing] = [scorer.page(found), scorer.standing(found)];
    const page = { path: found.page.path, title, url };
    return [...scorer.passages(found, sizes)].flatMap(([row, { score, coverage }]) => {
      const quotes = found.quoting?.get(row) ?? 0;
      if (found.quoting && !quotes) return [];
      const [id, mayDeclare] = [found.page.id * PER_PAGE + row, !!found.declaring?.has(row)];
      return [{ id, found, page, quotes, mayDeclare, coverage, score: (score + whole) * standing }];
    });
  });
  const shares = sharesOf(rows.sort((a, b) => b.quotes - a.quotes || b.score - a.score));
  const likely = rows
    .map((row, i) => ({ ...row, chance: row.score * shares[i]! }))
    .sort((a, b) => b.quotes - a.quotes || b.chance - a.chance)
    .filter(({ mayDeclare }, rank) => mayDeclare || rank < candidates(limit));
  const passages = index.passages(likely.map(({ id }) => id));
  return likely.map(({ id, found, page, quotes, mayDeclare, coverage, score }) => {
    const passage = passages.get(id)!;
    const { fit = 0, declared } = mayDeclare ? bestDeclaration(query, passage, `${page.title} ${page.path}`) : {};
    const isTitle = found.isTitled && id % PER_PAGE === 1;
    const exactness = quotes + (query.isLookup ? fit * scorer.welcome(found.page.sideKind) : +!!isTitle);
    const weight = (1 + NAME_IN_QUESTION * fit) * (passage.isContents ? CONTENTS : 1);
    const isHistory = found.page.sideKind === 'releases' && !asksFor(query.text, 'releases');
    return { index, page, passage, query: query.text, declared, exactness, isHistory, coverage, score: score * weight };
  });
}

/** The best passages of all the indexes, best first. */
export function rank(indexes: SearchIndex[], query: Query, limit: number): Ranking {
  const weights = weightsOf(query);
  const terms = [...weights.keys()];
  const evidence = gather(indexes, terms, query);
  const scorer = new Scorer(indexes, query, [...weights.values()], evidence);
  // "git add" is the page of that title, and not another command's `add`.
  const titled = query.isTopic ? evidence.pages.filter(({ pairs }) => pairs[0]?.includes(0)) : [];
  if (titled.length) for (const found of evidence.pages) if (!titled.includes(found)) found.declaring = undefined;
  const quoting = evidence.pages.filter((found) => found.quoting);
  const pages = promising(quoting.length ? quoting : related(evidence, terms, query), scorer, limit);
  const matches = indexes.flatMap((index) => {
    const own = pages.filter((found) => found.index === index);
    return own.length ? matchesIn(index, own, scorer, query, limit) : [];
  });
  sharesOf(matches.sort(byRank)).forEach((share, i) => (matches[i]!.score *= share));
  const absent = new Set([
    ...terms.filter((_, t) => !evidence.spread[t]!.passages),
    ...query.quoted.filter((_, q) => !evidence.quoteSpread[q]).map(({ text }) => text),
  ]);
  return {
    matches: changelogsLast(
      mainEntryFirst(matches.filter(({ score, exactness }) => score || exactness).sort(byRank)),
    ).slice(0, limit),
    absent,
  };
}
