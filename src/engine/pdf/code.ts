import type { Layout } from './layout.ts';
import { areApart, commonest, lengthOf, SENTENCE_END } from './lines.ts';
import { isLine, type Line, type Piece, type Run } from './model.ts';

const COMMENT_SIGN = /(^|\s)(#+|\/\/|\/\*|;+|%+|--)(\s|$)/;
/** Typesetters begin the rest of a line that was too long with a hooked arrow, and show the space at which they broke it. */
const WRAPPED = /^\s*(?:[˓,] ?→|↪)/;
/** In sizes of the font: two blank lines. */
const WIDEST_GAP = 4.1;

/** A fence could not show that text is struck. */
const isFixed = ({ font, text, isStruck }: Run) => (font.isMono && !isStruck) || /^[˓,→↪␣]+$/.test(text);

/** All of it is in a fixed font, but for a comment. */
export function isCodeLine({ runs, text }: Line): boolean {
  const prose = runs.findIndex((run) => !isFixed(run) && !run.note);
  if (prose < 0) return runs.some(({ font }) => font.isMono);
  const code = runs.slice(0, prose).map((run) => run.text);
  const isComment = prose > 0 && COMMENT_SIGN.test(`${code.join(' ')} ${runs[prose]!.text.split(' ')[0]}`.slice(1));
  return isComment || (WRAPPED.test(text) && runs.at(-1)!.font.isMono);
}

/** Each run in the column where it stands, and a blank line for each that is left free. */
export function alignedText(lines: Line[], indentOf: (line: Line) => number): string {
  const fixed = lines.flatMap(({ runs }) => runs).filter(({ font }) => font.isMono);
  const pitch =
    commonest(
      fixed,
      ({ x, right, text }) => Math.round(((right - x) / text.length) * 100) / 100,
      ({ text }) => text.length,
    ) || lines[0]!.size / 2;
  const left = lines.reduce(
    (least, line) => (WRAPPED.test(line.text) ? least : Math.min(least, indentOf(line))),
    Infinity,
  );
  const steps = lines.map((line, at) => (lines[at - 1]?.page === line.page ? line.y - lines[at - 1]!.y : 0));
  const step = steps.reduce(
    (least, one) => (one > lines[0]!.size * 0.9 ? Math.min(least, one) : least),
    lines[0]!.size * 1.5,
  );
  return lines
    .map((line, at) => {
      let text = ' '.repeat(Math.max(0, Math.round((indentOf(line) - left) / pitch)));
      line.runs.forEach((run, index) => {
        const before = line.runs[index - 1];
        if (before && areApart(before, run))
          text += ' '.repeat(
            Math.max(run.font.isMono && before.font.isMono ? 0 : 1, Math.floor((run.x - before.right) / pitch + 0.3)),
          );
        // TeX's typewriter fonts have curly quotes in the places of the straight ones.
        if (!run.note)
          text += run.font.isMono ? run.text.replaceAll('’', "'").replaceAll('‘', '`').replaceAll('−', '-') : run.text;
      });
      if (at && WRAPPED.test(text)) return text.replace(WRAPPED, '');
      return (at ? '\n'.repeat(Math.min(3, Math.max(1, Math.round(steps[at]! / step)))) : '') + text.replace(/␣$/, ' ');
    })
    .join('');
}

/** Such as "(continues on next page)". */
const isTurnNote = (piece: Piece | undefined, layout: Layout): boolean =>
  isLine(piece) &&
  /^\(.*\)$/.test(piece.text) &&
  piece.size < layout.bodySize &&
  layout.indentOf(piece) > piece.right - piece.x;

/** Whether a line with other fonts in it, such as a placeholder's, goes on the code that `first` began. */
function isAmidCode(line: Line, next: Piece | undefined, first: Line, layout: Layout): boolean {
  const inset = layout.indentOf(line) - layout.indentOf(first);
  const isFollowed = isLine(next) && layout.isRightUnder(line, next);
  if (isFollowed && isCodeLine(next))
    return (
      inset > -2 &&
      (isFixed(line.runs[0]!) || (layout.indentOf(next) > layout.indentOf(first) - 2 && !SENTENCE_END.test(line.text)))
    );
  return (
    inset > -2 && !isFollowed && isFixed(line.runs[0]!) && lengthOf(line.runs.filter(isFixed)) * 2 > lengthOf(line.runs)
  );
}

function blockFrom(pieces: Piece[], start: number, layout: Layout): { lines: Line[]; end: number } {
  const lines = [pieces[start] as Line];
  let end = start + 1;
  for (let at = end; ; end = ++at) {
    while (isTurnNote(pieces[at], layout)) at++;
    const [last, line, next] = [lines.at(-1)!, pieces[at], pieces[at + 1]];
    if (!isLine(line) || beginsItem(line, last)) break;
    const isClose = layout.isRightUnder(last, line);
    if (!layout.isTurnBetween(last, line) && line.y - last.y > last.size * WIDEST_GAP) break;
    const belongs = isCodeLine(line)
      ? isClose || !isTerm(line, next, layout)
      : isClose && isAmidCode(line, next, lines[0]!, layout);
    if (!belongs) break;
    lines.push(line);
  }
  return { lines, end };
}

const beginsItem = ({ runs: [first] }: Line, before: Piece | undefined): boolean =>
  first!.tag?.role === 'item' && !(isLine(before) && before.runs[0]!.tag === first!.tag);

/** A name in a fixed font, with its description set in right under it. */
const isTerm = (line: Line, next: Piece | undefined, layout: Layout): boolean =>
  isLine(next) && !isCodeLine(next) && layout.isRightUnder(line, next) && next.x > line.x + line.size;

/** A line of a paragraph can be all code too. */
function isInParagraph(before: Piece | undefined, line: Line, after: Piece | undefined, layout: Layout): boolean {
  const runsOn = (first: Line, second: Line) =>
    layout.isRightUnder(first, second) && layout.wrapsInto(first, second) && second.x < first.x + 2;
  if (isLine(before) && runsOn(before, line) && !/:$/.test(before.text) && before.x - line.x < line.size * 2.5)
    return true;
  return (
    isLine(after) && !isCodeLine(after) && runsOn(line, after) && /^\p{Ll}/u.test(after.text) && line.x - after.x < 2
  );
}

export function withCode(pieces: Piece[], layout: Layout): Piece[] {
  const result: Piece[] = [];
  for (let at = 0; at < pieces.length;) {
    const line = pieces[at]!;
    const [before, after] = [pieces[at - 1], pieces[at + 1]];
    const isProse = (one: Line) =>
      !isCodeLine(one) ||
      beginsItem(one, before) ||
      isInParagraph(before, one, after, layout) ||
      (isTerm(one, after, layout) && !isAmidCode(after as Line, pieces[at + 2], one, layout));
    if (!isLine(line) || isProse(line)) {
      result.push(pieces[at++]!);
      continue;
    }
    const { lines, end } = blockFrom(pieces, at, layout);
    const text = alignedText(lines, (one) => layout.indentOf(one));
    result.push({ line, block: { type: 'code-block', language: '', text } });
    // Code can hold no mark, and a footnote without one would be hidden.
    const marks = lines.flatMap(({ runs }) =>
      runs.flatMap(({ note }) => (note ? { type: 'footnote-marker' as const, label: note } : [])),
    );
    if (marks.length) result.push({ line, block: { type: 'paragraph', children: marks } });
    at = end;
  }
  return result;
}
