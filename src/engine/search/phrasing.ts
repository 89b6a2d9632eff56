// The hits for one phrasing of a question, and the doubts about them.
import type { Doubts } from './doubts.ts';
import { afterAlias, lastSegment, looksLikeCode } from './names.ts';
import { nearestName } from './near-miss.ts';
import { parseQuery, type Query, type Word } from './query.ts';
import { isSame, type Match, rank } from './ranking.ts';
import type { SearchIndex } from './search-index.ts';

export interface Found extends Doubts {
  matches: Match[];
}

/** A hit that stays below both is seldom right, and most right ones reach one. docs/performance.md has the figures. */
const WEAK_BELOW = { coverage: 0.6, score: 1.1 };
/** The hits that a reader looks at before giving up. */
const FIRST_HITS = 3;
const SHORTEST_PREFIX = 3;
/** All of a query, but for rounding. */
const WHOLE = 0.999;

const isSlight = ({ exactness, coverage, score }: Match): boolean =>
  !exactness && coverage < WEAK_BELOW.coverage && score < WEAK_BELOW.score;

const respelled = (text: string, corrected: Doubts['corrected']): string =>
  corrected.reduce((spelled, { typed, name }) => spelled.replaceAll(typed, () => name), text);

/** For a word that is still being typed. Of a name, that is its last segment. */
function completed(indexes: SearchIndex[], query: Query): Query {
  const words = query.words.map((word) => {
    const { text, term } = word.segments.at(-1)!;
    // The stem of `useState` begins other names too.
    const prefix = looksLikeCode(text) ? text.toLowerCase() : term;
    const terms = prefix.length < SHORTEST_PREFIX ? [] : indexes.flatMap((index) => index.termsBeginning(prefix));
    return { ...word, terms };
  });
  return { ...query, words };
}

/** The hits for a name that no page has. `app.listen` may mean `server.listen`, but "use" is not `useHatch`. */
function namesakes(indexes: SearchIndex[], { text }: Word, limit: number): Match[] {
  const member = lastSegment(text);
  if (member === text) return [];
  const { matches } = rank(indexes, parseQuery(member), limit);
  return matches.filter(({ exactness, coverage }) => exactness || (looksLikeCode(member) && coverage > WHOLE));
}

/** A manual that writes `z.object` in its examples may declare just `object`, which then comes before them. */
function withExport(uses: Match[], name: string, limit: number): Match[] {
  const exported = afterAlias(name);
  if (!exported) return uses;
  const { matches } = rank([...new Set(uses.map(({ index }) => index))], parseQuery(exported), limit);
  const found = matches.find(
    ({ declared, passage }) =>
      declared?.name === exported && passage.kind !== 'item' && !passage.owner && passage.names.includes(exported),
  );
  return found ? [found, ...uses.filter((use) => !isSame(use, found))].slice(0, limit) : uses;
}

/** `subject` is the text without the name of the manual that it is about. */
export function findPhrasing(indexes: SearchIndex[], text: string, subject: string, limit: number): Found {
  const query = parseQuery(text, subject);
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
  const unknown = query.isLookup && !corrected.length && query.words.find(({ text }) => words.has(text));
  let { matches } = first;
  if (unknown) matches = namesakes(indexes, unknown, limit);
  else if (corrected.length)
    ({ matches } = rank(indexes, parseQuery(respelled(text, corrected), respelled(subject, corrected)), limit));
  else if (query.isLookup && !isDeclared && matches.length) matches = withExport(matches, query.names[0]!, limit);
  if (!matches.length) ({ matches } = rank(indexes, completed(indexes, query), limit));
  const isWeak =
    !!unknown || names.length > corrected.length || phrases.length > 0 || matches.slice(0, FIRST_HITS).every(isSlight);
  return { matches, absent, corrected, isWeak: isWeak && matches.length > 0 };
}
