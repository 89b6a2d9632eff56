// Some pages differ in every reply: a counter, the time, a random id. That is no change.
import { diffArrays } from 'diff';
import { spellsToday } from './dates.ts';

/** A page that needs more edits of words than this has surely changed, and comparing it would take long. */
const MOST_EDITS = 400;
/** A clock's date changes too seldom to show in two replies, and stands within so many words of its time. */
const WORDS_OF_A_DATE = 6;
const WORDS_OF_A_TIP = 4;
const TIME = /\d:\d\d/;

const wordsOf = (text: string): string[] => text.match(/\n|\S+/g) ?? [];

/** For each word of `words`, whether `other` has something else in its place or beside it. */
function differing(words: string[], other: string[]): boolean[] | undefined {
  const changes = diffArrays(other, words, { maxEditLength: MOST_EDITS });
  if (!changes) return undefined;
  const marks = words.map(() => false);
  let at = 0;
  for (const [index, { added, removed, count }] of changes.entries()) {
    if (added) marks.fill(true, at, at + count);
    // Words that are only missing have no place of their own.
    if (removed && !changes[index + 1]?.added) marks[Math.max(0, at - 1)] = true;
    if (!removed) at += count;
  }
  return marks;
}

/** The lines in which two versions differ, with a gap for each such word. Pages that share it have changed alike. */
export function signatureOf(now: string, before: string): string | undefined {
  const words = wordsOf(now);
  const marks = differing(words, wordsOf(before));
  const lines =
    marks &&
    words
      .map((word, at) => (marks[at] ? '\0' : word))
      .join(' ')
      .split('\n');
  return lines
    ?.filter((line) => line.includes('\0'))
    .join('\n')
    .replace(/\0( \0)+/g, '\0');
}

/** Whether `now` differs from `before` only where it also differs from the reply that came right after it. */
export function isOnlyRestless(now: string, again: string, before: string, time: number): boolean {
  const words = wordsOf(now);
  const [restless, changed] = [differing(words, wordsOf(again)), differing(words, wordsOf(before))];
  if (!restless || !changed) return false;
  const isOfToday = spellsToday(time);
  function isRestlessAt(at: number): boolean {
    const [from, next] = [words.lastIndexOf('\n', at) + 1, words.indexOf('\n', at)];
    const line = words.slice(from, next < 0 ? undefined : next);
    const moving = line.flatMap((_, offset) => (restless![from + offset] ? from + offset : []));
    const isBesideClock = moving.some((other) => TIME.test(words[other]!) && Math.abs(other - at) <= WORDS_OF_A_DATE);
    // One of a few tips or quotations may share some words with the next by chance.
    const isOtherLine = moving.length >= WORDS_OF_A_TIP && moving.length * 2 > line.length;
    return restless![at] || isOtherLine || (isBesideClock && isOfToday(words[at]!));
  }
  const lengthOf = (text: string) => text.split('\n').length;
  const hasSameLines = lengthOf(now) === lengthOf(before) || lengthOf(now) !== lengthOf(again);
  return hasSameLines && changed.every((isChanged, at) => !isChanged || isRestlessAt(at));
}
