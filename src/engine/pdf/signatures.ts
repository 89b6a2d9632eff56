// Texinfo prints what a signature declares, such as "[Function]", in the right margin of its first line.
import type { InlineWriter } from './inline.ts';
import type { Layout } from './layout.ts';
import { cellsOf } from './lines.ts';
import { isLine, type Line, type Piece } from './model.ts';

const LABEL = /^\[\p{L}[^[\]]*\]$/u;
const MOST_LINES = 12;

function isOpen(lines: Line[]): boolean {
  const text = lines.map((line) => line.text).join('');
  return text.split('(').length > text.split(')').length;
}

/** Makes a paragraph of each signature that has a label in the margin, with the label at its end. */
export function withSignatures(pieces: Piece[], layout: Layout, inline: InlineWriter): Piece[] {
  const result: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const line = pieces[at]!;
    const cells = isLine(line) && layout.isFlushRight(line) ? cellsOf(line) : [];
    if (!isLine(line) || cells.length !== 2) {
      result.push(line);
      continue;
    }
    const [first, label] = cells as [Line, Line];
    const lines = [first];
    for (let next = pieces[at + 1]; isLine(next) && isOpen(lines); next = pieces[at + lines.length]) {
      const goesOn = next.x > first.x + first.size && layout.isRightUnder(lines.at(-1)!, next) && next.x < label.x;
      if (!goesOn || lines.length === MOST_LINES) break;
      lines.push(next);
    }
    // Without brackets, a label is known by the list of parameters that goes on under it.
    if (LABEL.test(label.text) || (lines.length > 1 && !isOpen(lines))) {
      result.push({ line, block: { type: 'paragraph', children: inline.write([...lines, label]) } });
      at += lines.length - 1;
    } else result.push(line);
  }
  return result;
}
