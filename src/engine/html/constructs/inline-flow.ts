import {
  type Block,
  type Inline,
  isInline,
  type Link,
  type Located,
  type Mark,
  textOfContent,
} from '../../markdown/content.ts';
import { collapse } from '../tree/element.ts';

/** The edge of a block element: it ends the paragraph before it. */
export const EDGE: Located & { type: 'edge' } = { type: 'edge' };

/** What reading elements yields: loose inline content, finished blocks, and edges. */
export type Piece = Inline | Block | typeof EDGE;

const isBreak = (node: Inline | undefined) => typeof node === 'object' && node.type === 'break';
const isGap = (node: Inline | undefined) => node === ' ' || isBreak(node);

/** Of scripts that part their words by spaces. */
const WORD_EDGE = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hangul}\p{N}]`;
const GLUED = new RegExp(String.raw`(?:${WORD_EDGE}|[)}?!])\n(?:${WORD_EDGE})`, 'u');

/** Two links to different places are two things to the eye, though only a style puts a gap between them. */
const areGluedLinks = (left: Inline | undefined, right: Inline) =>
  typeof left === 'object' &&
  typeof right === 'object' &&
  left.type === 'link' &&
  right.type === 'link' &&
  GLUED.test(`${textOfContent(left.children)}\n${textOfContent(right.children)}`);

/** Joins texts and marks that touch, and leaves single spaces. */
function merge(nodes: Inline[]): Inline[] {
  const merged: Inline[] = [];
  let joined: Set<Mark> | undefined;
  let text = '';
  const flush = (beforeBreak: boolean) => {
    if (!text) return;
    text = collapse(text);
    if (beforeBreak) text = text.trimEnd();
    if (isBreak(merged.at(-1))) text = text.trimStart();
    if (text) merged.push(text);
    text = '';
  };
  for (const node of nodes) {
    if (typeof node === 'string') {
      text += node;
      continue;
    }
    flush(node.type === 'break');
    const last = merged.at(-1);
    if (
      typeof last === 'object' &&
      last.type === node.type &&
      'children' in node &&
      (node as Link).url === (last as Link).url
    ) {
      for (const child of node.children) (last as Mark).children.push(child);
      (joined ??= new Set()).add(last as Mark);
    } else if (areGluedLinks(last, node)) merged.push(' ', node);
    else merged.push(node);
  }
  flush(false);
  for (const mark of joined ?? []) mark.children = merge(mark.children);
  return merged;
}

/** Takes the spaces and breaks off both ends. */
function splitEdges(nodes: Inline[]): [lead: Inline[], core: Inline[], trail: Inline[]] {
  let start = 0;
  let end = nodes.length;
  while (start < end && isGap(nodes[start])) start++;
  while (end > start && isGap(nodes[end - 1])) end--;
  const [lead, core, trail] = [nodes.slice(0, start), nodes.slice(start, end), nodes.slice(end)];
  const first = core[0];
  if (typeof first === 'string' && first[0] === ' ') {
    core[0] = first.slice(1);
    lead.push(' ');
  }
  const last = core.at(-1);
  if (typeof last === 'string' && last.endsWith(' ')) {
    core[core.length - 1] = last.slice(0, -1);
    trail.unshift(' ');
  }
  return [lead, core, trail];
}

export const tidy = (nodes: Inline[]): Inline[] => splitEdges(merge(nodes))[1];

/** The nodes with every wrapper of one type taken off. */
export function unwrap(nodes: Inline[], type: (Mark | Link)['type']): Inline[] {
  if (nodes.every((node) => typeof node === 'string' || !('children' in node))) return nodes;
  return merge(
    nodes.flatMap((node) => {
      if (typeof node === 'string' || !('children' in node)) return [node];
      return node.type === type ? unwrap(node.children, type) : [{ ...node, children: unwrap(node.children, type) }];
    }),
  );
}

type Wrapper = Omit<Mark, 'children'> | Omit<Link, 'children'>;

/** Wraps inline content, leaving its outer spaces and breaks outside. */
export function wrap(wrapper: Wrapper, nodes: Inline[]): Inline[] {
  const [lead, core, trail] = splitEdges(merge(nodes));
  if (!core.length) return lead;
  const nests = wrapper.type === 'sup' || wrapper.type === 'sub';
  // A blank line would end the paragraph with the wrapper still open.
  const children = (nests ? core : unwrap(core, wrapper.type)).filter(
    (node, at, all) => !(isBreak(node) && isBreak(all[at - 1])),
  );
  return [...lead, { ...wrapper, children }, ...trail];
}

/** Gathers loose inline content into paragraphs. Two breaks in a row part paragraphs, as they do to the eye. */
export function toBlocks(pieces: Piece[], from?: number): Block[] {
  const blocks: Block[] = [];
  let run: Inline[] = [];
  const flush = () => {
    const nodes = run.length ? tidy(run) : run;
    for (let at = 0, start = 0; at <= nodes.length; at++) {
      if (at < nodes.length && !(isBreak(nodes[at]) && (isBreak(nodes[at + 1]) || isBreak(nodes[at - 1])))) continue;
      if (at > start)
        blocks.push({ type: 'paragraph', children: nodes.slice(start, at), from: start ? undefined : from });
      start = at + 1;
    }
    run = [];
  };
  for (const piece of pieces) {
    if (!isInline(piece)) {
      if (run.length) flush();
      if (piece.type !== 'edge') blocks.push(piece);
      from = piece.type === 'edge' ? piece.from : undefined;
    } else if (run.length || typeof piece !== 'string' || piece.trim()) run.push(piece);
  }
  flush();
  return blocks;
}

const BREAK: Inline = { type: 'break' };

function linesOf(blocks: Block[]): Inline[][] {
  return blocks.flatMap((block): Inline[][] => {
    switch (block.type) {
      case 'paragraph':
      case 'heading':
        return [block.children];
      case 'code-block':
        return block.text
          .split('\n')
          .filter((line) => line.trim())
          .map((line) => [{ type: 'code', text: line.trim() }]);
      case 'math-block':
        return [[{ type: 'math', tex: collapse(block.tex) }]];
      case 'list':
        return block.children.flatMap((item) => {
          const [first = [], ...rest] = linesOf(item.children);
          return [[item.number === undefined ? '- ' : `${item.number}. `, ...first], ...rest];
        });
      case 'table':
        return block.children.map((row) => row.children.flatMap((cell) => [...cell.children, ' ']));
      case 'quote': {
        const [first = [], ...rest] = linesOf(block.children);
        return [block.alert ? [`${block.alert[0]}${block.alert.slice(1).toLowerCase()}: `, ...first] : first, ...rest];
      }
      case 'footnote':
        return linesOf(block.children);
      case 'rule':
        return [];
    }
  });
}

/** Blocks as inline content with a break between them, for a table's cell. */
export const flatten = (blocks: Block[]): Inline[] =>
  blocks.length === 1 && blocks[0]!.type === 'paragraph'
    ? blocks[0]!.children
    : tidy(linesOf(blocks).flatMap((line) => [...line, BREAK]));

function withoutBreaks(nodes: Inline[]): Inline[] {
  return merge(
    nodes.map((node) =>
      isBreak(node)
        ? ' '
        : typeof node === 'object' && 'children' in node
          ? { ...node, children: withoutBreaks(node.children) }
          : node,
    ),
  );
}

/** Blocks on one line, for a heading or a label. */
export const oneLine = (blocks: Block[]): Inline[] => withoutBreaks(flatten(blocks));

export const paragraphOf = (children: Inline[]): Block[] => (children.length ? [{ type: 'paragraph', children }] : []);

/** A title that is not a heading: of a tab, a callout or a disclosure. */
export const labelOf = (children: Inline[]): Block[] => paragraphOf(wrap({ type: 'strong' }, children));
