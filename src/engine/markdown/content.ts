/** The plain forms that extraction brings a page to, and that the rules write as Markdown. */

export type Inline =
  | string
  | Mark
  | Link
  | { type: 'code'; text: string }
  | { type: 'image'; url: string; alt: string }
  | { type: 'math'; tex: string }
  | { type: 'footnote-marker'; label: string }
  | { type: 'break' };

export interface Mark {
  type: 'strong' | 'emphasis' | 'strike' | 'sup' | 'sub';
  children: Inline[];
}

export interface Link {
  type: 'link';
  url: string;
  /** For a link within the page, the id that it leads to. */
  place?: string;
  children: Inline[];
}

/** Where in the page's text a node begins, if that is known. Anchors find their block by it. */
export interface Located {
  from?: number;
}

export type Block = Located &
  (
    | { type: 'paragraph'; children: Inline[] }
    | Heading
    | CodeBlock
    | { type: 'math-block'; tex: string }
    | { type: 'list'; children: Item[] }
    | { type: 'quote'; alert?: Alert; children: Block[] }
    | { type: 'table'; children: Row[] }
    | { type: 'footnote'; label: string; children: Block[] }
    | { type: 'rule' }
  );

export interface Heading extends Located {
  type: 'heading';
  level: number;
  children: Inline[];
}

export interface CodeBlock {
  type: 'code-block';
  text: string;
  language: string;
}

export interface Item extends Located {
  type: 'item';
  /** In an ordered list. */
  number?: number;
  checked?: boolean;
  children: Block[];
}

/** The first row of a table is its header. All rows have the same number of cells. */
export interface Row extends Located {
  type: 'row';
  children: { type: 'cell'; children: Inline[] }[];
}

export type Alert = 'NOTE' | 'TIP' | 'IMPORTANT' | 'WARNING' | 'CAUTION';

export type Content = Exclude<Inline, string> | Block | Item | Row | Row['children'][number];

/** What a reader sees, without images. Blocks are set apart by a space. */
export function textOfContent(nodes: readonly (Content | string)[]): string {
  let text = '';
  for (const node of nodes) {
    if (typeof node === 'string') text += node;
    else if (node.type === 'code') text += node.text;
    else if ('children' in node) text += textOfContent(node.children) + (isInline(node) ? '' : ' ');
    else if (node.type === 'code-block') text += `${node.text} `;
    else if ('tex' in node) text += `$${node.tex}$`;
    else if (node.type === 'footnote-marker') text += `[^${node.label}]`;
    else if (node.type === 'break') text += ' ';
  }
  return text;
}

const INLINE_TYPES = new Set('strong emphasis strike sup sub link code image math footnote-marker break'.split(' '));

export const isInline = (node: string | { type: string }): node is Inline =>
  typeof node === 'string' || INLINE_TYPES.has(node.type);

/** Visits each node in reading order; with `'blocks'`, not what stands within a line. */
export function visitContent(
  nodes: readonly (Content | string)[],
  visit: (node: Content) => void,
  only?: 'blocks',
): void {
  for (const node of nodes) {
    if (typeof node === 'string') continue;
    visit(node);
    const { type, children } = node as { type: string; children?: Content[] };
    if (children && !(only && (type === 'paragraph' || type === 'cell'))) visitContent(children, visit, only);
  }
}
