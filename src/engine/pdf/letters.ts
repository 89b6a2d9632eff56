// Where the letters of a run stand, so that it can be cut at a link, a rule or a cell's edge.
import type { Run } from './model.ts';

export type PlacedLetter = Pick<Run, 'text' | 'x' | 'right' | 'y'>;

/** How far pdf.js and the page's drawing may differ on where a run ends, in points. */
const TOLERANCE = 1;

/** Gives each run its `edges`, from the letters that are drawn from its start on. */
export function placeLetters(runs: Run[], letters: PlacedLetter[]): void {
  const keyOf = (x: number, y: number) => `${Math.round(x)} ${Math.round(y)}`;
  const starts = new Map<string, number>();
  for (let at = letters.length - 1; at >= 0; at--) starts.set(keyOf(letters[at]!.x, letters[at]!.y), at);
  for (const run of runs) {
    let next = starts.get(keyOf(run.x, run.y)) ?? letters.length;
    const edges = [run.x];
    for (let letter = letters[next]; letter && edges.length <= run.text.length; letter = letters[next]) {
      const at = edges.length - 1;
      if (run.text[at] === ' ') edges.push(letter.x);
      else {
        // A ligature is spelled out in the run.
        const { length } = run.text.startsWith(letter.text, at) ? letter.text : letter.text.normalize('NFKC');
        for (let part = 1; part <= length; part++) edges.push(letter.x + ((letter.right - letter.x) * part) / length);
        next++;
      }
    }
    if (edges.length === run.text.length + 1 && Math.abs(edges.at(-1)! - run.right) < TOLERANCE) run.edges = edges;
  }
}

/** Where each character begins, and where the last ends. They are spread evenly where that is not known. */
export const edgesOf = ({ edges, text, x, right }: Run): number[] =>
  edges ?? Array.from({ length: text.length + 1 }, (_, at) => x + ((right - x) * at) / text.length);

/** The index of the character that begins nearest to `x`. */
export function indexAt(run: Run, x: number): number {
  const edges = edgesOf(run);
  return edges.reduce((best, edge, at) => (Math.abs(edge - x) < Math.abs(edges[best]! - x) ? at : best), 0);
}

/** The characters from `start` to `end` as a run, or none if they are blank. */
export function partOf(run: Run, start: number, end = run.text.length, more?: Partial<Run>): Run[] {
  const text = run.text.slice(start, end).trim();
  const at = run.text.indexOf(text, start);
  const edges = edgesOf(run).slice(at, at + text.length + 1);
  return text ? [{ ...run, ...more, text, x: edges[0]!, right: edges.at(-1)!, edges: run.edges && edges }] : [];
}

/** The run in up to three, with `more` added to the characters from `start` to `end`. */
export const markedBetween = (run: Run, start: number, end: number, more: Partial<Run>): Run[] =>
  start < end ? [...partOf(run, 0, start), ...partOf(run, start, end, more), ...partOf(run, end)] : [run];
