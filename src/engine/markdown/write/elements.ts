// Builds the HTML elements that turndown converts, from the normalised content.
import type { Content, Inline } from '../content.ts';
import { DELIMITERS, withParsableEmphasis } from './emphasis.ts';
import { escapeText, pairTest } from './escape.ts';
import { TurndownNode } from './turndown-node.ts';

/** The forms whose element needs nothing but its name. */
const BLOCK_ELEMENTS = { paragraph: 'P', rule: 'HR', table: 'TABLE', row: 'TR' };
const INLINE_ELEMENTS = { break: 'BR', strong: 'STRONG', emphasis: 'EM', strike: 'DEL', sup: 'SUP', sub: 'SUB' };
const PLAIN_ELEMENTS = { ...BLOCK_ELEMENTS, ...INLINE_ELEMENTS };

type Pairs = (sign: string) => boolean;

/** turndown's final trim takes quadratic time over a run of white space, so long runs are broken up until it is done. */
export const SPACE_BREAKER = '\0';
const withRunsBroken = (code: string) => (code.length > 64 ? code.replace(/\s{64}/g, `$&${SPACE_BREAKER}`) : code);

const textNode = (text: string) => new TurndownNode('#text', undefined, text);

function holding(element: TurndownNode, child: TurndownNode | string): TurndownNode {
  element.appendChild(typeof child === 'string' ? textNode(withRunsBroken(child)) : child);
  return element;
}

/** The element for `node`, without the children that `node` lists. */
function elementFor(node: Content, parent: TurndownNode): TurndownNode {
  switch (node.type) {
    case 'heading':
      return new TurndownNode(`H${node.level}`);
    case 'code':
      return holding(new TurndownNode('CODE'), node.text);
    case 'code-block':
      return holding(
        new TurndownNode('PRE'),
        holding(new TurndownNode('CODE', { class: `language-${node.language}` }), node.text),
      );
    case 'link':
      return new TurndownNode('A', { href: node.url });
    case 'image':
      return new TurndownNode('IMG', { src: node.url, alt: node.alt });
    case 'list':
      return new TurndownNode(node.children[0]?.number === undefined ? 'UL' : 'OL');
    case 'item':
      return new TurndownNode('LI', { value: node.number?.toString(), 'aria-checked': node.checked?.toString() });
    case 'quote':
      return new TurndownNode('BLOCKQUOTE', { 'data-alert': node.alert });
    case 'cell':
      return new TurndownNode(parent.previousSibling ? 'TD' : 'TH');
    case 'math':
    case 'math-block':
      return holding(new TurndownNode('MATH', { display: node.type === 'math' ? 'inline' : 'block' }), node.tex);
    case 'footnote-marker':
      return holding(new TurndownNode('SUP', { role: 'doc-noteref' }), node.label);
    case 'footnote':
      return new TurndownNode('ASIDE', { role: 'doc-footnote', id: node.label });
    default:
      return new TurndownNode(PLAIN_ELEMENTS[node.type]);
  }
}

/** A paragraph's text together with the signs that its markup will add. */
function signsOf(nodes: Inline[]): string {
  let text = '';
  for (const node of nodes) {
    if (typeof node === 'string') text += node;
    else if ('children' in node) text += `.${DELIMITERS[node.type] ?? ''}.${signsOf(node.children)}.`;
    else text += node.type === 'code' ? '.`.' : node.type === 'math' ? '.$.$.' : '.';
  }
  return text;
}

/** Text is escaped here, because what needs it depends on the whole paragraph and turndown shows one text at a time. */
function addInline(parent: TurndownNode, nodes: Inline[], pairs: Pairs, inLink: boolean): void {
  nodes.forEach((node, index) => {
    if (typeof node !== 'string') {
      const element = parent.appendChild(elementFor(node, parent));
      if (!('children' in node)) return;
      const children = node.type in DELIMITERS ? node.children : withParsableEmphasis(node.children);
      return addInline(element, children, pairs, inLink || node.type === 'link');
    }
    let text = escapeText(node, pairs, inLink);
    const [before, after] = [nodes[index - 1], nodes[index + 1]] as (Exclude<Inline, string> | undefined)[];
    // Next to our own brackets, these would make an image of a link, or a link of a footnote's marker.
    if (text.endsWith('!') && (after?.type === 'link' || after?.type === 'footnote-marker'))
      text = `${text.slice(0, -1)}\\!`;
    if (text[0] === '(' && before?.type === 'footnote-marker') text = `\\${text}`;
    if (text[0] === '^' && !before && parent.nodeName === 'A') text = `\\${text}`;
    parent.appendChild(textNode(text));
  });
}

export function addBlocks(parent: TurndownNode, nodes: Content[], tracers: Map<Content, string>): void {
  for (const node of nodes) {
    const element = parent.appendChild(elementFor(node, parent));
    element.tracer = tracers.get(node) ?? '';
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'cell') {
      const children = withParsableEmphasis(node.children);
      const pairs = pairTest(() => signsOf(children));
      addInline(element, children, pairs, false);
    } else if ('children' in node) addBlocks(element, node.children as Content[], tracers);
  }
}
