import type { Element } from '../tree/element.ts';

const LARGEST = 99_999_999;
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

function numberIn(element: Element, attribute: string): number | undefined {
  const number = parseInt(element.attr(attribute) ?? '');
  return number >= 0 && number <= LARGEST ? number : undefined;
}

export function roman(number: number): string {
  const [sign, value] = Object.entries(ROMAN).find(([, value]) => value <= number) ?? [];
  return sign ? sign + roman(number - value!) : '';
}

export const letters = (number: number): string =>
  number > 0 ? letters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26)) : '';

/** As the `type` attribute spells it; a style or a class may say the same. */
function typeOf(list: Element): string | undefined {
  const named = /(lower|upper)-?(alpha|latin|roman)/.exec(`${list.attr('style')} ${list.className}`);
  if (!named) return /^[ai]$/i.exec(list.attr('type') ?? '')?.[0];
  const type = named[2] === 'roman' ? 'i' : 'a';
  return named[1] === 'upper' ? type.toUpperCase() : type;
}

/** Counts the items of an ordered list as a browser does. Text refers to them by these numbers, or by their letters. */
export function counterOf(list: Element): (item: Element) => { number: number; letter?: string } {
  const step = list.attr('reversed') === undefined ? 1 : -1;
  const type = typeOf(list);
  let next = numberIn(list, 'start') ?? (step > 0 ? 1 : list.elements.length);
  return (item) => {
    const number = Math.max(0, numberIn(item, 'value') ?? next);
    next = number + step;
    if (!type || !number || number > 3999) return { number };
    const letter = /a/i.test(type) ? letters(number) : roman(number);
    return { number, letter: /[AI]/.test(type) ? letter.toUpperCase() : letter };
  };
}
