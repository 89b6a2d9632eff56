import { compareText } from '../../src/engine/base/order.ts';

const ALPHABET = '0abcdefghijklmnopqrstuvwxyz';

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

export const byName = (a: { name: string }, b: { name: string }): number =>
  compareText(lettersOf(a.name), lettersOf(b.name)) || compareText(a.name, b.name);

export interface Stretch<Item> {
  /** Such as `a-m` or `useq-uses`. Empty where it holds all. */
  label: string;
  items: Item[];
}

/**
 * Halves the alphabet until each stretch has at most `most` tokens. The cuts do not depend on the items, so a new
 * export changes its own page and no other.
 */
export function byAlphabet<Item extends { name: string; tokens: number }>(all: Item[], most: number): Stretch<Item>[] {
  function split(items: Item[], prefix: string, from: number, to: number): Stretch<Item>[] {
    if (!items.length) return [];
    const fits = items.reduce((sum, { tokens }) => sum + tokens, 0) <= most;
    if (fits || items.every(({ name }) => lettersOf(name) === lettersOf(items[0]!.name))) {
      const isWhole = to - from === ALPHABET.length;
      const ends = [ALPHABET[from || +(to > 1)], ALPHABET[to - 1]].map((letter) => prefix + letter);
      return [{ label: isWhole ? prefix : [...new Set(ends)].join('-'), items }];
    }
    if (to - from === 1) return split(items, prefix + ALPHABET[from], 0, ALPHABET.length);
    const middle = Math.ceil((from + to) / 2);
    const isEarly = ({ name }: Item) => ALPHABET.indexOf(lettersOf(name)[prefix.length] ?? '0') < middle;
    return [
      ...split(items.filter(isEarly), prefix, from, middle),
      ...split(
        items.filter((item) => !isEarly(item)),
        prefix,
        middle,
        to,
      ),
    ];
  }
  return split(all.toSorted(byName), '', 0, ALPHABET.length);
}
