import { letters, roman } from '../html/constructs/numbering.ts';

const LARGEST_SPELLED = 3999;

/** A number in a list's scheme, by Word's name for it (`lowerLetter`) or PowerPoint's (`alphaLcPeriod`). */
export function numeral(number: number, scheme: string): string {
  if (scheme === 'decimalZero') return String(number).padStart(2, '0');
  const spell = /letter|alpha/i.test(scheme) ? letters : /roman/i.test(scheme) ? roman : undefined;
  if (!spell || number < 1 || number > LARGEST_SPELLED) return String(number);
  return /^upper|Uc/.test(scheme) ? spell(number).toUpperCase() : spell(number);
}
