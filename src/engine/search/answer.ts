import type { Doubts } from './doubts.ts';
import { nearestName } from './near-miss.ts';
import { parseQuery, type Query } from './query.ts';
import { type Match, rank } from './ranking.ts';
import type { SearchIndex } from './search-index.ts';

export interface Answer extends Doubts {
  matches: Match[];
}

/** A good hit has at least this share of a query, whose words count by their rarity. */
const LEAST_COVERAGE = 0.5;
const SHORTEST_PREFIX = 3;
/** In reciprocal rank fusion, a small number keeps each phrasing's best hit above those that all rank low. */
const FUSION = 2;

function respelled({ text }: Query, corrected: Doubts['corrected']): Query {
  return parseQuery(corrected.reduce((spelled, { typed, name }) => spelled.replaceAll(typed, () => name), text));
}

/** For a word that is still being typed. */
function completed(indexes: SearchIndex[], query: Query): Query {
  const words = query.words.map((word) => {
    const prefixes = word.terms.filter((term) => term.length >= SHORTEST_PREFIX);
    return { ...word, terms: prefixes.flatMap((term) => indexes.flatMap((index) => index.termsBeginning(term))) };
  });
  return { ...query, words };
}

function answerOne(indexes: SearchIndex[], text: string, limit: number): Answer {
  const query = parseQuery(text);
  const first = rank(indexes, query, limit);
  const lacking = query.words
    .map((word) => ({ ...word, segments: word.segments.filter(({ term }) => first.absent.has(term)) }))
    .filter(({ segments }) => segments.length);
  const phrases = query.quoted.map(({ text }) => text).filter((phrase) => first.absent.has(phrase));
  // The parts of `Promise.all` may occur where the name does not. A member often stands without its class, though.
  const isDeclared = first.matches.some(({ declared }) => declared);
  const unjoined = query.words.filter(
    ({ terms }) => !isDeclared && terms.some((term) => term.includes('.') && first.absent.has(term)),
  );
  const words = new Set([...lacking, ...unjoined].map(({ text }) => text));
  const absent = [...words, ...phrases.map((phrase) => `"${phrase}"`)];
  // A plain word in a question is more often one that the manual does not use than a misspelled name.
  const names = lacking.filter(({ isName }) => isName || query.isLookup).flatMap(({ segments }) => segments);
  const corrected = names.flatMap(({ text: typed }) => {
    const name = nearestName(indexes, typed);
    return name ? [{ typed, name }] : [];
  });
  const second = corrected.length ? respelled(query, corrected) : !first.matches.length && completed(indexes, query);
  const { matches } = second ? rank(indexes, second, limit) : first;
  const [best] = matches;
  const isWeak =
    names.length > corrected.length ||
    phrases.length > 0 ||
    (query.isLookup && words.size > 0 && !corrected.length) ||
    (!best?.exactness && (best?.coverage ?? 0) < LEAST_COVERAGE);
  return { matches, absent, corrected, isWeak: isWeak && !!best };
}

/** A hit counts by its rank and by how much of its phrasing it has. It gains where another phrasing finds it, or its page. */
function merged(answers: Answer[]): Match[] {
  if (answers.length === 1) return answers[0]!.matches;
  const votes = answers.map(({ matches }) =>
    matches.map((match, rank) => ({ match, weight: (match.exactness ? 1 : match.coverage ** 2) / (FUSION + rank) })),
  );
  const sharePage = (a: Match, b: Match) => a.index === b.index && a.page.path === b.page.path;
  const isSame = (a: Match, b: Match) => sharePage(a, b) && a.passage.start === b.passage.start;
  const support = (match: Match) =>
    votes.reduce((sum, list) => {
      const own = list.find((vote) => isSame(vote.match, match));
      return sum + (own?.weight ?? (list.find((vote) => sharePage(match, vote.match))?.weight ?? 0) / 2);
    }, 0);
  const all = answers.flatMap(({ matches }) => matches);
  return all
    .filter((match, at) => all.findIndex((other) => isSame(match, other)) === at)
    .map((match) => ({ match, score: support(match) }))
    .sort((a, b) => b.score - a.score)
    .map(({ match }) => match);
}

/** The best passages of all the indexes for one question, asked in one or more ways. */
export function answer(indexes: SearchIndex[], phrasings: string[], limit: number): Answer {
  const answers = [...new Set(phrasings)].map((text) => answerOne(indexes, text, limit));
  const matches = merged(answers).slice(0, limit);
  return {
    matches,
    absent: [...new Set(answers.flatMap(({ absent }) => absent))],
    corrected: [...new Map(answers.flatMap(({ corrected }) => corrected).map((one) => [one.typed, one])).values()],
    isWeak: matches.length > 0 && answers.every(({ isWeak, matches }) => isWeak || !matches.length),
  };
}
