type Attributes = Partial<Record<string, string>>;

const NO_ATTRIBUTES: Attributes = {};

/**
 * The part of a DOM node that turndown reads. These light nodes make conversion fast, and need no DOM library.
 */
export class TurndownNode {
  readonly nodeType: number;
  childNodes: TurndownNode[] = [];
  parentNode: TurndownNode | null = null;
  previousSibling: TurndownNode | null = null;
  nextSibling: TurndownNode | null = null;
  // turndown writes these four. Declaring them keeps every node the same shape.
  isBlock = false;
  isCode = false;
  isBlank = false;
  flankingWhitespace = null;
  /** Written at the start of the node's first line, so that the line can be found. */
  tracer = '';
  #text: string | undefined;

  constructor(
    readonly nodeName: string,
    private readonly attributes = NO_ATTRIBUTES,
    readonly data = '',
  ) {
    this.nodeType = nodeName === '#text' ? 3 : 1;
  }

  get firstChild(): TurndownNode | null {
    return this.childNodes[0] ?? null;
  }

  get lastElementChild(): TurndownNode | null {
    return this.childNodes.findLast(({ nodeType }) => nodeType === 1) ?? null;
  }

  get nodeValue(): string {
    return this.data;
  }

  get textContent(): string {
    if (this.nodeType === 3) return this.data;
    if (this.#text !== undefined) return this.#text;
    let text = '';
    for (const child of this.childNodes) text += child.textContent;
    return (this.#text = text);
  }

  getAttribute(name: string): string | null {
    return this.attributes[name] ?? null;
  }

  getElementsByTagName(name: string): TurndownNode[] {
    return this.childNodes.flatMap((child) => (child.nodeName === name ? child : child.getElementsByTagName(name)));
  }

  appendChild(child: TurndownNode): TurndownNode {
    const last = this.childNodes.at(-1);
    if (last) (last.nextSibling = child).previousSibling = last;
    child.parentNode = this;
    if (last) this.childNodes.push(child);
    else this.childNodes = [child];
    return child;
  }

  /** The tree is built for one conversion, so there is no original to protect. */
  cloneNode(): this {
    return this;
  }
}

/** A turndown rule, typed for these nodes. */
export interface Rule {
  tags: string[];
  /** Without it, the rule takes every element with one of its tags. */
  filter?(node: TurndownNode): unknown;
  replacement(content: string, node: TurndownNode): string;
}
