import type { Content } from '../content.ts';

/**
 * As much of a DOM node as turndown reads. Handing it these few light nodes, and not the page's own, is what makes
 * conversion fast, and the same whichever parser read the page.
 */
export class TurndownNode<Source extends Content | undefined = Content | undefined> {
  readonly nodeName: string;
  readonly nodeType: number;
  readonly source: Source;
  data: string;
  childNodes: TurndownNode[] = [];
  parentNode: TurndownNode | null = null;
  previousSibling: TurndownNode | null = null;
  nextSibling: TurndownNode | null = null;
  // turndown writes these four. Declaring them keeps every node the same shape.
  isBlock = false;
  isCode = false;
  isBlank = false;
  flankingWhitespace = null;

  constructor(nodeName: string, source: Source, data = '') {
    this.nodeName = nodeName;
    this.nodeType = nodeName === '#text' ? 3 : 1;
    this.source = source;
    this.data = data;
  }

  get firstChild(): TurndownNode | null {
    return this.childNodes[0] ?? null;
  }

  get nodeValue(): string {
    return this.data;
  }

  /** turndown looks here only for blank elements, and extraction leaves none. */
  get textContent(): string {
    return this.nodeType === 3 ? this.data : this.nodeName;
  }

  append(child: TurndownNode): void {
    const last = this.childNodes.at(-1);
    if (last) (last.nextSibling = child).previousSibling = last;
    child.parentNode = this;
    if (last) this.childNodes.push(child);
    else this.childNodes = [child];
  }

  /** The tree is built for one conversion, so there is no original to protect. */
  cloneNode(): this {
    return this;
  }
}

type OfType<Type> = Content & { type: Type };

/** How one form is written, given the Markdown of what it holds. */
export type Rule<Type extends Content['type']> = (content: string, node: TurndownNode<OfType<Type>>) => string;
