import type { Block } from '../../../markdown/content.ts';
import { Look } from '../../../model/looks.ts';
import { hasClassFor } from '../../profiles.ts';
import { BLOCK_TAGS, type Child, type Element, neighbour, rawText, SILENT_TAGS } from '../../tree/element.ts';
import { hiddenBy, isUndrawn } from '../../tree/hidden-by.ts';
import { Trait } from '../../tree/traits.ts';
import { type Change, changeOf, withSigns } from './diff.ts';
import { areData, isGutter, isNumber, numbersOfLines } from './line-numbers.ts';
import { markFor, settleMarks } from './marks.ts';

/** A value may be drawn shortened, with its whole text laid over it for copying. One of the two is enough. */
function isDrawnTwice(element: Element): boolean {
  if (element.looks & Look.transparent && element.length) {
    const drawn = neighbour(element, -1) ?? neighbour(element, 1);
    return !!drawn && !(drawn.looks & Look.transparent) && rawText(drawn) === rawText(element);
  }
  const [text, other] = element.children;
  if (typeof text !== 'string' || other || !(text.includes('…') || text.includes('...'))) return false;
  const [start = '', end = ''] = text.split(/…|\.{3}/);
  const whole = [neighbour(element, 1), neighbour(element, -1)].find((one) => one && one.length > element.length);
  const full = whole && element.parent!.children.length === 2 ? rawText(whole) : '';
  return start.length + end.length > 2 && full.startsWith(start) && full.endsWith(end);
}

const isEllipsis = (element: Element | undefined) =>
  !!element && element.length > 0 && element.length <= 3 && /^(?:…|\.{3})$/.test(rawText(element));

/** The part of a line that a click on the dots before it unfolds. */
const isFolded = (element: Element | undefined) =>
  !!element?.length && isUndrawn(element) && isEllipsis(neighbour(element, -1));

function isNotCode(element: Element): boolean {
  const { tag, traits } = element;
  if (tag === 'button' || tag === 'input' || tag === 'textarea' || SILENT_TAGS.has(tag) || element.role === 'tooltip')
    return true;
  if (isDrawnTwice(element) || (isEllipsis(element) && isFolded(neighbour(element, 1)))) return true;
  if (!element.attributes.length) return false;
  if (traits & Trait.overlay || hasClassFor('notCode', element)) return true;
  if (traits & (Trait.copy | Trait.navigation) && tag !== 'span' && tag !== 'code' && element.length < 40) return true;
  if (traits & Trait.copy && /^\s*cop(?:y|ied)\b/i.test(rawText(element))) return true;
  if (isGutter(element) && (tag !== 'code' || element.length < element.parent!.length)) return true;
  const hidden = hiddenBy(element);
  if (hidden && isFolded(element)) return false;
  // The lines that make a sample compile may be folded away behind a button.
  if (hidden === 'css') return tag !== 'code' && !hasClassFor('foldedCode', element);
  return hidden === 'markup' || (hidden === 'aria' && !/\p{L}/u.test(rawText(element)) && element.length > 0);
}

const isBlockLine = (node: Child | undefined) =>
  typeof node === 'object' && BLOCK_TAGS.has(node.tag) && node.tag !== 'td';

/** Blog editors make a `pre` of nothing but stanzas, each with an id. */
const holdsStanzas = ({ tag, children }: Element) =>
  tag === 'pre' && children.every((child) => typeof child !== 'string' && child.id);

/** Spans that a style sheet shows as a line each have no line ends between them. */
function hasImpliedLines(parent: Element): boolean {
  let lines = 0;
  for (const child of parent.children) {
    if (typeof child === 'string' ? child.includes('\n') : child.tag === 'br') return false;
    if (typeof child === 'string' || !isSpanLine(child)) continue;
    // Lines that bring their own ends may have a prefix before them, as in a diff.
    if (!lines++ && child.length && child.offset > parent.offset && rawText(child).endsWith('\n')) return false;
  }
  return lines > 1;
}

const isSpanLine = (element: Element) =>
  !!(element.traits & Trait.line) ||
  (element.attributes.length > 0 && element.attr('data-line') !== undefined) ||
  (!!(element.looks & Look.block) && !isPartOfLine(element));

/** The number and the text of a line that is laid out as a row are blocks to the browser, side by side. */
const isPartOfLine = ({ parent }: Element) => parent!.looks & Look.row && !/^(?:pre|code)$/.test(parent!.tag);

