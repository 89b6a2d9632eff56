import type { Block } from '../../markdown/content.ts';
import { collapse, type Element, find, findAll, isWordsOfDrawing, squash, textOf } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { labelOf, paragraphOf } from './inline-flow.ts';
import { listOf } from './list.ts';
import { type Construct, emit } from './reader.ts';

/** An icon may be drawn from a letter or two. */
const WORD = /[\p{L}\p{N}]{2}|\p{Lo}/u;

/** The lines of one label are `tspan`s, with no space between them. */
const wordsIn = (part: Element): string =>
  collapse(
    part.children
      .map((child) => {
        if (typeof child === 'string') return child;
        if (/^(?:title|desc|style|script)$/.test(child.tag)) return '';
        const isLine = child.tag !== 'tspan' || child.firstAttr('x', 'y', 'dy');
        return isLine ? ` ${wordsIn(child)} ` : wordsIn(child);
      })
      .join(''),
  );

const isDrawn = (part: Element) => hiddenBy(part) !== 'markup';

/** A browser draws only the first part of a `switch`. The others are for programs that cannot. */
const labelsIn = (part: Element): string[] =>
  isWordsOfDrawing(part)
    ? [wordsIn(part).trim()].filter(Boolean)
    : part.elements
        .slice(0, part.tag === 'switch' ? 1 : Infinity)
        .filter(isDrawn)
        .flatMap(labelsIn);

const ownTitle = (part: Element, tag = 'title') => {
  const title = part.elements.find((child) => child.tag === tag);
  return title ? textOf(title) : '';
};

/** A node's label, after its own name where that says more. Generators call theirs `Node1` or `a`. */
function nameOf(node: Element): string {
  const [name, label] = [ownTitle(node), labelsIn(node).join(' ')];
  return label && /^[a-z_]{4,}$/i.test(name) && !squash(label).includes(squash(name)) ? `${name} (${label})` : label;
}

/** Graphviz gives each node and edge a title, such as `a` and `a->b`. Returns the edges with the nodes' own labels. */
function graphOf(svg: Element): string[] {
  const parts = findAll(svg, (part) => /^(?:node|edge)\b/.test(part.className) && ownTitle(part));
  const names = new Map(parts.map((part) => [ownTitle(part), nameOf(part)]));
  const joined = new Set<Element | string>();
  const edges = parts.flatMap((edge) => {
    const [, from, arrow, to] =
      /^(.+?)(->|--)(.+)$/.exec(edge.className.startsWith('edge') ? ownTitle(edge) : '') ?? [];
    // A name may be followed by the port that the edge leaves from.
    const ends = [from, to].map((end = '') => (names.has(end) ? end : end.replace(/:[^:]*$/, '')));
    if (!arrow || !ends.every((end) => names.get(end))) return [];
    for (const part of [edge, ...ends]) joined.add(part);
    const label = labelsIn(edge).join(' ');
    // An arrow may be drawn at either end, so the line does not claim a direction that the title alone gives.
    return [
      `${names.get(ends[0]!)} ${arrow === '->' && pointsForward(edge) ? '→' : '—'} ${names.get(ends[1]!)}${label && `: ${label}`}`,
    ];
  });
  const said = new Set(parts.filter((part) => joined.has(part) || joined.has(ownTitle(part))).flatMap(labelsIn));
  return edges.length ? [...edges, ...new Set(labelsIn(svg).filter((text) => !said.has(text)))] : [];
}

/** Whether the arrow's head is nearer to the end of its line than to the start. */
function pointsForward(edge: Element): boolean {
  const numbers = (tag: string, name: string) =>
    (find(edge, (part) => part.tag === tag)?.attr(name) ?? '').match(/-?[\d.]+/g)?.map(Number) ?? [];
  const [line, [x, y]] = [numbers('path', 'd'), numbers('polygon', 'points')];
  const distance = (at: number) => Math.hypot(line.at(at)! - x!, line.at(at + 1)! - y!);
  return distance(-2) < distance(0);
}

/** A drawing cannot be kept, but its words can: in the order of the file, and for a graph with what joins them. */
export const diagram: Construct = (svg, out) => {
  const labels = labelsIn(svg);
  if (!labels.some((label) => WORD.test(label))) return false;
  if (labels.length === 1) return emit(out, [labels[0]!]);
  const name = ownTitle(svg) || collapse(svg.attr('aria-label') ?? '');
  const edges = graphOf(svg);
  const words: Block[] = edges.length
    ? listOf(edges.map((edge) => ({ type: 'item', children: paragraphOf([edge]) })))
    : paragraphOf([labels.join(' · ')]);
  const description = ownTitle(svg, 'desc');
  return emit(out, [
    ...labelOf([name ? `Diagram: ${name}` : 'Diagram']),
    ...paragraphOf(description ? [description] : []),
    ...words,
  ]);
};
