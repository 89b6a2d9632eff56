import { type Block, type Inline, isInline, type Mark } from '../../markdown/content.ts';
import { Look } from '../../model/looks.ts';
import { hasClassFor } from '../profiles.ts';
import { collapse, type Element, find, Holds, linksIn, rawText, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import { type Piece, toBlocks, wrap } from './inline-flow.ts';
import { linkTo } from './link.ts';
import { type Construct, emit, type Reader } from './reader.ts';
import { isStruck, struckOut } from './struck.ts';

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

/**
 * A space at the edge of code is a part of it, as in the separator `, `, where the sentence does not need it to part two
 * words. One beside a word and a space of the sentence is a slip, and a line end only lays out the source.
 */
function spacedCodeSpan(written: string, code: Element): Inline[] {
  const { children: siblings, hasOwnText, headingLevel } = code.parent!;
  const isSpaced = written.trim().length < written.length && hasOwnText && !headingLevel && siblings.length < 200;
  const [, lead, core, trail] = (isSpaced && /^([ \u00a0]?)(\S(?:.{0,80}\S)?)([ \u00a0]?)$/.exec(written)) || [];
  if (!core || (lead && trail && /\w/.test(core))) return codeSpan(written);
  const at = siblings.indexOf(code);
  const [before, after] = [siblings[at - 1], siblings[at + 1]];
  const opens = typeof before === 'string' && (/^\w/.test(core) ? /[(["“'‘]$/ : /[\s(["“'‘]$/).test(before);
  const closes = typeof after === 'string' && /^[\s.,;:)\]"”'’]/.test(after);
  const text = (lead && opens ? ' ' : '') + collapse(core) + (trail && closes ? ' ' : '');
  return [lead && !opens ? ' ' : '', { type: 'code', text }, trail && !closes ? ' ' : ''];
}

/** Struck parts of a code span have to be spans of their own. */
function codeWithStruckParts(element: Element, textIn: (part: Element) => string): Piece[] {
  const pieces: Piece[] = [];
  let text = '';
  for (const child of element.children) {
    if (typeof child === 'string') text += child;
    else if (!isStruck(child) && !find(child, isStruck)) text += textIn(child);
    else {
      pieces.push(...codeSpan(text), ...codeWithStruckParts(child, textIn));
      text = '';
    }
  }
  pieces.push(...codeSpan(text));
  return isStruck(element) ? struckOut(pieces) : pieces;
}

/** Code stays in one piece, so that it can be searched for. If it holds links, the whole of it leads to the first. */
function readCode(element: Element, out: Piece[], reader: Reader): true {
  const textIn = (part: Element) => rawText(part, (inner) => inner.attributes.length > 0 && reader.drops(inner));
  const span =
    isStruck(element) || find(element, isStruck)
      ? (codeWithStruckParts(element, textIn) as Inline[])
      : spacedCodeSpan(textIn(element), element);
  const links = linksIn(element);
  for (const link of links) reader.contentLinks.add(link);
  return emit(out, links[0] ? linkTo(links[0], span, reader) : span);
}

/** A space that the text speaks of stands free, as a word would. Between two words it only parts them. */
function isQuotedSpace(code: Element): boolean {
  const siblings = code.parent!.children;
  if (!/^[ \u00a0]+$/.test(rawText(code)) || siblings.length > 200) return false;
  const at = siblings.indexOf(code);
  const [before, after = ''] = [siblings[at - 1], siblings[at + 1]];
  if (!before && !after) return code.parent!.tag === 'td';
  const opens = typeof before === 'string' && /[\s(["“'‘]$/.test(before);
  return opens && typeof after === 'string' && !/^[\p{L}\p{N}]/u.test(after);
}

export const inlineCode: Construct = (element, out, reader) => {
  // Keys of a chord are each code of their own.
  if (element.codeBlocks || (element.tag === 'kbd' && find(element, ({ tag }) => tag === 'kbd'))) return false;
  if (element.length) return readCode(element, out, reader);
  return isQuotedSpace(element) && emit(out, [{ type: 'code', text: ' '.repeat(rawText(element).length) }]);
};

/** Editors that export HTML give code and emphasis as styled spans. */
export const styled: Construct = (element, out, reader) => {
  if (hasClassFor('marginNote', element)) return emit(out, [' (', ...reader.readChildren(element), ')']);
  if (hasClassFor('statusLabel', element)) return emit(out, [{ type: 'strong', children: [`[${textOf(element)}]`] }]);
  const { looks, traits, className, holds } = element;
  const isNamedCode = traits & Trait.code && /(?:^|\s)(?:inline-?)?code(?:\s|$)/i.test(className);
  // A row of labels in the font of code is not one piece of it.
  if (isNamedCode || (looks & Look.monospace && !(looks & Look.row) && !(holds & Holds.block) && element.links < 2))
    return inlineCode(element, out, reader);
  if (looks & Look.bold) return marked('strong')(element, out, reader);
  return !!(looks & Look.italic) && marked('emphasis')(element, out, reader);
};

export const quoted: Construct = (element, out, reader) => emit(out, ['“', ...reader.readChildren(element), '”']);

/** The reading of a character, which a browser sets above it. */
export const reading: Construct = (element, out) => emit(out, element.length ? [`(${textOf(element)})`] : []);

/** A field that only shows a value to be copied. */
export const shownValue: Construct = (element, out) => {
  const isShown = /^(?:text|url)$/.test(element.attr('type') ?? 'text') && element.attr('readonly') !== undefined;
  return emit(out, isShown ? codeSpan(element.attr('value') ?? '') : []);
};

/** The arrow of a menu path, which an icon font draws. */
export const menuArrow: Construct = (element, out) =>
  !element.length && !!element.className && hasClassFor('menuPath', element.parent!) && emit(out, ['>']);

export const lineBreak: Construct = (_element, out) => emit(out, [{ type: 'break' }]);

export const rule: Construct = (_element, out) => emit(out, [{ type: 'rule' }]);
