import { hasClassFor } from '../../profiles.ts';
import { type Child, type Element, find, findAll, Holds, rawText } from '../../tree/element.ts';
import { hiddenBy } from '../../tree/hidden-by.ts';
import { Trait } from '../../tree/traits.ts';

const PREFORMATTED = /white-space\s*:\s*(?:pre(?:-wrap)?|break-spaces)\s*(?:;|!|$)/;
const MONOSPACE = /font(?:-family)?\s*:[^;]*(?:mono|courier|consolas|menlo)/i;

export const isDiagramSource = (element: Element): boolean =>
  hasClassFor('diagram', element) && element.length > 0 && !element.elements.some(({ tag }) => tag !== 'br');

export const isTypewriterFont = (element: Element): boolean =>
  element.tag === 'font' && /mono|courier|consolas/i.test(element.attr('face') ?? '');

const isLine = (element: Element) => element.traits & Trait.line && element.tag !== 'tr';

const isMultiline = (element: Element) => rawText(element).trim().includes('\n');

/** Spaces are kept and the font is that of code, by an inline style or by utility classes. */
function isSetAsCode(element: Element): boolean {
  const style = element.attr('style');
  if (style && PREFORMATTED.test(style))
    return (
      MONOSPACE.test(style) ||
      (!!(element.parent!.traits & Trait.code) &&
        !style.includes('pre-wrap') &&
        !element.elements.some(({ holds }) => holds & Holds.block))
    );
  const { className } = element;
  return className.includes('font-mono') && /\bwhitespace-pre(?!-line)/.test(className) && isMultiline(element);
}

/** A table with a row for each line: a number, then the code. */
function isLineTable(table: Element): boolean {
  const rows = table.elements.flatMap((part) => (part.tag === 'tr' ? [part] : part.elements));
  const isNumbered = ({ elements: cells }: Element) =>
    cells.length === 2 &&
    cells[0]!.length < 7 &&
    (cells[0]!.traits & Trait.gutter || cells[0]!.attr('data-line-number'));
  return rows.length > 0 && rows.every(isNumbered) && (rows.length > 1 || !table.codeBlocks);
}

/** A `code` element that stands alone and has lines is shown as a block. */
function isBlockLike(code: Element): boolean {
  const parent = code.parent!;
  if (code.length < 4 || parent.tag === 'pre') return false;
  const style = code.attr('style') ?? '';
  if (/display\s*:\s*block/.test(style) || code.holds & Holds.list) return true;
  const isDeclared = PREFORMATTED.test(style) || /\blang(?:uage)?-(?!plain|text)/.test(code.className);
  if (isDeclared && !/^(?:p|td|a)$/.test(parent.tag) && !parent.hasOwnText && isMultiline(code)) return true;
  const isCompany = (other: Child) =>
    other !== code && (typeof other === 'string' ? other.trim() : other.tag !== 'button');
  if (parent.children.length > 3 || parent.children.some(isCompany)) return false;
  const hasLines = code.elements.some((child) => child.tag === 'br' || child.tag === 'div' || isLine(child));
  if (hasLines && parent.tag !== 'td') return true;
  const styled =
    PREFORMATTED.test(style) || (code.traits | parent.traits) & Trait.code || /\blang(?:uage)?-/.test(code.className);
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
  const style = `${element.attr('style')};${parent!.attr('style')}`;
  return MONOSPACE.test(style) || /white-space\s*:\s*nowrap/.test(style) || /\u00a0 ?\u00a0/.test(rawText(element));
}

/** Whether the element is one block of code, whatever the highlighter's markup. Its children must have been measured. */
export function isCodeBlock(element: Element): boolean {
  const { tag } = element;
  if (tag === 'pre' || tag === 'xmp' || tag === 'listing' || tag === 'plaintext') return element.length > 0;
  if (tag === 'textarea') return element.length > 0 && !hiddenBy(element) && isMultiline(element);
  if (tag === 'code' || tag === 'tt' || isTypewriterFont(element))
    return element.codeBlocks < 2 && isBlockLike(element);
  if (tag === 'table') return element.length > 0 && isLineTable(element);
  if (tag === 'ol') return isColouredLines(element);
  if ((tag !== 'div' && tag !== 'p') || !element.length || element.holds & (Holds.heading | Holds.table)) return false;
  if (isDiagramSource(element)) return true;

  if (!element.codeBlocks && isSetAsCode(element)) return true;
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
