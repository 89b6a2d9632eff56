// A warning is seen once, by whoever runs the crawl. These notes stand in the page, where it is read.
import type { Found, Line, Piece } from './model.ts';
import { isLine } from './model.ts';

const NOTES = {
  table: (page: number) => `The table below could not be read surely. It is set as on page ${page} of the PDF.`,
  formula: (page: number) => `The formula below could not be read surely. See page ${page} of the PDF.`,
  inlineFormula: (page: number) => `A formula in this text could not be read surely. See page ${page} of the PDF.`,
  page: (page: number) => `No text could be read on page ${page} of the PDF, which may be scanned or damaged.`,
};

export const doubtAbout = (kind: keyof typeof NOTES, page: number) => ({
  type: 'emphasis' as const,
  children: [`(${NOTES[kind](page + 1)})`],
});

export const noteAt = (line: Line, kind: keyof typeof NOTES, page = line.page): Found => ({
  line,
  block: { type: 'paragraph', children: [doubtAbout(kind, page)] },
});

/** Adds a note in the place of each page that could not be read. */
export function withUnreadPages(pieces: Piece[], unread: number[]): Piece[] {
  const lineIn = (piece: Piece) => (isLine(piece) ? piece : piece.line);
  let done = 0;
  const notesBefore = (page: number, line: Line) => {
    const start = done;
    while (unread[done]! < page) done++;
    return unread.slice(start, done).map((one) => noteAt(line, 'page', one));
  };
  const result = pieces.flatMap((piece) => [...notesBefore(lineIn(piece).page, lineIn(piece)), piece]);
  return pieces.length ? [...result, ...notesBefore(Infinity, lineIn(pieces.at(-1)!))] : result;
}
