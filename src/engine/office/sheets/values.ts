// A cell's value, as Excel shows it.
import { dateToSerial } from 'numfmt';
import type { Part } from '../archive.ts';
import { shownNumber } from '../number-format.ts';
import type { Xml } from '../xml.ts';

/**
 * The formats that a file names only by their number. Excel shows 14 and 22, and those of East Asia, in the form of the
 * reader's country. Here they are ISO dates, which read the same everywhere.
 */
const BUILT_IN: [ids: number[], code: string][] = [
  [[1], '0'],
  [[2], '0.00'],
  [[3], '#,##0'],
  [[4], '#,##0.00'],
  [[5, 6, 37, 38, 41, 42], '#,##0;(#,##0)'],
  [[7, 8, 39, 40, 43, 44], '#,##0.00;(#,##0.00)'],
  [[9], '0%'],
  [[10], '0.00%'],
  [[11], '0.00E+00'],
  [[12], '# ?/?'],
  [[13], '# ??/??'],
  [[14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58], 'yyyy-mm-dd'],
  [[15], 'd-mmm-yy'],
  [[16], 'd-mmm'],
  [[17], 'mmm-yy'],
  [[18], 'h:mm AM/PM'],
  [[19], 'h:mm:ss AM/PM'],
  [[20, 32, 34], 'h:mm'],
  [[21, 33, 35], 'h:mm:ss'],
  [[22], 'yyyy-mm-dd h:mm'],
  [[45], 'mm:ss'],
  [[46], '[h]:mm:ss'],
  [[47], 'mm:ss.0'],
  [[48], '##0.0E+0'],
];

export interface Value {
  text: string;
  /** The pieces of a text of which only some are struck out. */
  pieces?: { content: string; strike?: boolean }[];
  /** A formula stands for a result that no program has worked out and saved. */
  type: 'text' | 'number' | 'formula';
  isBold?: boolean;
  isStruck?: boolean;
}

/** Excel writes a control character as `_x000D_`. */
const unescaped = (text: string) =>
  text
    .replace(/_x([\da-f]{4})_/gi, (_all, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');

/** Reads a text that may be made of runs. The reading aids of Japanese (`rPh`) are no part of it. */
export function richText(element: Xml | undefined): Pick<Value, 'text' | 'pieces'> {
  const pieces = (element ? [element, ...element.all('r')] : []).map((run) => ({
    content: unescaped(run.child('t')?.text ?? ''),
    strike: run.child('rPr')?.switch('strike'),
  }));
  return {
    text: pieces.map(({ content }) => content).join(''),
    pieces: pieces.some(({ strike }) => strike) ? pieces : undefined,
  };
}

/** A date or a time that is stored in ISO form, as the number that Excel would store. */
function serialOf(iso: string): number {
  const numbers = (iso.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  const [hours = 0, minutes = 0, seconds = 0] = /^\d{4}-/.test(iso) ? numbers.slice(3) : numbers;
  const days = /^\d{4}-/.test(iso) ? (dateToSerial(numbers.slice(0, 3)) ?? NaN) : 0;
  return days + (hours + (minutes + seconds / 60) / 60) / 24;
}

/** Makes the function that reads a cell of this workbook. */
export function valueReader(workbook: Part, countsFrom1904: boolean): (cell: Xml) => Value {
  const strings: Pick<Value, 'text' | 'pieces'>[] = [];
  workbook.relatedXml('sharedStrings', { si: (string) => strings.push(richText(string)) });
  const root = workbook.relatedXml('styles');
  const codes = new Map<number | undefined, string | undefined>(
    BUILT_IN.flatMap(([ids, code]) => ids.map((id) => [id, code])),
  );
  for (const format of root.child('numFmts')?.children ?? [])
    codes.set(format.number('numFmtId'), format.attr('formatCode'));
  const fonts = root.child('fonts')?.children ?? [];
  const styles = (root.child('cellXfs')?.children ?? []).map((style) => {
    const font = fonts[style.number('fontId') ?? 0];
    return { code: codes.get(style.number('numFmtId')), isBold: font?.switch('b'), isStruck: font?.switch('strike') };
  });

  function shown(cell: Xml, code: string | undefined): Pick<Value, 'text' | 'pieces' | 'type'> {
    const [type, stored, formula] = [cell.attr('t') ?? 'n', cell.child('v')?.text ?? '', cell.child('f')?.text];
    if (type === 'inlineStr') return { type: 'text', ...richText(cell.child('is')) };
    if (!stored) return { type: 'formula', text: formula && !(type === 'str' && cell.child('v')) ? `=${formula}` : '' };
    if (type === 's') {
      const string = strings[Number(stored)];
      if (!string) throw workbook.archive.damaged('the text of a cell is missing');
      workbook.archive.spend(string.text.length);
      return { type: 'text', ...string };
    }
    if (type === 'b') return { type: 'number', text: /^(?:1|true)$/.test(stored) ? 'TRUE' : 'FALSE' };
    const number =
      type === 'n' ? Number(stored) : type === 'd' && !/^general$/i.test(code ?? 'general') ? serialOf(stored) : NaN;
    if (Number.isFinite(number))
      return { type: 'number', text: shownNumber(number, code, countsFrom1904 && type === 'n') };
    return { type: type === 'str' ? 'text' : 'number', text: unescaped(stored) };
  }

  return (cell) => {
    const { code, isBold, isStruck } = styles[cell.number('s') ?? 0] ?? {};
    return { ...shown(cell, code), isBold, isStruck };
  };
}
