import { type Block, type CodeBlock, textOfContent } from '../../../markdown/content.ts';
import { namesFile } from '../../chrome/controls.ts';
import { closest, collapse, type Element, find, findAll, Holds, rawText, textOf } from '../../tree/element.ts';
import { hiddenBy } from '../../tree/hidden-by.ts';
import { Trait } from '../../tree/traits.ts';
import { EDGE, labelOf, type Piece } from '../inline-flow.ts';
import { type Construct, emit, type Reader } from '../reader.ts';
import { declaredLanguage, languageOf, languageOfLabel } from './language.ts';
import { countsUp, isColumnFor, isGutter } from './line-numbers.ts';
import { codeText, readCode } from './text.ts';

const LABEL_LENGTH = 200;
const CONTROL_LABEL = /^(?:copy|copied|copy code|copy to clipboard|run|try it|wrap)\W*$/i;

function blockOf(element: Element, bar?: Element): [CodeBlock, ...Block[]] | [] {
  const { text, isDiff, places } = readCode(element, bar);
  return text ? [{ type: 'code-block', text, language: isDiff ? 'diff' : languageOf(element) }, ...places] : [];
}

const isUnderHeader = (part: Element) =>
  closest(part, ({ tag }) => tag === 'table', 4)?.elements[0]?.elements[0]?.elements.every(({ tag }) => tag === 'th');

/** A column of line numbers set as code of its own, beside the real code. */
function isNumberColumn(block: Element): boolean {
  const row = closest(block, (outer) => outer.length > block.length, 4);
  if (!row || row.codeBlocks < 2 || row.offset !== block.offset || block.length > 50_000) return false;
  if (closest(block, (outer) => outer.length === block.length && isGutter(outer), 3)) return true;
  const code = findAll(row, ({ isCode }) => isCode)[1];
  if (!code || (row.tag !== 'tr' && (row.codeBlocks > 2 || row.length > block.length + code.length))) return false;
  const numbers = rawText(block).trim().split(/\s+/).map(Number);
  if (!countsUp(numbers) || isUnderHeader(block)) return false;
  const unnumbered = codeText(code).split('\n').length - numbers.length;
  if (row.tag !== 'tr') return numbers.length > 1 && !unnumbered;
  // In a table of one row, the code may open with lines that have no number, such as the name of its file.
  return row.parent!.length === row.length ? unnumbered > -2 : numbers.length > 1 && Math.abs(unnumbered) < 2;
}

/** Nothing but a number for each line of the code beside it. */
function countsLines(element: Element): boolean {
  const row = element.parent!;
  if (row.codeBlocks > 1 || element.length < 2 || (row.offset !== element.offset && row.end !== element.end))
    return false;
  const code = /^[\d\s]+$/.test(rawText(element)) && find(row, ({ isCode }) => isCode);
  return !!code && !isUnderHeader(element) && isColumnFor(element, codeText(code).split('\n').length);
}

/** The same code once more: for the dark theme, or in the field that an editor types into. */
function isSecondCopy(block: Element): boolean {
  const isDark = ({ className }: Element) => /dark\b(?!:)/.test(className) && !className.includes('light');
  const isCopy = (code: Element) =>
    code.tag === 'textarea' || closest(code, (outer) => outer.length === code.length && isDark(outer), 1);
  const pair = isCopy(block) && closest(block, ({ codeBlocks }) => codeBlocks > 1, 3);
  if (!pair || pair.codeBlocks > 2) return false;
  return findAll(pair, ({ isCode }) => isCode).some(
    (other) =>
      !isCopy(other) &&
      !closest(other, (outer) => hiddenBy(outer) === 'markup', 3) &&
      codeText(other) === codeText(block),
  );
}

/** One `pre` may hold a sample in several flavours, or a title bar beside its code. */
function partsOf(block: Element): Element[] {
  if (block.tag !== 'pre' || block.hasOwnText) return [block];
  const codes = findAll(
    block,
    (inner) => inner.length && (inner.tag === 'code' || inner.tag === 'pre') && !isGutter(inner),
  );
  if (codes.length > 1 && codes.length < 6 && codes.every((code) => code.parent === block && declaredLanguage(code))) {
    if (new Set(codes.map((code) => declaredLanguage(code))).size > 1) return codes;
  }
  const hasBar =
    codes.length === 1 &&
    block.elements.some((child) => child.tag === 'div' && !(child.traits & Trait.line)) &&
    !find(block, (inner) => inner.traits & Trait.line && !closest(inner, (outer) => outer === codes[0]));
  return hasBar && block.length - codes[0]!.length < LABEL_LENGTH && codes[0]!.length > 0 ? codes : [block];
}

/** A bar with a label and buttons may stand inside the block, where it would pass for the first line. */
function barIn(block: Element): Element | undefined {
  const isFirstBox = (inner: Element) => inner.length < block.length && inner.length && inner.offset === block.offset;
  const first = block.length < 100_000 && find(block, (inner) => isFirstBox(inner) || inner.offset > block.offset);
  if (!first || !isFirstBox(first) || first.length > LABEL_LENGTH || first.traits & Trait.line) return undefined;
  const isBox = first.holds & Holds.block && first.tag !== 'tr' && !first.codeBlocks;
  if (first.parent!.elements.some((other) => other !== first && other.className === first.className)) return undefined;
  const label = textOf(first, ({ tag }) => tag === 'button');
  const namesLanguage = languageOfLabel(label) === languageOf(block);
  if (!isBox) return first.holds & Holds.control && namesLanguage ? first : undefined;
  return first.holds & Holds.control || first.traits & (Trait.title | Trait.navigation) || namesLanguage
    ? first
    : undefined;
}

