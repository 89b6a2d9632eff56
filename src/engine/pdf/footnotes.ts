import type { Wall } from './lattice.ts';
import type { Layout } from './layout.ts';
import { partOf } from './letters.ts';
import { addTo, isRaised, lineOf, printedLines } from './lines.ts';
import type { Line, Run } from './model.ts';

export type Footnotes = Map<string, Line[]>;

/** Some fonts have only a few digits in superscript, so that 16 is printed as "1⁶". */
const SUPERSCRIPT = /\d*[⁰¹²³⁴-⁹][\d⁰¹²³⁴-⁹]*/g;
const LEADING_NUMBER = /^([\d⁰¹²³⁴-⁹]+)(?:[.)](?!\S))?/;

/** A place in the text that may lead to a note. */
interface Mark {
  line: Line;
  run: Run;
  /** Its characters in the run. */
  start: number;
  end: number;
  /** It links to a place on its own page, so the note's number need not be raised. */
  isLinked: boolean;
}

const labelOf = (text: string) => text.normalize('NFKC');

function marksIn(line: Line): [string, Mark][] {
  return line.runs.flatMap((run, at): [string, Mark][] => {
    const isLinked = typeof run.link === 'object' && run.link.page === line.page;
    const mark = (text: string, start: number): [string, Mark] => [
      labelOf(text),
      { line, run, start, end: start + text.length, isLinked },
    ];
    if ((at && isRaised(run, line)) || (isLinked && /^\d+$/.test(run.text))) return [mark(run.text, 0)];
    return [...run.text.matchAll(SUPERSCRIPT)].map(({ 0: text, index }) => mark(text, index));
  });
}

/** The mark that a line of small print begins with, and its other runs. */
function noteStart(line: Line, marks: Map<string, Mark[]>): [string, Run[]] | undefined {
  const [first, ...others] = line.runs as [Run, ...Run[]];
  // The mark may stand on a line of its own, where it is raised far.
  if (marks.has(labelOf(first.text)) && (!others.length || isRaised(first, line))) return [labelOf(first.text), others];
  const [printed = '', number = ''] = LEADING_NUMBER.exec(first.text) ?? [];
  if (marks.get(labelOf(number))?.some((mark) => mark.isLinked || /\D/.test(number) || isRaised(mark.run, mark.line)))
    return [labelOf(number), [...partOf(first, printed.length), ...others]];
}

/** Several marks may lead to one note, but a raised 1, 2 or 3 is as often a power. */
function likeliest(label: string, marks: Mark[]): Mark[] {
  const linked = marks.filter(({ isLinked }) => isLinked);
  const raised = linked.filter(({ run, line }) => isRaised(run, line));
  if (linked.length) return raised.length ? raised : linked.slice(-1);
  return /^[123]$/.test(label) ? marks.slice(-1) : marks;
}

/** Makes each mark a run of its own, from right to left so that the others in a run keep their places. */
function setMarks(noted: [Mark, string][]): void {
  const heads = new Map<Run, Run>();
  for (const [{ line, run, start, end }, note] of noted.sort(([a], [b]) => b.start - a.start)) {
    const whole = heads.get(run) ?? run;
    const parts = [...partOf(whole, 0, start), ...partOf(whole, start, end, { note }), ...partOf(whole, end)];
    line.runs.splice(line.runs.indexOf(whole), 1, ...parts);
    heads.set(run, parts[0]!);
  }
}

/** Where the notes may begin: at the last small print, or at a raised mark right under a rule. */
function footOf(lines: Line[], separators: Wall[], bodySize: number): number {
  const afterLast = (size: number) => lines.findLastIndex((line) => line.size > size || line.grid) + 1;
  const [small, plain] = [afterLast(bodySize * 0.96), afterLast(bodySize * 1.04)];
  const isUnderRule = ({ x, y, size }: Line) =>
    separators.some((rule) => Math.abs(rule.from - x) < size * 2 && rule.at < y && rule.at > y - size * 2);
  const ruled = lines.findIndex((line, at) => at >= plain && isRaised(line.runs[0]!, line) && isUnderRule(line));
  return ruled < 0 ? small : Math.min(small, ruled);
}

/** Takes the notes at the foot of each page out of its text, where a mark above leads to it. */
export function takeFootnotes(
  pages: Line[][],
  separators: Wall[][],
  { bodySize }: Layout,
): { pages: Line[][]; notes: Footnotes } {
  const notes: Footnotes = new Map();
  const rest = pages.map((lines, page) => {
    const marks = new Map<string, Mark[]>();
    const noted: [Mark, string][] = [];
    let note: Line[] | undefined;
    const foot = footOf(lines, separators[page]!, bodySize);
    const text = lines.filter((line, at) => {
      const [label, runs] = (at >= foot && noteStart(line, marks)) || [];
      if (label) {
        for (const mark of likeliest(label, marks.get(label)!)) noted.push([mark, String(notes.size + 1)]);
        marks.delete(label);
        notes.set(noted.at(-1)![1], (note = runs!.length ? [lineOf(runs!, line.page)] : []));
      } else if (note) note.push(line);
      else for (const [own, mark] of printedLines([line]).flatMap(marksIn)) addTo(marks, own, mark);
      return !note;
    });
    setMarks(noted);
    return text;
  });
  return { pages: rest, notes };
}
