import { stemmer } from 'stemmer';
import { memoize } from '../base/memoize.ts';

export const UNSPACED_RUN =
  /[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\u{20000}-\u{323af}]+/gu;
const UNSPACED_PIECE = new RegExp(`(${UNSPACED_RUN.source})`, 'u');
const FLAG = String.raw`(?<![\w-])--?[a-zA-Z][\w-]{0,80}`;
const WORD = String.raw`[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]{0,80}`;
const tokenOf = (word: string): RegExp =>
  new RegExp(String.raw`${FLAG}|${word}(?:(?:\.|::|#|->)${word}){0,8}(?:\+\+|(?<=\b[CFcf])#)?`, 'gu');
/** A word, a command's flag, or a qualified name such as `json.dumps`, `std::vector` and `Array#map`. */
export const TOKEN = tokenOf(WORD);
/** The same with dollar signs, which tell `page.$eval` from `page.$$eval`, but are no part of a word that is searched for. */
export const NAME_TOKEN = tokenOf(String.raw`(?:\$\$?(?=[\p{L}_])${WORD}|${WORD}|(?<=\.)\$\$?)`);
const QUALIFIER = /(?:\.|::|#|->)(?!$)/;
const WORD_PART = /\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[^\p{Lu}_-]+/gu;
const REMEMBERED_TOKENS = 50_000;

const STOP_WORDS = new Set(
  `a about an and are as at be been but by can could do does for from has have how i if in into is it its me my of on
  or our out should so some than that the their them then there these they this to too was we what when where whether which why will with
  would you your`.split(/\s+/),
);

export const segmentsOfName = (name: string): string[] => name.split(QUALIFIER);

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word.toLowerCase());

export const stem = (word: string): string =>
  stemmer(
    word
      .toLowerCase()
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, ''),
  );

/**
 * A name counts as itself and as its parts, so `lru_cache` is found by "cache" and best by `lru_cache`. A pair comes
 * before its second half, so that the terms of any stretch of a text follow each other among the terms of the whole.
 */
function termsOfToken(token: string): string[] {
  const segments = segmentsOfName(token);
  return segments.flatMap((segment, i) => {
    const parts: string[] = segment.match(WORD_PART) ?? [];
    const whole = parts[0] === segment ? [] : [stem(segment)];
    const pair = i ? [`${segments[i - 1]}.${segment}`.toLowerCase()] : [];
    return [...pair, ...parts.map(stem), ...whole];
  });
}

const rememberedTerms = memoize(termsOfToken, REMEMBERED_TOKENS);

/** In a script without spaces a text is its characters and their pairs. */
const termsOfRun = (run: string): string[] =>
  [...run].flatMap((character, i, all) => (i ? [all[i - 1] + character, character] : [character]));

/** The text in pieces, of which every second is in a script without spaces. */
export const splitByScript = (text: string): string[] => text.normalize('NFKC').split(UNSPACED_PIECE);

/** The terms of a text, in its order. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  splitByScript(text).forEach((piece, i) => {
    if (i % 2) for (const term of termsOfRun(piece)) terms.push(term);
    else for (const token of piece.match(TOKEN) ?? []) terms.push(...rememberedTerms(token));
  });
  return terms;
}
