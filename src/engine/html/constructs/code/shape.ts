import { Look } from '../../../model/looks.ts';
import { hasClassFor } from '../../profiles.ts';
import { type Child, closest, type Element, find, findAll, Holds, rawText } from '../../tree/element.ts';
import { hiddenBy } from '../../tree/hidden-by.ts';
import { Trait } from '../../tree/traits.ts';
import { countsUp, LONGEST_NUMBER } from './line-numbers.ts';

export const isDiagramSource = (element: Element): boolean =>
  hasClassFor('diagram', element) && element.length > 0 && !element.elements.some(({ tag }) => tag !== 'br');

export const isTypewriterFont = (element: Element): boolean =>
  element.tag === 'font' && /mono|courier|consolas/i.test(element.attr('face') ?? '');

const isLine = (element: Element) => element.traits & Trait.line && element.tag !== 'tr';

const isIndented = (element: Element) => /\u00a0 ?\u00a0/.test(rawText(element));

const isMultiline = (element: Element) => rawText(element).trim().includes('\n');

/** The font is that of code, and its spaces or its lines matter. A name or a type in that font is inline code. */
function isSetAsCode(element: Element): boolean {
  const { looks, parent } = element;
  if (!(looks & (Look.monospace | Look.keepsSpaces)) || element.holds & (Holds.main | Holds.list)) return false;
  if (element.codeBlocks) return false;
  // A theme may set all of its paragraphs in that font.
  const isPlainParagraph = element.tag === 'p' && !element.className && !element.attr('style');
  if (isPlainParagraph && !(looks & Look.unwrapped) && !(parent!.traits & Trait.code)) return false;
  const parts = element.elements.filter(({ length }) => length);
  if (!(looks & Look.monospace)) {
    const isWholeOfMonospace = parent!.looks & Look.monospace && isMultiline(element);
    const isInCodeFrame = parent!.traits & Trait.code && looks & Look.unwrapped;
    return !!(isWholeOfMonospace || isInCodeFrame) && !parts.some(({ holds }) => holds & Holds.block);
  }
  if (parts.some((part) => part.tag === 'p' && !(part.looks & Look.keepsSpaces))) return false;
  if (looks & Look.keepsSpaces) return parts.length > 1 || /\S\s+\S/.test(rawText(element));
  const keepsSpaces = (part: Element) => part.looks & Look.keepsSpaces;
  if (parts.length > 1 && !element.hasOwnText && parts.every(keepsSpaces)) return true;
  return element.elements.some(({ tag }) => tag === 'br') && element.linkLength < element.prose && isIndented(element);
}

/** Editors give each line of code a paragraph of its own, styled as code. */
function holdsOnlyLines(element: Element): boolean {
  if (element.codeBlocks < 2 || element.hasOwnText) return false;
  const lines = element.elements.filter(({ length }) => length);
  const isCodeLine = (line: Element) =>
    line.looks & Look.monospace && line.looks & Look.keepsSpaces && line.tag !== 'pre' && !isMultiline(line);
  return lines.every(isCodeLine);
}

const rowsOf = (table: Element) => table.elements.flatMap((part) => (part.tag === 'tr' ? [part] : part.elements));