/** Editors that draw only what is in view place their lines by coordinates, in any order. */
function inVisualOrder(parent: Element): Child[] {
  if (!hasClassFor('placedLines', parent)) return parent.children;
  const top = (line: Element) => Number(/top\s*:\s*(\d+)/.exec(line.attr('style') ?? '')?.[1] ?? 0);
  return parent.elements.sort((a, b) => top(a) - top(b));
}

/** The text as a browser shows it, without what is `skipped`, and the numbers that begin its lines. */
function shownText(block: Element, skipped: Set<Element | undefined>) {
  const leads: Element[] = [];
  const parts: string[] = [];
  const changes: Change[] = [];
  let atLineStart = true;
  // A tree view shows its indentation by nesting lists.
  let indent = '';
  const add = (text: string) => {
    if (!text) return;
    parts.push(atLineStart && text !== '\n' ? indent + text : text);
    atLineStart = text.endsWith('\n');
  };
  const visit = (parent: Element, preformatted: boolean) => {
    const children = inVisualOrder(parent);
    const impliedLines = children.length > 1 && hasImpliedLines(parent);
    const stanzas = holdsStanzas(parent);
    const hasBreaks = !preformatted && children.some((child) => typeof child !== 'string' && child.tag === 'br');
    children.forEach((child, at) => {
      if (typeof child === 'string') {
        if ((isBlockLine(children[at - 1]) || isBlockLine(children[at + 1]) || parent.tag === 'tr') && !child.trim())
          return;
        return add(hasBreaks ? child.replace(/(?<![ \t])[ \t]*\n[ \t\n]*/g, atLineStart ? '' : ' ') : child);
      }
      if (child.tag === 'br') return add('\n');
      if (isNotCode(child)) return;
      const mark = !atLineStart && markFor(child);
      if (mark) return add(mark);
      const isLine = stanzas || isBlockLine(child) || (impliedLines && isSpanLine(child));
      if (isLine && !atLineStart) add('\n');
      if (skipped.has(child)) return;
      if (atLineStart && isNumber(child)) leads.push(child);
      const before = parts.length;
      const outer = indent;
      if (child.tag === 'ul' && block.tag === 'code') indent += '  ';
      visit(child, preformatted || child.tag === 'pre');
      indent = outer;
      const isEmptyLine =
        parts.length === before &&
        (isSpanLine(child) || /^(?:li|tr|pre|p)$/.test(child.tag) || (!child.className && !child.children.length));
      if (isLine && (!atLineStart || isEmptyLine)) add('\n');
      const change = changeOf(child);
      if (change) changes.push({ ...change, from: before, to: parts.length });
    });
  };
  visit(block, !/^(?:div|code|tt|font|p|ol|table)$/.test(block.tag));
  const signed = changes.length ? withSigns(parts, changes) : undefined;
  return { text: signed ?? parts.join(''), isDiff: !!signed, leads };
}

/** The space that parts each number from its line goes with the numbers. */
const withoutSeparator = (text: string) =>
  /^[ \t\u00a0]\S/m.test(text) && !/^\S/m.test(text) ? text.replace(/^[ \t\u00a0]/gm, '') : text;

/**
 * The text of a code block, without `bar` and without line numbers. A diff gets the signs that its style draws, and
 * `places` says where numbered marks stood.
 */
export function readCode(block: Element, bar?: Element): { text: string; isDiff: boolean; places: Block[] } {
  const whole = shownText(block, new Set([bar]));
  const numbers = numbersOfLines(whole.leads);
  const bare = numbers.length ? shownText(block, new Set([bar, ...numbers])) : undefined;
  // A column of numbers alone is the text itself, and so are numbers that only some lines have.
  const rests = bare?.text.trim() ? cleanCode(bare.text).split('\n') : undefined;
  const isNumbered = rests && rests.length <= numbers.length && !areData(numbers, rests);
  const { text, isDiff } = isNumbered ? { ...bare!, text: withoutSeparator(bare!.text) } : whole;
  return { ...settleMarks(cleanCode(text)), isDiff };
}

export const codeText = (block: Element): string => readCode(block).text;

/** Line ends as `\n`, no-break spaces as spaces, no zero-width fillers, and no blank lines at either end. */
function cleanCode(text: string): string {
  const clean = text
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/[\u200b\ufeff]/g, '');
  const start = clean.lastIndexOf('\n', Math.max(0, clean.search(/\S/))) + 1;
  const end = clean.indexOf('\n', clean.trimEnd().length);
  return clean.trim() ? clean.slice(start, end < 0 ? undefined : end) : '';
}
