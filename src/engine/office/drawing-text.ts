// The text of a shape or of a table's cell, on a slide or over a sheet.
import { toBlocks } from '../html/constructs/inline-flow.ts';
import type { Block } from '../markdown/content.ts';
import type { Part } from './archive.ts';
import { Flow, type Marker } from './flow.ts';
import { texOfEquation } from './math.ts';
import { numeral } from './numerals.ts';
import { inlineOf, isFixedWidth, type Run, textOfRuns } from './runs.ts';
import { withSymbols } from './symbols.ts';
import { firstOf, type Xml } from './xml.ts';

const BULLETS = new Set(['buNone', 'buChar', 'buBlip', 'buAutoNum']);
const DEEPEST_LEVEL = 8;

/** `defaults` are the properties of the paragraph and of its level, nearest first. */
export function runsOf(paragraph: Xml, part: Part, defaults: (Xml | undefined)[] = []): Run[] {
  return paragraph.children.flatMap((element): Run[] => {
    if (element.name === 'br') return [{ content: '\n' }];
    if (element.name === 'm')
      return element.below('oMath').map((one) => ({ content: { type: 'math', tex: texOfEquation(one) } }));
    const [text, own] = [element.child('t')?.text, element.child('rPr')];
    if (!text) return [];
    const font = firstOf([own, ...defaults.map((set) => set?.child('defRPr'))], (set) =>
      set.child('latin')?.attr('typeface'),
    );
    const content = withSymbols(text, font, own?.child('sym')?.attr('typeface'));
    const raised = own?.number('baseline') ?? 0;
    const look = { strong: own?.isOn('b'), emphasis: own?.isOn('i'), sup: raised > 0, sub: raised < 0 };
    const url = part.link(own?.child('hlinkClick')?.attr(':id'));
    return [
      { ...look, strike: /^(?:sng|dbl)/.test(own?.attr('strike') ?? ''), code: isFixedWidth(font), url, content },
    ];
  });
}

function markerOf(number: number, scheme: string): Marker {
  const shown = numeral(number, scheme);
  return shown === String(number) ? { number } : { label: scheme.endsWith('Period') ? `${shown}.` : `${shown})` };
}

/** `listStyles` are those that the shape inherits, nearest first. They say which levels have bullets. */
export function textBlocks(body: Xml | undefined, part: Part, listStyles: (Xml | undefined)[] = []): Block[] {
  const flow = new Flow();
  /** For each level, the list that is being counted. */
  const counts: ({ list: string; number: number } | undefined)[] = [];
  for (const paragraph of body?.all('p') ?? []) {
    const own = paragraph.child('pPr');
    const level = Math.min(Math.max(0, Math.floor(own?.number('lvl') ?? 0)), DEEPEST_LEVEL);
    const sets = [own, ...[body!.child('lstStyle'), ...listStyles].map((style) => style?.child(`lvl${level + 1}pPr`))];
    const runs = runsOf(paragraph, part, sets);
    const content = inlineOf(runs);
    if (!content.length) {
      flow.addBlank();
      continue;
    }
    const bullet = firstOf(sets, (set) => set.children.find(({ name }) => BULLETS.has(name)));
    const before = counts.splice(level)[0];
    if (bullet?.name === 'buAutoNum') {
      const [scheme, start] = [bullet.attr('type') ?? '', bullet.number('startAt') ?? 1];
      const list = `${scheme} ${start}`;
      counts[level] = { list, number: before?.list === list ? before.number + 1 : start };
      flow.addItem(content, markerOf(counts[level].number, scheme), level);
    } else if (bullet && bullet.name !== 'buNone') flow.addItem(content, {}, level);
    else if (runs.every((run) => typeof run.content === 'string' && ((run.code && !run.url) || !run.content.trim())))
      flow.addCode({ text: textOfRuns(runs), indent: level - 1, spaceAfter: 0 });
    else flow.add(toBlocks(content), level - 1);
  }
  return flow.blocks;
}
