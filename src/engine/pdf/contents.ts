// A printed table of contents leads to page numbers, which the Markdown does not have.
import { textOfContent } from '../markdown/content.ts';
import { NUMBER } from './heading-text.ts';
import { cellsOf, folded } from './lines.ts';
import { isHeading, isLine, type Line, type Piece } from './model.ts';

export const LEADER = /(?: ?[.·…]){4,} ?/;
const PAGE_NUMBER = /(?<=[ .])(\d+|[ivxl]+)$/;
const LONGEST_GAP = 2;
const LEAST_ENTRIES = 3;

const endsInPageNumber = (line: Line): boolean =>
  PAGE_NUMBER.test(line.text) && (LEADER.test(line.text) || /^\w+$/.test(cellsOf(line).slice(1).at(-1)?.text ?? ''));

/** Drops each stretch of lines that mostly name the document's headings and their pages, with its own heading. */
export function withoutContents(pieces: Piece[]): Piece[] {
  const keyOf = (text: string) => folded(text.replace(NUMBER, ''));
  const titles = new Set(pieces.filter(isHeading).map(({ block }) => keyOf(textOfContent(block.children))));
  const lineAt = (at: number) => {
    const piece = pieces[at];
    return isLine(piece) ? piece : piece?.isBookmarked || piece?.line.grid ? undefined : piece?.line;
  };
  const stretches: number[][] = [];
  pieces.forEach((_, at) => {
    const line = lineAt(at);
    if (!line || !endsInPageNumber(line)) return;
    const last = stretches.at(-1)?.at(-1) ?? -Infinity;
    const isNear = at - last <= LONGEST_GAP + 1 && pieces.slice(last, at).every((_, step) => lineAt(last + step));
    if (isNear) stretches.at(-1)!.push(at);
    else stretches.push([at]);
  });
  const dropped = new Set<Piece>();
  for (const entries of stretches) {
    const named = entries.filter((at) => titles.has(keyOf(lineAt(at)!.text.replace(PAGE_NUMBER, ''))));
    const pageOf = (at: number) => Number(PAGE_NUMBER.exec(lineAt(at)!.text)![0]) || 0;
    // An index may name headings too, but not in the order of their pages.
    const rising = entries.filter((at, index) => !index || pageOf(at) >= pageOf(entries[index - 1]!));
    if (named.length < Math.max(LEAST_ENTRIES, entries.length / 2) || rising.length < entries.length * 0.8) continue;
    const [first, end] = [entries[0]!, entries.at(-1)! + 1];
    const hasOwnHeading =
      isHeading(pieces[first - 1]) && (isHeading(pieces[end]) || lineAt(end)?.page !== lineAt(end - 1)!.page);
    for (const piece of pieces.slice(hasOwnHeading ? first - 1 : first, end)) dropped.add(piece);
  }
  return pieces.filter((piece) => !dropped.has(piece));
}
