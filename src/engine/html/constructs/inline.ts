import { type Block, type Inline, isInline, type Mark } from '../../markdown/content.ts';
import { hasClassFor } from '../profiles.ts';
import { closest, collapse, type Element, find, linksIn, rawText, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { type Piece, toBlocks, wrap } from './inline-flow.ts';
import { linkTo } from './link.ts';
import { type Construct, emit, type Reader } from './reader.ts';

/** A mark around blocks goes to each of its paragraphs. */
const markBlocks = (type: Mark['type'], blocks: Block[]): Block[] =>
  blocks.map((block) => (block.type === 'paragraph' ? { ...block, children: wrap({ type }, block.children) } : block));

export const marked =
  (type: Mark['type']): Construct =>
  (element, out, reader) => {
    const pieces = reader.readChildren(element);
    if (!pieces.every(isInline)) return emit(out, markBlocks(type, toBlocks(pieces)));
    // A footnote's marker is raised already, and emphasis on a sign or an image alone means nothing.
    const isPlain =
      type === 'sup'
        ? pieces.some((node) => typeof node === 'object' && node.type === 'footnote-marker')
        : !element.length;
    return emit(out, isPlain ? pieces : wrap({ type }, pieces));
  };

/** Text as one code span, with the spaces at its ends left outside. */
export function codeSpan(written: string): Inline[] {
  const text = collapse(written);
  const core = text.trim();
  if (!core) return [text];
  return [text[0] === ' ' ? ' ' : '', { type: 'code', text: core }, text.endsWith(' ') ? ' ' : ''];
}

/** Code stays in one piece, so that it can be searched for. If it holds links, the whole of it leads to the first. */
function readCode(element: Element, out: Piece[], reader: Reader): true {
  const span = codeSpan(rawText(element, (inner) => inner.attributes.length > 0 && reader.drops(inner)));
  const links = linksIn(element);
  for (const link of links) reader.contentLinks.add(link);
  return emit(out, links[0] ? linkTo(links[0], span, reader) : span);
}

export const inlineCode: Construct = (element, out, reader) => {
  // Keys of a chord are each code of their own.
  if (element.codeBlocks || (element.tag === 'kbd' && find(element, ({ tag }) => tag === 'kbd'))) return false;
  return element.length > 0 && readCode(element, out, reader);
};

/** Editors that export HTML give code and emphasis as styled spans. */
export const styled: Construct = (element, out, reader) => {
  if (hasClassFor('marginNote', element)) return emit(out, [' (', ...reader.readChildren(element), ')']);
  if (hasClassFor('statusLabel', element)) return emit(out, [{ type: 'strong', children: [`[${textOf(element)}]`] }]);
  const style = element.attr('style') ?? '';
  if (
    /font-family\s*:[^;]*(?:mono|courier|consolas)/i.test(style) ||
    (element.traits & Trait.code && /(?:^|\s)(?:inline-?)?code(?:\s|$)/i.test(element.className))
  )
    return inlineCode(element, out, reader);
  if (/font-weight\s*:\s*(?:bold|[6-9]00)/.test(style)) return marked('strong')(element, out, reader);
  return /font-style\s*:\s*italic/.test(style) && marked('emphasis')(element, out, reader);
};

export const quoted: Construct = (element, out, reader) => emit(out, ['“', ...reader.readChildren(element), '”']);

/** The reading of a character, which a browser sets above it. */
export const reading: Construct = (element, out) => emit(out, element.length ? [`(${textOf(element)})`] : []);

/** A field that only shows a value to be copied, or a box ticked in a table. */
export const field: Construct = (element, out) => {
  const type = element.attr('type') ?? 'text';
  if (type === 'checkbox')
    return emit(out, element.attr('checked') !== undefined && isAloneInCell(element) ? ['✓'] : []);
  const isShown = /^(?:text|url)$/.test(type) && element.attr('readonly') !== undefined;
  return emit(out, isShown ? codeSpan(element.attr('value') ?? '') : []);
};

const isAloneInCell = (element: Element) => closest(element, ({ tag }) => tag === 'td', 3)?.length === 0;

/** A tick or a cross from an icon font, where it is all that a table's cell says, or the arrow of a menu path. */
export const tick: Construct = (element, out) => {
  if (element.length || !element.className || (element.tag !== 'i' && element.tag !== 'span')) return false;
  if (hasClassFor('menuPath', element.parent!)) return emit(out, ['>']);
  const name = /\b(?:fa|bi|mdi|glyphicon|icon)-(?:(check|ok)|times|xmark|x|close|remove)\b/.exec(element.className);
  return !!name && isAloneInCell(element) && emit(out, [name[1] ? '✓' : '✗']);
};

export const lineBreak: Construct = (_element, out) => emit(out, [{ type: 'break' }]);

export const rule: Construct = (_element, out) => emit(out, [{ type: 'rule' }]);
