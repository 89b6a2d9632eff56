import type { Inline, Mark } from '../content.ts';

export const DELIMITERS: Partial<Record<string, string>> = { strong: '**', emphasis: '*', strike: '~~' };

const SPACE_OR_SIGN = /^[\s\p{P}\p{S}]?$/u;
const LEADING_SIGNS = /^[\s\p{P}\p{S}]+/u;
const TRAILING_SIGNS = /(?<![\s\p{P}\p{S}])[\s\p{P}\p{S}]+$/u;

const isDelimited = (node: Inline | undefined): node is Mark => typeof node === 'object' && node.type in DELIMITERS;
const firstOf = (node: Inline | undefined) => (typeof node === 'string' ? ([...node.slice(0, 2)][0] ?? '') : '');
const lastOf = (node: Inline | undefined) => (typeof node === 'string' ? ([...node.slice(-2)].at(-1) ?? '') : '');

function pushMerged(nodes: Inline[], node: Inline): void {
  const last = nodes.at(-1);
  if (typeof node === 'string' && typeof last === 'string') nodes[nodes.length - 1] = last + node;
  else if (typeof node === 'object' && typeof last === 'object' && node.type === 'code' && last.type === 'code')
    nodes[nodes.length - 1] = { type: 'code', text: last.text + node.text };
  else if (node) nodes.push(node);
}

/** The mark in a form that will parse, with signs moved out of an edge that touches a word; undefined if there is none. */
function fit(mark: Mark, before: Inline | undefined, after: Inline | undefined, nested: boolean): Inline[] | undefined {
  const wordBefore = !SPACE_OR_SIGN.test(lastOf(before));
  const wordAfter = !SPACE_OR_SIGN.test(firstOf(after));
  const spaceBefore = !before || lastOf(before) === ' ';
  // Runs of delimiters that touch, or that could both open and close inside another mark, pair up unpredictably.
  if (isDelimited(before) || (nested && (!spaceBefore || wordAfter))) return undefined;

  const children = withParsableEmphasis(mark.children, true);
  const [first, last] = [children[0], children.at(-1)];
  if ((wordBefore && typeof first !== 'string') || (wordAfter && typeof last !== 'string')) return undefined;
  if (!spaceBefore && isDelimited(first)) return undefined;
  const lead = (wordBefore && LEADING_SIGNS.exec(first as string)?.[0]) || '';
  if (lead) children[0] = (first as string).slice(lead.length);
  const trail = (wordAfter && TRAILING_SIGNS.exec(children.at(-1) as string)?.[0]) || '';
  if (trail) children[children.length - 1] = (children.at(-1) as string).slice(0, -trail.length);
  return children[0] && children.at(-1) ? [lead, { type: mark.type, children }, trail] : undefined;
}

/** CommonMark reads `**` as emphasis only between certain neighbours. Where it would not, the mark is left out. */
export function withParsableEmphasis(nodes: Inline[], nested = false): Inline[] {
  if (nodes.length < 2 && !isDelimited(nodes[0])) return [...nodes];
  const result: Inline[] = [];
  const pending = nodes.toReversed();
  for (let node; (node = pending.pop()) !== undefined;) {
    if (!isDelimited(node)) {
      pushMerged(result, node);
      continue;
    }
    // A mark that follows may lose its delimiters, so that its text becomes the neighbour.
    const parts = fit(node, result.at(-1), isDelimited(pending.at(-1)) ? 'word' : pending.at(-1), nested);
    if (parts) for (const part of parts) pushMerged(result, part);
    else for (const child of node.children.toReversed()) pending.push(child);
  }
  return result;
}
