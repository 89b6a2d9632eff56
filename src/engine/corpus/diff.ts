import { structuredPatch } from 'diff';
import type { PageBody } from './files/page-body.ts';

/** Past this many differing lines the search for the shortest diff takes too long, and the page counts as rewritten. */
const MOST_EDITS = 2000;
const CONTEXT_LINES = 3;

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);
const range = (start: number, lines: number): string => `${lines ? start : start - 1},${lines}`;

/** The hunks of a unified diff, with the files' line numbers and without their names. Empty when the texts are equal. */
export function pageDiff(before: PageBody, after: PageBody): string {
  const [old, now] = [linesOf(before.text), linesOf(after.text)];
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const whole = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  const hunks = structuredPatch('', '', whole(old), whole(now), '', '', options)?.hunks ?? [
    {
      ...{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length },
      lines: [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)],
    },
  ];
  return hunks
    .map(({ oldStart, oldLines, newStart, newLines, lines }) =>
      whole(
        [
          `@@ -${range(before.linesAbove + oldStart, oldLines)} +${range(after.linesAbove + newStart, newLines)} @@`,
        ].concat(lines),
      ),
    )
    .join('');
}