/** As against an icon, or the number of a remark below the code. */
function isPlot(image: Element): boolean {
  const alt = image.firstAttr('alt');
  return alt ? /\p{L}{3}/u.test(alt) : /\.(?:png|jpe?g)$/.test(image.attr('src') ?? '');
}

function titleOf(block: Element): Block[] {
  const fileNameOf = (element: Element) => element.firstAttr('data-title', 'data-filename', 'data-file', 'filename');
  const holder = closest(block, (outer) => outer.length === block.length && fileNameOf(outer), 2);
  const title = collapse((holder && fileNameOf(holder)) ?? block.attr('title') ?? '');
  return languageOfLabel(title) === undefined ? labelOf([title]) : [];
}

/** The frame around one block: a bar with the language, a file name and buttons. The language moves to the fence. */
function readFrame(frame: Element, out: Piece[], reader: Reader): true {
  for (const label of findAll(frame, (inner) =>
    inner.codeBlocks ? inner.isCode : inner.length && CONTROL_LABEL.test(textOf(inner)),
  )) {
    if (!label.codeBlocks) reader.taken.add(label);
  }
  const blocks = reader.blocks(frame);
  const code = blocks.find((block) => block.type === 'code-block');
  const isLanguageLabel = (block: Block) => {
    if (!code || block.type !== 'paragraph') return false;
    const text = textOfContent(block.children);
    const language = text.toLowerCase() === code.language ? code.language : languageOfLabel(text);
    if (language === undefined || block.children.some((node) => typeof node !== 'string' && node.type === 'strong'))
      return false;
    code.language ||= language;
    return true;
  };
  return emit(out, [EDGE, ...blocks.filter((block) => !isLanguageLabel(block)), EDGE]);
}

const isFrame = (element: Element) =>
  (element.tag === 'div' || element.tag === 'figure') &&
  !(element.holds & (Holds.heading | Holds.list)) &&
  !(element.traits & (Trait.callout | Trait.tabs)) &&
  element.children.length < 12 &&
  element.elements.some(
    (child) => child.codeBlocks && child.length < element.length && element.length - child.length < LABEL_LENGTH,
  ) &&
  !element.elements.some((child) => child.tag === 'p');

/** SyntaxHighlighter, as in older Confluence, takes its code from a script that never runs. */
export const codeInScript: Construct = (element, out) => {
  if (element.attr('type') !== 'syntaxhighlighter') return false;
  const text = element.children
    .join('')
    .replace(/^\s*<!\[CDATA\[|\]\]>\s*$/g, '')
    .replace(/^\n+|\s+$/g, '');
  return emit(out, text ? [{ type: 'code-block', text, language: languageOf(element) }] : []);
};

/** A script may hide a block and draw its own version before it. The block is the exact one. */
export const drawnCode: Construct = (element, out, reader) => {
  const source = element.traits & Trait.code && reader.page.codeAfter.get(element);
  if (!source || !(hiddenBy(source) || (!element.codeBlocks && source.length > 20))) return false;
  const [drawn, written] = [rawText(element), codeText(source)].map((text) => text.replace(/\s/g, ''));
  if (!written || !drawn!.includes(written) || drawn!.replaceAll(written, '').length > LABEL_LENGTH) return false;
  reader.taken.add(source);
  return emit(out, [...blockOf(source), EDGE]);
};

export const codeBlock: Construct = (element, out, reader) => {
  if (!element.codeBlocks)
    return !!element.parent?.codeBlocks && (element.traits & Trait.gutter ? isGutter(element) : countsLines(element));
  if (!element.isCode) return element.codeBlocks === 1 && isFrame(element) && readFrame(element, out, reader);
  if (isNumberColumn(element) || isSecondCopy(element)) return true;
  if (element.tag === 'pre' && element.holds & Holds.heading && !element.hasOwnText) return false;
  const parts = partsOf(element);
  const bar = parts[0] === element ? barIn(element) : undefined;
  const blocks = parts.flatMap((part) => blockOf(part, bar));
  if (blocks[0]?.type === 'code-block' && (bar || (parts.length === 1 && parts[0] !== element))) {
    const isCommand = (inner: Element) => inner.tag === 'button' && !namesFile(inner);
    const label = textOf(bar ?? element, (inner) => inner === parts[0] || isCommand(inner) || isGutter(inner));
    const language = languageOfLabel(label);
    blocks[0].language ||= language ?? '';
    if (language === undefined && !CONTROL_LABEL.test(label)) emit(out, labelOf([label]));
  }
  emit(out, [...titleOf(element), ...blocks]);
  // Examples show the plots that they draw among their output.
  if (element.holds & Holds.image)
    for (const plot of findAll(element, ({ tag }) => tag === 'img' || tag === 'button' || tag === 'a'))
      if (plot.tag === 'img' && isPlot(plot)) reader.read(plot, out);
  return emit(out, [EDGE]);
};
