import { merged } from './merge.ts';
import { findPhrasing, type Found } from './phrasing.ts';
import { parseQuery } from './query.ts';
import type { Match } from './ranking.ts';
import { type Mention, mentionsIn } from './scope.ts';
import { PER_PAGE, type SearchIndex } from './search-index.ts';
import { isStopWord, termsOf } from './terms.ts';
import { chooseVersions, type VersionedManual } from './versions.ts';

export interface Answer extends Found {
  /** The indexes that the question was put to. */
  searched: SearchIndex[];
}

/** So many hits of each phrasing are weighed, however few are wanted. */
const LEAST_MERGED = 10;

const isGood = ({ matches, isWeak, corrected }: Found): boolean => matches.length > 0 && !isWeak && !corrected.length;

/**
 * The query without the one library that it names, where that name has done its work by choosing among the manuals, or
 * stands beside nothing but an API name.
 */
function subjectOf(text: string, [mention, ...more]: Mention[], hasChosen: boolean): string {
  const { words, isLookup } = parseQuery(mention && !more.length ? mention.rest : '');
  return (hasChosen || isLookup) && words.some((word) => !isStopWord(word.text)) ? mention!.rest : text;
}

const speaksOf = ({ index, page }: Match, { name }: Mention): boolean =>
  index.rowsWith(termsOf(name)).some((row) => index.pages.get(Math.floor(row / PER_PAGE))!.path === page.path);

/** `inherited` has what the question names, for a phrasing that names no manual itself. */
function answerOne(manuals: VersionedManual[], text: string, inherited: Mention[], limit: number): Answer {
  const own = mentionsIn(manuals, text);
  const mentions = own.length ? own : inherited;
  const { chosen, spare } = chooseVersions(manuals, mentions);
  const named = (some: VersionedManual[]) =>
    some.filter((manual) => !mentions.length || mentions.some((mention) => mention.manuals.includes(manual)));
  function ask(some: VersionedManual[]): Answer {
    const searched = some.map(({ index }) => index);
    return { ...findPhrasing(searched, text, subjectOf(text, own, manuals.length > 1), limit), searched };
  }

  const first = ask(named(chosen));
  if (isGood(first)) return first;
  const ofSpare = named(spare).length > 0 && ask(chooseVersions(named(spare), []).chosen);
  if (ofSpare && isGood(ofSpare)) return { ...ofSpare, searched: [...first.searched, ...ofSpare.searched] };
  if (named(chosen).length === chosen.length) return first;
  // "react createPortal" is answered by react-dom, but no question about Hono by a page that never speaks of it.
  const wider = ask(chosen);
  const isRelated = (match: Match) => mentions.some((mention) => !mention.isSure || speaksOf(match, mention));
  const matches = wider.matches.filter(isRelated);
  return isGood(wider) && matches[0] === wider.matches[0] ? { ...wider, matches } : first;
}

/** The best passages for one question, asked in one or more ways. The first is the question itself. */
export function answerFrom(manuals: VersionedManual[], phrasings: string[], limit: number): Answer {
  const texts = [...new Set(phrasings)];
  const inherited = mentionsIn(manuals, texts[0]!);
  const depth = texts.length > 1 ? Math.max(limit, LEAST_MERGED) : limit;
  const answers = texts.map((text) => answerOne(manuals, text, inherited, depth));
  const matches = merged(answers.map(({ matches }) => matches)).slice(0, limit);
  return {
    matches,
    searched: [...new Set(answers.flatMap(({ searched }) => searched))],
    absent: [...new Set(answers.flatMap(({ absent }) => absent))],
    corrected: [...new Map(answers.flatMap(({ corrected }) => corrected).map((one) => [one.typed, one])).values()],
    isWeak: matches.length > 0 && answers.every(({ isWeak, matches }) => isWeak || !matches.length),
  };
}

/** As `answerFrom`, in all of some indexes whatever the question names. */
export function answer(indexes: SearchIndex[], phrasings: string[], limit: number): Found {
  const manuals = indexes.map((index) => ({ index, names: { whole: [], parts: [] } }));
  const { searched, ...found } = answerFrom(manuals, phrasings, limit);
  return found;
}
