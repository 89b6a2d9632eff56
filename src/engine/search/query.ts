import { looksLikeCode, namesInQuery, titleAsName } from './names.ts';
import { isStopWord, segmentsOfName, splitByScript, stem, termsOf, TOKEN } from './terms.ts';

export interface Word {
  text: string;
  /** What a text must hold to have this word: each segment of a name, whole. */
  segments: { text: string; term: string }[];
  /** Those, and the smaller parts of a name. */
  terms: string[];
  isName: boolean;
}

export interface Query {
  text: string;
  words: Word[];
  /** The terms from each word to the next, with the small words between them. */
  pairs: string[][];
  quoted: { text: string; terms: string[] }[];
  names: string[];
  /** What the index calls a page whose title is the whole query. */
  asTitle: string;
  /** It is nothing but one name. */
  isLookup: boolean;
  /** It is a library and one plain word, as in "vite proxy", which may be a topic as well as a name. */
  isTopic: boolean;
}

const QUOTED = /["“]([^"“”]+)["”]/g;
/** A pasted stack trace says nothing new after this many. */
const MOST_WORDS = 40;

/** The words of a text. In a script without spaces, each pair of characters stands for one. */
function tokensOf(text: string): { text: string; isSpaced: boolean }[] {
  return splitByScript(text).flatMap((piece, i) => {
    const characters = [...piece];
    const pairs = characters.length > 1 ? characters.slice(1).map((second, at) => characters[at] + second) : characters;
    return (i % 2 ? pairs : (piece.match(TOKEN) ?? [])).map((token) => ({ text: token, isSpaced: !(i % 2) }));
  });
}

function wordOf({ text, isSpaced }: { text: string; isSpaced: boolean }): Word {
  if (!isSpaced) return { text, segments: [{ text, term: text }], terms: [text], isName: false };
  const segments = segmentsOfName(text).map((segment) => ({ text: segment, term: stem(segment) }));
  const terms = termsOf(text).filter((term) => !isStopWord(term) || segments.some((whole) => whole.term === term));
  return { text, segments, terms: [...new Set(terms)], isName: looksLikeCode(text) };
}

/** Where the words stand that are searched for. */
function placesOfWords(tokens: { text: string }[]): number[] {
  const telling = [...tokens.keys()].filter((at) => !isStopWord(tokens[at]!.text));
  return (telling.length ? telling : [...tokens.keys()]).slice(0, MOST_WORDS);
}

function wordsOf(text: string): Word[] {
  const tokens = tokensOf(text);
  return [
    ...new Map(placesOfWords(tokens).map((at) => [tokens[at]!.text.toLowerCase(), wordOf(tokens[at]!)])).values(),
  ];
}

/**
 * `subject` is the text without the name of the manual that it is about. A page need not repeat that name, but it still
 * counts next to another word, as in "git add".
 */
export function parseQuery(text: string, subject = text): Query {
  const tokens = tokensOf(text);
  const used = placesOfWords(tokens);
  const pairs = used.slice(1).flatMap((last, i) => {
    const stretch = tokens.slice(used[i], last + 1);
    return stretch.every(({ isSpaced }) => isSpaced) ? [stretch.flatMap((token) => termsOf(token.text))] : [];
  });
  // One word in quotes is more often a value in a pasted message than a demand.
  const quoted = [...text.matchAll(QUOTED)]
    .filter(([, phrase]) => tokensOf(phrase!).length > 1)
    .map(([, phrase]) => ({ text: phrase!, terms: termsOf(phrase!) }));
  const { names, isLookup } = namesInQuery(subject);
  const isTopic = isLookup && subject !== text && !names.some(looksLikeCode);
  return {
    text,
    words: wordsOf(subject),
    pairs,
    quoted,
    asTitle: titleAsName(text),
    names,
    isLookup: isLookup && !isTopic,
    isTopic,
  };
}

export const queryTerms = (text: string): Set<string> => new Set(parseQuery(text).words.flatMap(({ terms }) => terms));
