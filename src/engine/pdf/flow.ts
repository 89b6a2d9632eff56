// Joins the lines that are left into paragraphs, and nests what is set in under a list's item.
import type { Block, Item } from '../markdown/content.ts';
import { LEADER } from './contents.ts';
import type { InlineWriter } from './inline.ts';
import type { Layout } from './layout.ts';
import { lineOf, SENTENCE_END } from './lines.ts';
import { type Marker, markerOf } from './markers.ts';
import { type Found, isLine, type Line, type Piece, type Tag } from './model.ts';

interface Paragraph {
  lines: Line[];
  /** Where it begins an item. */
  marker?: Pick<Marker, 'number'> & { indent: number };
}

/** An index's entry, with a comma for its row of dots. */
function withoutLeader(line: Line): Line {
  let isDone = false;
  const runs = line.runs.flatMap((run) => {
    const text = run.text
      .replace(/^[. ]+$|(?: ?\.){3,} ?/g, (dots) => (isDone ? '' : ((isDone = true), dots === run.text ? '…' : ' … ')))
      .trim();
    return text ? { ...run, text, edges: undefined } : [];
  });
  return lineOf(runs, line.page);
}

function goesOn({ lines, marker }: Paragraph, next: Line, layout: Layout): boolean {
  const last = lines.at(-1)!;
  const isTurn = layout.isTurnBetween(last, next);
  if (Math.abs(next.size - last.size) > last.size * 0.15 || LEADER.test(last.text) || LEADER.test(next.text))
    return false;
  if (!isTurn && !layout.isRightUnder(last, next)) return false;
  const isMidSentence = !SENTENCE_END.test(last.text) && /^\p{Ll}/u.test(next.text);
  const shift = (layout.indentOf(next) - layout.indentOf(last)) / next.size;
  // A narrower block, such as an abstract, has a right edge of its own.
  const isJustified = last.text.length > 30 && Math.abs(last.right - (lines.at(-2) ?? next).right) < 1;
  if (!isJustified && !layout.wrapsInto(last, next))
    return isMidSentence && Math.abs(shift) < 0.3 && last.text.length > 30 && !last.font.isMono;
  if (isTurn && SENTENCE_END.test(last.text) && !/^\p{Ll}/u.test(next.text)) return false;
  // Only a paragraph's first line may begin elsewhere than the next.
  return (
    Math.abs(shift) < 0.6 ||
    isMidSentence ||
    (lines.length === 1 && !(marker && layout.indentOf(next) < marker.indent - 2))
  );
}

function paragraphsOf(pieces: Piece[], layout: Layout): (Paragraph | Found)[] {
  const result: (Paragraph | Found)[] = [];
  const items = new Set<Tag>();
  for (const piece of pieces) {
    if (!isLine(piece)) {
      result.push(piece);
      continue;
    }
    const last = result.at(-1);
    const open = last && 'lines' in last && goesOn(last, piece, layout) ? last : undefined;
    const { tag } = piece.runs[0]!;
    const isTagged =
      tag?.role === 'item' && !items.has(tag) && !!items.add(tag) && !(open && open.lines[0]!.page < piece.page);
    const marker = markerOf(piece);
    const indent = layout.indentOf(piece);
    const isNextItem = !!open?.marker && Math.abs(open.marker.indent - indent) < piece.size;
    if (marker && (marker.isSure || isTagged || isNextItem || !open))
      result.push({ lines: [marker.rest], marker: { number: marker.number, indent } });
    else if (isTagged) result.push({ lines: [piece], marker: { indent: indent - piece.size } });
    else if (open) open.lines.push(piece);
    else if (LEADER.test(piece.text)) result.push({ lines: [piece], marker: { indent } });
    else result.push({ lines: [piece] });
  }
  return result;
}

/** The document's top blocks, each with its first line. */
export function flowOf(pieces: Piece[], layout: Layout, inline: InlineWriter): Found[] {
  const top: Found[] = [];
  const open: { item: Item; list: Item[]; indent: number }[] = [];
  for (const one of paragraphsOf(pieces, layout)) {
    const lines = 'lines' in one ? one.lines : [one.line];
    const [line, marker] = [lines[0]!, 'lines' in one ? one.marker : undefined];
    const block: Block =
      'lines' in one
        ? {
            type: 'paragraph',
            children: inline.write(lines.map((own) => (LEADER.test(own.text) ? withoutLeader(own) : own))),
          }
        : one.block;
    const indent = marker?.indent ?? layout.indentOf(lines.at(-1)!);
    let sibling: (typeof open)[number] | undefined;
    // Numbers are set flush right, so those of one list begin a little apart.
    while (open.length && (block.type === 'heading' || indent < open.at(-1)!.indent + line.size * 0.7))
      sibling = open.pop();
    const add = (added: Block) =>
      open.length
        ? open.at(-1)!.item.children.push(added)
        : top.push({ ...('block' in one && one), block: added, line });
    if (!marker) {
      add(block);
      continue;
    }
    const item: Item = { type: 'item', number: marker.number, children: [block] };
    const isSameList = sibling && (sibling.item.number === undefined) === (item.number === undefined);
    const list = isSameList ? sibling!.list : [];
    if (!isSameList) add({ type: 'list', children: list });
    list.push(item);
    open.push({ item, list, indent });
  }
  return top;
}
