import { type Block, type Inline, type Item, textOfContent } from '../../markdown/content.ts';
import { type Element, findAll, Holds, isHeading } from '../tree/element.ts';
import { oneLine, paragraphOf, type Piece, tidy, toBlocks, wrap } from './inline-flow.ts';
import { listOf } from './list.ts';
import { type Construct, emit, type Reader } from './reader.ts';
import { isSignature } from './signature.ts';

interface Entry {
  terms: Element[];
  details: Piece[];
}

function entriesOf(list: Element, reader: Reader, entries: Entry[] = []): Entry[] {
  for (const child of list.children) {
    const isTerm = typeof child !== 'string' && child.tag === 'dt';
    if (typeof child === 'string' && !child.trim()) continue;
    if (
      typeof child !== 'string' &&
      child.tag === 'div' &&
      child.elements.some(({ tag }) => tag === 'dt' || tag === 'dd')
    ) {
      if (!reader.drops(child)) entriesOf(child, reader, entries);
      continue;
    }
    if (!entries.length || (isTerm && entries.at(-1)!.details.length)) entries.push({ terms: [], details: [] });
    const entry = entries.at(-1)!;
    if (isTerm) entry.terms.push(child);
    else if (typeof child === 'string') entry.details.push(child);
    else reader.read(child, entry.details);
  }
  return entries;
}

const asTerm = (nodes: Inline[]) =>
  nodes.every((node) => typeof node === 'string') ? wrap({ type: 'strong' }, nodes) : nodes;

function itemsOf(terms: Block[][], details: Block[]): Item[] {
  const named = terms
    .map((blocks) => ({ line: asTerm(oneLine(blocks)), from: blocks[0]?.from }))
    .filter(({ line }) => line.length);
  const items = named.map(({ line, from }): Item => ({ type: 'item', from, children: paragraphOf(line) }));
  const last = named.at(-1)?.line;
  if (!last) return details.length ? [{ type: 'item', children: details }] : [];
  const [first, ...rest] = details;
  const joint = /[:：.?–—-]$/.test(textOfContent(last)) ? ' ' : ': ';
  items.at(-1)!.children =
    first?.type === 'paragraph'
      ? [...paragraphOf(tidy([...last, joint, ...first.children])), ...rest]
      : [...paragraphOf(last), ...details];
  return items;
}

/** Terms become a list, each with its description. API entries and whole sections stay flat: they are too long to indent. */
export const definitions: Construct = (element, out, reader) => {
  const entries = entriesOf(element, reader).map(({ terms, details }) => ({
    isApi: terms.some(isSignature),
    terms: terms.map((term) => reader.asBlocks(term)),
    details: toBlocks(details),
  }));
  const standsAlone = ({ isApi, terms, details }: (typeof entries)[number]) =>
    isApi || !terms.length || details[0]?.type === 'footnote' || terms.flat().some(({ type }) => type !== 'paragraph');
  if (entries.some(standsAlone) || (element.holds & Holds.heading && findAll(element, isHeading).length))
    return emit(
      out,
      entries.flatMap(({ terms, details }) => [...terms.flat(), ...details]),
    );
  return emit(out, listOf(entries.flatMap(({ terms, details }) => itemsOf(terms, details))));
};
