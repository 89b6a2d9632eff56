import { format, isDateFormat } from 'numfmt';
import { tryOr } from '../base/try-or.ts';

/** Excel keeps no more digits. What lies beyond is an artefact of binary fractions, as in 0.30000000000000004. */
const SIGNIFICANT_DIGITS = 15;
/** The days between the two starts of Excel's calendar, in 1900 and in 1904. */
const DAYS_TO_1904 = 1462;

/** Excel shows these in the form of the reader's own country, in which 01/02 may be either month. */
const SYSTEM_DATE = /^\[\$-(?:F800|x-sysdate)\]/i;
const ELAPSED_TIME = /\[(?:h+|m+|s+)\]/i;

/** A number as a format code such as `0.0%` shows it. Without one, no digit is rounded away to fit a column. */
export function shownNumber(value: number, code = 'General', countsFrom1904 = false): string {
  const plain = String(Number(value.toPrecision(SIGNIFICANT_DIGITS)));
  if (/^(?:general|@|)$/i.test(code)) return plain;
  const pattern = SYSTEM_DATE.test(code) ? 'yyyy-mm-dd' : code;
  return tryOr(() => {
    const isShifted = countsFrom1904 && isDateFormat(pattern) && !ELAPSED_TIME.test(pattern);
    return format(pattern, isShifted ? value + DAYS_TO_1904 : value).trim();
  }, plain);
}
