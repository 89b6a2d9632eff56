// The hits of several phrasings of one question, as one list.
import { changelogsLast, isSame, type Match, sharePage } from './ranking.ts';

/** In reciprocal rank fusion, a small number keeps each phrasing's best page above those that all rank low. */
const FUSION = 2;
/** The question itself counts for more than a guess at the manual's words. */
const QUESTION = 1.2;
/** However many phrasings disagree with it, the question's best page is among the first three. */
const LOWEST_RANK = 2;

const firstOfEach = (matches: Match[], areAlike: typeof isSame): Match[] =>
  matches.filter((match, at) => matches.findIndex((other) => areAlike(match, other)) === at);

const worthOf = ({ exactness, coverage }: Match): number => (exactness ? 1 : coverage);

/** The sum of each list's vote for the first of its hits that is like `match`. The first list is the question's. */
function votesFor(match: Match, lists: Match[][], areAlike: typeof isSame): number {
  return lists.reduce((sum, list, phrasing) => {
    const rank = list.findIndex((other) => areAlike(match, other));
    return rank < 0 ? sum : sum + ((phrasing ? 1 : QUESTION) * worthOf(list[rank]!)) / (FUSION + rank);
  }, 0);
}

function byVotes(matches: Match[], lists: Match[][], areAlike: typeof isSame): Match[] {
  const votes = new Map(matches.map((match) => [match, votesFor(match, lists, areAlike)]));
  return matches.toSorted((a, b) => votes.get(b)! - votes.get(a)!);
}

/** Each page's best hit comes before any page's second. */
export function merged(lists: Match[][]): Match[] {
  if (lists.length === 1) return lists[0]!;
  const passages = byVotes(firstOfEach(lists.flat(), isSame), lists, isSame);
  const pageLists = lists.map((list) => firstOfEach(list, sharePage));
  const pages = byVotes(firstOfEach(passages, sharePage), pageLists, sharePage);
  const asked = pages.findIndex((page) => lists[0]![0] && sharePage(page, lists[0]![0]));
  if (asked > LOWEST_RANK) pages.splice(LOWEST_RANK, 0, ...pages.splice(asked, 1));
  return changelogsLast([...pages, ...passages.filter((match) => !pages.includes(match))]);
}
