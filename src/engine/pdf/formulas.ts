// A formula's meaning lies in where its signs stand, which running text cannot keep.
import { asAlignedText } from './aligned-text.ts';
import { noteAt } from './doubts.ts';
import type { Layout } from './layout.ts';
import { groupsOf, lengthOf, lineOf } from './lines.ts';
import { isLine, type Line, type Piece, type Run } from './model.ts';

/** A line with more words than this is a sentence, whatever signs it has. */
const MOST_WORDS = 2;
/** The parts of one formula are at most this many sizes of the font above each other. */
const WIDEST_STEP = 2;
const LEAST_INDENT = 2;
const RELATION = /[=<>≤≥≈∼∝≡∈]/;

export const hasVariables = ({ runs }: Line): boolean =>
  runs.some(({ font, text }) => font.isMath && /\p{L}/u.test(text));

/** Whether the line has a fraction, or signs that stand above each other or are built from pieces. */
export const hasStackedSigns = (line: Line): boolean =>
  line.runs.some(
    (run, at) =>
      run.isStacked ||
      run.font.isMathExtension ||
      (at > 0 && standsOver(run, line.runs[at - 1]!) && hasVariables(line)),
  );

const standsOver = (run: Run, before: Run) =>
  run.x < before.right - run.size / 4 && Math.abs(run.y - before.y) > run.size / 2;

function mayBePart(piece: Line): boolean {
  const words = piece.runs.flatMap(({ font, text, isStacked }) =>
    font.isMath || isStacked ? [] : (text.match(/\p{L}{2,}/gu) ?? []),
  );
  const code = piece.runs.filter(({ font }) => font.isMono);
  return words.length <= MOST_WORDS && lengthOf(code) * 2 < lengthOf(piece.runs);
}

/** The line's runs in stretches of one height, so that indices keep their places. */
const byHeight = (line: Line): Line[] =>
  groupsOf(line.runs, (a, b) => Math.abs(a.y - b.y) < 1).map((runs) => lineOf(runs, line.page));

/** Puts a note above each formula that has lines of its own. One of several storeys is set as it stands on the page. */
export function withFormulas(pieces: Piece[], layout: Layout): Piece[] {
  const isSetIn = (piece: Piece) =>
    isLine(piece) && layout.indentOf(piece) > piece.size * LEAST_INDENT && mayBePart(piece);
  const areClose = (a: Line, b: Line) => a.page === b.page && Math.abs(b.y - a.y) < layout.bodySize * WIDEST_STEP;
  const areParts = (a: Piece, b: Piece) => isSetIn(a) && isSetIn(b) && areClose(a as Line, b as Line);
  return groupsOf(pieces, areParts).flatMap((group, at, groups): Piece[] => {
    const lines = group.filter(isSetIn) as Line[];
    const [line, before] = [lines[0], groups[at - 1]?.at(-1)];
    // A fraction within a sentence breaks its line in two.
    if (!line || (isLine(before) && line.x > before.right - line.size && Math.abs(line.y - before.y) < line.size))
      return group;
    if (!lines.some(hasStackedSigns))
      return lines.some((own) => hasVariables(own) && RELATION.test(own.text))
        ? [noteAt(line, 'formula'), ...group]
        : group;
    const text = asAlignedText(lines.flatMap(byHeight), 0);
    return [noteAt(line, 'formula'), { line, block: { type: 'code-block', language: 'text', text } }];
  });
}