/** A table with a line of code in each row. Without its style, that shows in spaces that are all no-break spaces. */
function isColumnOfLines(table: Element): boolean {
  const cells = rowsOf(table).map(({ elements }) => (elements.length === 1 ? elements[0] : undefined));
  if (!cells.length || table.holds & (Holds.heading | Holds.list | Holds.image)) return false;
  if (!cells.every((cell): cell is Element => cell?.tag === 'td' && !find(cell, ({ tag }) => tag === 'pre')))
    return false;
  const isMonospace = (element: Element) => element.looks & Look.monospace || !element.length;
  if (cells.length > 1 && (isMonospace(table) || cells.every(isMonospace))) return true;
  const lines = cells.map((cell) => rawText(cell).replace(/^[ \n]+/, ''));
  const isSpacedByHand = (line: string) => line.includes('\u00a0') && !/\S \S/.test(line.split(/["';#]/)[0]!);
  return lines.some((line) => /^\u00a0+\S/.test(line)) && lines.filter(isSpacedByHand).length > lines.length * 0.6;
}

/** A table with a row for each line: a number, then the code. */
function isLineTable(table: Element): boolean {
  const rows = rowsOf(table);
  const isNumbered = ({ elements: cells }: Element) =>
    cells.length === 2 &&
    cells[0]!.length < 7 &&
    (cells[0]!.traits & Trait.gutter || cells[0]!.attr('data-line-number'));
  if (rows.length > 0 && rows.every(isNumbered)) return rows.length > 1 || !table.codeBlocks;
  // Without names, the numbers count upward, and each stands beside one line that is set as code.
  const isSet = (part: Element) => part.looks & (Look.monospace | Look.keepsSpaces) || part.isCode;
  const isLineOfCode = (cell: Element) =>
    !cell.length || closest(cell, isSet, 4) || find(cell, (part) => part.length === cell.length && isSet(part));
  const isRow = ({ elements: [number, code, other] }: Element) =>
    code &&
    !other &&
    number!.tag === 'td' &&
    number!.length <= LONGEST_NUMBER &&
    isLineOfCode(code) &&
    !isMultiline(code);
  return rows.length > 1 && rows.every(isRow) && countsUp(rows.map(({ elements }) => parseInt(rawText(elements[0]!))));
}

/** A `code` element that stands alone and has lines is shown as a block. */
function isBlockLike(code: Element): boolean {
  const parent = code.parent!;
  if (code.length < 4 || parent.tag === 'pre') return false;
  if (code.holds & Holds.list) return true;
  // Each child of a row is a block to the browser.
  if (code.looks & Look.block && !(parent.looks & Look.row) && !closest(parent, ({ tag }) => tag === 'pre', 3))
    return true;
  const keepsSpaces = code.looks & Look.keepsSpaces;
  const isDeclared = keepsSpaces || /\blang(?:uage)?-(?!plain|text)/.test(code.className);
  if (isDeclared && !/^(?:p|td|a)$/.test(parent.tag) && !parent.hasOwnText && isMultiline(code)) return true;
  const isCompany = (other: Child) =>
    other !== code && (typeof other === 'string' ? other.trim() : other.tag !== 'button');
  if (parent.children.length > 3 || parent.children.some(isCompany)) return false;
  const hasLines = code.elements.some((child) => child.tag === 'br' || child.tag === 'div' || isLine(child));
  if (hasLines && parent.tag !== 'td') return true;
  const styled = keepsSpaces || (code.traits | parent.traits) & Trait.code || /\blang(?:uage)?-/.test(code.className);
  return !!styled && parent.tag === 'div' && isMultiline(code);
}

/** Old highlighters use no `pre`: they indent with no-break spaces, and part lines by `br` or as a list's items. */
function isColouredLines(element: Element): boolean {
  const { tag, parent, traits } = element;
  if (!((traits | parent!.traits) & Trait.code) || element.codeBlocks || element.linkLength > element.prose)
    return false;
  const { elements } = element;
  const hasLines =
    tag === 'ol' || (!elements.some(({ holds }) => holds & Holds.block) && elements.some(({ tag }) => tag === 'br'));
  const isToken = (inner: Element) => inner.tag === 'span' && inner.attributes.length && inner.length;
  if (!hasLines || findAll(element, isToken).length < 2 || find(element, ({ tag }) => tag === 'p')) return false;
  return !!((element.looks | parent!.looks) & (Look.monospace | Look.unwrapped)) || isIndented(element);
}

/** Whether the element is one block of code, whatever the highlighter's markup. Its children must have been measured. */
export function isCodeBlock(element: Element): boolean {
  const { tag } = element;
  if (tag === 'pre' || tag === 'xmp' || tag === 'listing' || tag === 'plaintext') return element.length > 0;
  if (tag === 'textarea') return element.length > 0 && !hiddenBy(element) && isMultiline(element);
  if (tag === 'code' || tag === 'tt' || isTypewriterFont(element))
    return element.codeBlocks < 2 && isBlockLike(element);
  if (tag === 'table') return element.length > 0 && (isLineTable(element) || isColumnOfLines(element));
  if (tag === 'span') return !element.parent!.hasOwnText && isMultiline(element) && isSetAsCode(element);
  if (tag === 'ol') return isColouredLines(element);
  if ((tag !== 'div' && tag !== 'p') || !element.length || element.holds & (Holds.heading | Holds.table)) return false;
  if (isDiagramSource(element)) return true;

  if (isSetAsCode(element) || holdsOnlyLines(element)) return true;
  const { parent, traits } = element;
  if (
    !((traits | parent!.traits | (parent!.parent?.traits ?? 0)) & Trait.code) &&
    !hasClassFor('editorContent', element)
  )
    return false;
  if (traits & Trait.gutter || parent!.traits & Trait.gutter || isLine(element)) return false;
  if (tag === 'div' && isColouredLines(element)) return true;
  const children = element.elements;
  // Editors give each line a `pre` or a `div` of its own.
  const lines = children.filter((child) => child.tag !== 'span' && isLine(child));
  if (
    lines.length &&
    !children.some((child) => child.tag === 'p' && !isLine(child)) &&
    lines.length >= element.codeBlocks &&
    !element.hasOwnText
  )
    return true;
  if (hasClassFor('codeLines', element)) return true;
  if (element.codeBlocks || !(traits & Trait.code) || findAll(element, (inner) => inner.holds & Holds.block).length)
    return false;
  const named = /(?:^|\s)(?:code|code-?block|programlisting|verbatim|listing|whitespace-pre|hljs)(?:\s|$)/i.test(
    element.className,
  );
  return (
    named &&
    tag === 'div' &&
    (!!element.firstAttr('data-lang', 'data-language') ||
      children.some((child) => child.tag === 'br') ||
      isMultiline(element))
  );
}
