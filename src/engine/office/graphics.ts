// Charts and SmartArt keep their text in parts of their own.
import { labelOf, paragraphOf, tidy } from '../html/constructs/inline-flow.ts';
import { getOrCreate, groupBy } from '../base/maps.ts';
import type { Block } from '../markdown/content.ts';
import type { Part } from './archive.ts';
import { Flow } from './flow.ts';
import { shownNumber } from './number-format.ts';
import { tableOf } from './tables.ts';
import type { Xml } from './xml.ts';

const textIn = (element: Xml | undefined): string =>
  (element?.below('p') ?? []).map((line) => line.below('t').reduce((text, piece) => text + piece.text, '')).join(' ');

/** The values that a chart has kept of a range of cells, by their place in it. */
function pointsOf(range: Xml | undefined, countsFrom1904 = false): Map<number, string> {
  const code = range?.below('formatCode')[0]?.text;
  const points = new Map<number, string>();
  for (const point of range?.below('pt') ?? []) {
    const [at, text] = [point.number('idx') ?? 0, point.child('v')?.text ?? ''];
    const isNumber = code !== undefined && text && Number.isFinite(Number(text));
    const shown = isNumber ? shownNumber(Number(text), code, countsFrom1904) : text;
    // Categories of several levels list the innermost first.
    points.set(at, `${shown} ${points.get(at) ?? ''}`);
  }
  return points;
}

/** A chart as the table of its values, with a column for each series. */
function chartBlocks(part: Part): Block[] {
  const chart = part.xml();
  const [series, from1904] = [chart.below('ser'), chart.switch('date1904')];
  const rows = new Map<string, string[]>();
  series.forEach((one, column) => {
    const categories = pointsOf(one.child('cat') ?? one.child('xVal'), from1904);
    for (const [at, value] of pointsOf(one.child('val') ?? one.child('yVal'))) {
      const category = categories.get(at) ?? String(at + 1);
      part.archive.spend(series.length);
      getOrCreate(rows, `${at} ${category}`, () => [category, ...series.map(() => '')])[column + 1] = value;
    }
  });
  if (!rows.size) part.archive.warnings.add("A chart's values could not be read.");
  const names = ['', ...series.map((one) => one.child('tx')?.below('v')[0]?.text ?? '')];
  const grid = [names, ...rows.values()].map((row, y) =>
    row.map((text) => ({ blocks: paragraphOf(tidy([text])), isHeader: !y })),
  );
  const title = textIn(chart.child('chart', 'title')).trim();
  return [...labelOf([title ? `Chart: ${title}` : 'Chart']), ...tableOf(grid)];
}

/** SmartArt as the outline that its author typed. */
function diagramBlocks(data: Xml): Block[] {
  const points = new Map(data.below('pt').map((point) => [point.attr('modelId'), point]));
  const ties = data.below('cxn').filter((tie) => (tie.attr('type') ?? 'parOf') === 'parOf');
  ties.sort((a, b) => (a.number('srcOrd') ?? 0) - (b.number('srcOrd') ?? 0));
  const below = groupBy(ties, (tie) => tie.attr('srcId'));
  const flow = new Flow();
  const pending = [...points].filter(([, point]) => point.attr('type') === 'doc').map(([id]) => ({ id, depth: 0 }));
  for (let next; (next = pending.pop());) {
    const { id = '', depth } = next;
    const content = tidy([textIn(points.get(id))]);
    if (!points.delete(id)) continue;
    if (content.length) flow.addItem(content, {}, depth);
    for (const tie of below.get(id)?.toReversed() ?? []) pending.push({ id: tie.attr('destId'), depth: depth + 1 });
  }
  return flow.blocks;
}

/** The content of a `graphicData` element, if it is a chart or SmartArt. */
export function graphicBlocks(graphic: Xml, owner: Part): Block[] {
  const chart = owner.part(graphic.child('chart')?.attr(':id'));
  const diagram = owner.part(graphic.child('relIds')?.attr('dm'));
  return chart ? chartBlocks(chart) : diagram ? diagramBlocks(diagram.xml()) : [];
}
