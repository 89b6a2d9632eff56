import { isInline, visitContent } from '../../markdown/content.ts';
import { Look } from '../../model/looks.ts';
import type { Element } from '../tree/element.ts';
import { EDGE, type Piece, toBlocks, wrap } from './inline-flow.ts';

/** Tables and lists are read cell by cell and item by item, so each of those asks what is around it. */
export function isStruck({ looks, length, tag, parent }: Element): boolean {
  const isPart = tag === 'td' || tag === 'th' || tag === 'li';
  return !!((isPart ? looks | (parent?.looks ?? 0) : looks) & Look.struck) && length > 0;
}

/** Markdown strikes within a line only, so each line of the blocks is struck by itself. */
export function struckOut(pieces: Piece[]): Piece[] {
  if (pieces.every(isInline)) return wrap({ type: 'strike' }, pieces);
  const blocks = toBlocks(pieces);
  visitContent(
    blocks,
    (node) => {
      if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'cell')
        node.children = wrap({ type: 'strike' }, node.children);
    },
    'blocks',
  );
  return [EDGE, ...blocks, EDGE];
}
