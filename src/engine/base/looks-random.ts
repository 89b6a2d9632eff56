/** Stands where a secret was. It needs no escape in Markdown, YAML, an address or a file's name. */
export const PLACEHOLDER = 'REDACTED';
export const WAS_MASKED = `What looks like a key, and is not shown to strangers, was replaced by ${PLACEHOLDER}`;

export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Shorter random strings are mostly abbreviated commits and colours. */
export const LEAST_KEY_LENGTH = 16;

/** `parseHTML5` has the pieces `parse`, `HTML` and `5`. */
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** The share of a name that is made of words is seldom below these. Separators make abbreviations more likely. */
const WORDY_SHARE = { unbroken: 0.6, separated: 0.35 };
const LEAST_LETTER_PIECES = 3;
/** The pieces of a name in camel case are longer than this on average. */
const SHORTEST_PIECES = 2.5;

/** `0x7ffe…` and `1.5e-17` are numbers. A key for a blockchain is longer than any of a machine's. */
const NUMBER = /^(0x[\da-f]{1,16}|0b[01]+|\d+(e-?\d*)?)$/i;
/** As a licence is written: `7KQ2M-XW9RT-…`. */
const GROUPS = /^(?=.*\d)(?=.*[A-Z])(?:[A-Z\d]{4}(?:-[A-Z\d]{4}){3,}|[A-Z\d]{5}(?:-[A-Z\d]{5}){3,})$/;
/** A name has one number in it, or capitals that tell its words apart. */
const HAS_STRAY_DIGITS = /\d\D+\d+\D+\d|^(?:[a-z\d]+|[A-Z\d]+)(?<=\d\D.*)$/;

const isWord = (piece: string): boolean =>
  piece.length > 2 && /[aeiouy]/i.test(piece) && !/[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouy]{2}/i.test(piece);

function hasFewWords(text: string, most: number, leastLength: number): boolean {
  const pieces = text.match(PIECES) ?? [];
  const lengthOf = (some: string[]) => some.reduce((sum, { length }) => sum + length, 0);
  const isMixed = pieces.filter((piece) => !/\d/.test(piece)).length >= LEAST_LETTER_PIECES;
  const isChopped = /[a-z][A-Z]/.test(text) && lengthOf(pieces) < pieces.length * SHORTEST_PIECES;
  return (
    isMixed &&
    lengthOf(pieces) >= leastLength &&
    (isChopped || lengthOf(pieces.filter(isWord)) < most * lengthOf(pieces))
  );
}

/** Whether a string, or a part of it such as the end of `sk_live_…`, seems drawn by lot and not written by a person. */
export function looksRandom(text: string, leastLength = LEAST_KEY_LENGTH): boolean {
  if (text.length < leastLength || NUMBER.test(text)) return false;
  const isRandomRun = (run: string) =>
    /^(?=.*\d)(?=.*\D)[\da-f]+$/i.test(run) ||
    HAS_STRAY_DIGITS.test(run) ||
    hasFewWords(run, WORDY_SHARE.unbroken, leastLength);
  return (
    UUID.test(text) ||
    GROUPS.test(text) ||
    text.split(/[^a-z\d]+/i).some((run) => run.length >= leastLength && isRandomRun(run)) ||
    (/\d[a-z]|[a-z]\d/i.test(text) && hasFewWords(text, WORDY_SHARE.separated, leastLength))
  );
}
