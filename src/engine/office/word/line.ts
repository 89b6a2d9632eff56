// What stands within a paragraph. Tracked changes read as accepted.

import type { Block, Inline } from '../../markdown/content.ts';
import type { Part } from '../archive.ts';
import { graphicBlocks } from '../graphics.ts';
import { texOfEquation } from '../math.ts';
import { pictureText, type Run } from '../runs.ts';
import { symbolAt, withSymbols } from '../symbols.ts';
import type { Xml } from '../xml.ts';
import { type Fields, linkOfField, toBookmark } from './fields.ts';
import type { Chain, Styles } from './styles.ts';

export interface Line {
  runs: (Run & { isCodeSpan?: boolean })[];
  /** Text boxes, charts and the like that are anchored in it. */
  floating: Block[];
  bookmarks: string[];
}

export interface LineContext {
  part: Part;
  styles: Styles;
  fields: Fields;
  blocksIn(container: Xml): Block[];
  /** The marker for a footnote, an endnote or a comment. */
  note(kind: string, id: string | undefined): Inline;
}

export const REMOVED = new Set(['del', 'moveFrom']);

const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', cr: '\n', noBreakHyphen: '-' }));

function checkBoxOf(mark: Xml): string {
  const box = mark.child('ffData', 'checkBox');
  if (box) return (box.switch('checked') ?? box.switch('default')) ? '☒' : '☐';
  const choices = mark.child('ffData', 'ddList');
  return choices?.all('listEntry')[Number(choices.value('result') ?? 0)]?.attr('val') ?? '';
}

function drawingOf(drawing: Xml, line: Line, context: LineContext): string {
  const boxes = drawing.below('txbxContent');
  const blocks = boxes.length
    ? boxes.flatMap((box) => context.blocksIn(box))
    : drawing.below('graphicData').flatMap((graphic) => graphicBlocks(graphic, context.part));
  line.floating = line.floating.concat(blocks);
  if (drawing.below('OLEObject').length) return '[Embedded object, not read]';
  return blocks.length
    ? ''
    : pictureText(drawing.below('docPr')[0]?.attr('descr') ?? drawing.child('shape')?.attr('alt'));
}

function contentOf(element: Xml, font: string | undefined, line: Line, context: LineContext): Inline {
  switch (element.name) {
    case 't':
      return withSymbols(element.text.replaceAll('\n', ' '), font);
    case 'br':
      return /^(?:page|column)$/.test(element.attr('type') ?? '') ? ' ' : '\n';
    case 'sym':
      return symbolAt(element.attr('font') ?? '', parseInt(element.attr('char') ?? '', 16)) ?? '\ufffd';
    case 'ruby':
      return (
        element
          .child('rubyBase')
          ?.below('t')
          .reduce((text, piece) => text + piece.text, '') ?? ''
      );
    case 'footnoteReference':
    case 'endnoteReference':
    case 'commentReference':
      return context.note(element.name.replace('Reference', ''), element.attr('id'));
    case 'drawing':
    case 'pict':
    case 'object':
      return drawingOf(element, line, context);
    default:
      return CHARACTERS.get(element.name) ?? '';
  }
}

/** Adds the content of a paragraph in the style `chain` to `line`. */
export function readLine(parent: Xml, chain: Chain, line: Line, context: LineContext, url?: string): void {
  const { fields, part, styles } = context;
  for (const element of parent.children) {
    const { name } = element;
    if (name === 'r') {
      const { isHidden, font, ...look } = styles.lookOf(element.child('rPr'), chain);
      for (const child of element.children) {
        if (child.name === 'instrText') fields.instruct(child.text);
        if (child.name === 'fldChar') fields.mark(child.attr('fldCharType'));
        if (isHidden) continue;
        const content =
          child.name === 'fldChar' ? checkBoxOf(child) : !fields.hidesText && contentOf(child, font, line, context);
        if (content) line.runs.push({ ...look, url: url ?? fields.url, content });
      }
    } else if (name === 'oMath') {
      const tex = texOfEquation(element);
      if (tex) line.runs.push({ content: { type: 'math', tex } });
    } else if (name === 'bookmarkStart') line.bookmarks.push(element.attr('name') ?? '');
    else if (name === 'hyperlink') {
      const place = element.attr('anchor');
      const address = (part.link(element.attr(':id')) ?? '') + (place ? toBookmark(place) : '');
      readLine(element, chain, line, context, address || url);
    } else if (name === 'fldSimple')
      readLine(element, chain, line, context, linkOfField(element.attr('instr') ?? '') ?? url);
    else if (!REMOVED.has(name) && !name.endsWith('Pr')) readLine(element, chain, line, context, url);
  }
}
