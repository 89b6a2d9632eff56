import type { Heading } from '../markdown/content.ts';
import { isRaised } from './lines.ts';
import type { Found, Line } from './model.ts';

export const MOST_LINES = 4;
/** Such as "4.2 ", "Appendix B " and "IV. ". */
export const NUMBER = /^(?:\p{L}+ )?(?:\d+|[A-Z]|[IVXL]+)(?:\.\d+)*[.:]? /u;

function withoutNoteMark(line: Line): string {
  const last = line.runs.at(-1)!;
  return last.note || (line.runs.length > 1 && isRaised(last, line) && /^[*†‡]+$/.test(last.text))
    ? line.text.slice(0, -last.text.length).trim()
    : line.text;
}

export const textOf = (lines: Line[]): string =>
  lines
    .map(withoutNoteMark)
    .reduce((text, next) => (/\p{L}-$/u.test(text) ? text.slice(0, -1) + next : `${text} ${next}`));

export const headingOf = (text: string, level: number, line: Line): Found<Heading> => ({
  block: { type: 'heading', level, children: [text] },
  line,
});
