import { paragraphOf, tidy } from '../../html/constructs/inline-flow.ts';
import type { Cell } from '../../html/constructs/table/cell-grid.ts';
import type { Block, Inline } from '../../markdown/content.ts';
import type { Part } from '../archive.ts';
import { runsOf, textBlocks } from '../drawing-text.ts';
import { graphicBlocks } from '../graphics.ts';
import { headingOf, pictureText } from '../runs.ts';
import { continued, isFirstRowColoured, tableOf } from '../tables.ts';
import { firstOf, type Xml } from '../xml.ts';
import { inReadingOrder, type Shape } from './reading-order.ts';

/** The layout and the master of a slide, whose placeholders give its own their place and their bullets. */
export type Templates = [layout: Xml | undefined, master: Xml | undefined];

/** The placeholders that repeat on every slide or page of notes. */
const FURNITURE = new Set(['sldNum', 'dt', 'ftr', 'hdr', 'sldImg']);

const placeholderOf = (shape: Xml) => shape.children[0]?.child('nvPr', 'ph');
const typeOf = (shape: Xml) => placeholderOf(shape) && (placeholderOf(shape)!.attr('type') ?? 'body');
const isTitle = (shape: Xml) => /^(?:title|ctrTitle)$/.test(typeOf(shape) ?? '');

function modelsOf(shape: Xml, [layout, master]: Templates): (Xml | undefined)[] {
  if (!typeOf(shape)) return [];
  const index = placeholderOf(shape)!.attr('idx');
  const offered = layout?.below('sp') ?? [];
  return [
    offered.find((one) => index && placeholderOf(one)?.attr('idx') === index) ??
      offered.find((one) => typeOf(one) === typeOf(shape)),
    master?.below('sp').find((one) => typeOf(one) === 'body'),
  ];
}

function boxOf(shape: Xml): Shape['box'] {
  const frame = shape.child('xfrm') ?? shape.child('spPr', 'xfrm') ?? shape.child('grpSpPr', 'xfrm');
  const [offset, size] = [frame?.child('off'), frame?.child('ext')];
  if (!offset || !size) return undefined;
  const extent = (axis: string): [number, number] => {
    const start = offset.number(axis) ?? 0;
    return [start, start + (size.number(`c${axis}`) ?? 0)];
  };
  return { across: extent('x'), down: extent('y') };
}

const colourOf = (cell: Xml) => cell.child('tcPr', 'solidFill')?.children[0]?.attr('val');

function readTable(table: Xml, part: Part): Block[] {
  const grid: Cell[][] = [];
  const rows = table.all('tr');
  const hasHeader =
    table.child('tblPr')?.isOn('firstRow') || isFirstRowColoured(rows.map((row) => row.all('tc').map(colourOf)));
  for (const row of rows) {
    const isHeader = !grid.length && hasHeader;
    const cells: Cell[] = [];
    for (const cell of row.all('tc')) {
      const [left, above] = [cell.isOn('hMerge') ? cells.at(-1) : undefined, grid.at(-1)?.[cells.length]];
      cells.push(
        left || cell.isOn('vMerge')
          ? continued(left, above)
          : { blocks: textBlocks(cell.child('txBody'), part), isHeader },
      );
    }
    grid.push(cells);
  }
  return tableOf(grid);
}

function contentOf(shape: Xml, part: Part, templates: Templates): Block[] {
  if (shape.name === 'grpSp') return readShapes(shape.children, part, templates);
  if (shape.name === 'pic') return paragraphOf(tidy([pictureText(shape.child('nvPicPr', 'cNvPr')?.attr('descr'))]));
  const graphic = shape.child('graphic', 'graphicData');
  if (graphic?.below('oleObj').length) return paragraphOf(['[Embedded object, not read]']);
  if (graphic) return graphic.child('tbl') ? readTable(graphic.child('tbl')!, part) : graphicBlocks(graphic, part);
  const inherited = modelsOf(shape, templates).map((model) => model?.child('txBody', 'lstStyle'));
  const hasBullets = typeOf(shape) && typeOf(shape) !== 'subTitle' && !isTitle(shape);
  return textBlocks(
    shape.child('txBody'),
    part,
    hasBullets ? [...inherited, templates[1]?.child('txStyles', 'bodyStyle')] : [],
  );
}

function readShapes(shapes: Xml[], part: Part, templates: Templates): Block[] {
  return inReadingOrder(
    shapes
      .filter((shape) => !FURNITURE.has(typeOf(shape) ?? '') && !shape.children[0]?.child('cNvPr')?.isOn('hidden'))
      .map((shape) => ({
        blocks: contentOf(shape, part, templates),
        isPlaceholder: !!typeOf(shape),
        box: firstOf([shape, ...modelsOf(shape, templates)], boxOf),
      })),
  );
}

/** Reads a slide, or its page of notes. */
export function readSlide(
  part: Part,
  templates: Templates,
): { title: Inline[]; blocks: Block[]; isCover: boolean; isHidden: boolean } {
  const root = part.xml();
  const shapes = root.child('cSld', 'spTree')?.children ?? [];
  const title = shapes.find(isTitle);
  const lines = title?.child('txBody')?.all('p') ?? [];
  return {
    title: headingOf(lines.flatMap((line) => [...runsOf(line, part), { content: ' ' }])),
    blocks: readShapes(
      shapes.filter((shape) => shape !== title),
      part,
      templates,
    ),
    isCover: !!title && (typeOf(title) === 'ctrTitle' || shapes.some((shape) => typeOf(shape) === 'subTitle')),
    isHidden: root.attr('show') !== undefined && !root.isOn('show'),
  };
}
