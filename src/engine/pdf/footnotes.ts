import type { Layout } from './layout.ts';
import { isRaised, lineOf } from './lines.ts';
import type { Line, Run } from './model.ts';

export type Footnotes = Map<string, Line[]>;

/** Takes the small print at the foot of each page out of its text, where a raised mark above leads to it. */
export function takeFootnotes(pages: Line[][], { bodySize }: Layout): { pages: Line[][]; notes: Footnotes } {
  const notes: Footnotes = new Map();
  const rest = pages.map((lines) => {
    const marks = new Map<string, Run>();
    let note: Line[] | undefined;
    const foot = lines.findLastIndex(({ size }) => size > bodySize * 0.96) + 1;
    return lines.filter((line, at) => {
      // The mark may stand on a line of its own, where it is raised far.
      const [first, ...others] = line.runs;
      const mark = at >= foot && marks.get(first!.text);
      if (mark && !mark.note && (!others.length || isRaised(first!, line))) {
        mark.note = String(notes.size + 1);
        notes.set(mark.note, (note = []));
        if (others.length) note.push(lineOf(others, line.page));
      } else if (note) note.push(line);
      else for (const run of line.runs.slice(1)) if (isRaised(run, line)) marks.set(run.text, run);
      return !note;
    });
  });
  return { pages: rest, notes };
}
