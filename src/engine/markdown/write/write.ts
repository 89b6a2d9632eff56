import Turndown from 'turndown';
import type { Block, Content, Inline } from '../content.ts';
import { DELIMITERS, withParsableEmphasis } from './emphasis.ts';
import { escapeText, pairTest } from './escape.ts';
import { RULES } from './rules/index.ts';
import { trimNewlines } from './rules/lines.ts';
import { type Rule, TurndownNode } from './turndown-node.ts';

const turndown = new Turndown({ preformattedCode: true });
turndown.addRule('content', {
  filter: () => true,
  replacement(content, element) {
    const node = element as unknown as TurndownNode<Content>;
    // turndown's last step trims with a pattern that is quadratic in a run of white space, so the page's
    // Markdown is taken here, just before it.
    if (!node.source) return (node.data = content) && '';
    return (RULES[node.source.type][1] as Rule<Content['type']>)(content, node);
  },
});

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

function addElement(parent: TurndownNode, source: Content): TurndownNode {
  const element = new TurndownNode(RULES[source.type][0], source);
  parent.append(element);
  return element;
}

function addInline(parent: TurndownNode, nodes: Inline[], pairs: (sign: string) => boolean, inLink: boolean): void {
  nodes.forEach((node, index) => {
    if (typeof node !== 'string') {
      const element = addElement(parent, node);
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
    parent.append(new TurndownNode('#text', undefined, text));
  });
}

function addBlocks(parent: TurndownNode, nodes: Content[]): void {
  for (const node of nodes) {
    const element = addElement(parent, node);
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'cell') {
      const children = withParsableEmphasis(node.children);
      addInline(
        element,
        children,
        pairTest(() => signsOf(children)),
        false,
      );
    } else if ('children' in node) addBlocks(element, node.children as Content[]);
  }
}

/** GitHub-flavoured Markdown with one final newline; empty when there are no blocks. */
export function writeMarkdown(blocks: Block[]): string {
  // Spaces are settled, and text is escaped where its surroundings are known. Within these two, turndown leaves both alone.
  const root = new TurndownNode('PRE', undefined);
  const page = new TurndownNode('CODE', undefined);
  root.append(page);
  addBlocks(page, blocks);
  turndown.turndown(root as unknown as HTMLElement);
  const markdown = trimNewlines(page.data);
  return markdown && `${markdown}\n`;
}
