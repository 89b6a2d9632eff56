import { memoize } from '../../base/memoize.ts';
import { Look, LOOKS_MARK, restyled } from '../../model/looks.ts';
import { inlineStyling, looksOfClasses } from './own-looks.ts';
import { traitsOf } from './traits.ts';

export type Child = Element | string;

export interface Attribute {
  name: string;
  value: string;
}

/** What an element is or holds, as bits of `Element.holds`. */
export const Holds = { block: 1, heading: 2, title: 4, image: 8, table: 16, control: 32, main: 64, list: 128 } as const;

/** Elements share one copy of each class name, which later steps then look up faster. */
const readClass = memoize((className) => ({
  className,
  traits: traitsOf(className),
  looks: looksOfClasses(className),
}));

/**
 * An element of the page. Every runtime's parser ends in this tree, so that all that follows is the same everywhere.
 * The measures are filled in by `PageIndex`.
 */
export class Element {
  readonly tag: string;
  readonly attributes: Attribute[];
  readonly id: string = '';
  readonly className: string = '';
  readonly role: string = '';
  /** What its class names, or a profile, say about it, as bits of `Trait`. */
  traits = 0;
  /** What its tag, its classes and its style say of it, as bits of `Look`. */
  looks = 0;
  children: Child[] = [];
  parent: Element | undefined = undefined;

  /** Characters of text on the page before it. */
  offset = 0;
  /** Characters of text in it, and how many of them are in links. */
  length = 0;
  linkLength = 0;
  /** Links in it, and how many of them lead to a place on the same page. */
  links = 0;
  localLinks = 0;
  codeBlocks = 0;
  /** Whether it is itself one block of code. */
  isCode = false;
  holds = 0;
  #hasOwnText: boolean | undefined = undefined;

  constructor(tag: string, attributes: Attribute[] = []) {
    this.tag = tag;
    this.attributes = attributes;
    let style = '';
    let computed = 0;
    for (const { name, value } of attributes) {
      if (name === 'class') this.className = value;
      else if (name === 'id') this.id = value;
      else if (name === 'role') this.role = value.trim().toLowerCase();
      else if (name === 'style') style = value;
      else if (name === LOOKS_MARK) computed = Number(value);
    }
    if (this.className)
      ({ className: this.className, traits: this.traits, looks: this.looks } = readClass(this.className));
    if (tag === 'del' || tag === 's' || tag === 'strike') this.looks |= Look.struck;
    if (style) this.looks = restyled(this.looks, inlineStyling(style));
    this.looks |= computed;
  }

  attr(name: string): string | undefined {
    for (const attribute of this.attributes) if (attribute.name === name) return attribute.value;
    return undefined;
  }

  /** The first of these attributes that has a value. */
  firstAttr(...names: string[]): string | undefined {
    for (const name of names) {
      const value = this.attr(name)?.trim();
      if (value) return value;
    }
    return undefined;
  }

  append(child: Child): void {
    const last = this.children.length - 1;
    if (typeof child !== 'string') child.parent = this;
    else if (last >= 0 && typeof this.children[last] === 'string') return void (this.children[last] += child);
    // Most elements have one child, and a push would make room for many.
    if (last < 0) this.children = [child];
    else this.children.push(child);
  }

  get elements(): Element[] {
    return this.children.filter((child) => typeof child !== 'string');
  }

  /** The offset of the text after it. */
  get end(): number {
    return this.offset + this.length;
  }

  /** Characters of text outside links. */
  get prose(): number {
    return this.length - this.linkLength;
  }

  /** Whether text stands directly in it, as it does in a sentence. */
  get hasOwnText(): boolean {
    this.#hasOwnText ??= this.children.some((child) => typeof child === 'string' && /[\p{L}\p{N}]/u.test(child));
    return this.#hasOwnText;
  }

  /** 0 when it is no heading. */
  get headingLevel(): number {
    const { tag } = this;
    if (tag.length === 2 && tag[0] === 'h' && tag !== 'hr') return Number(tag[1]) || 0;
    return this.role === 'heading' ? Math.min(6, Math.max(1, parseInt(this.attr('aria-level') ?? '') || 2)) : 0;
  }
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const BLOCK_TAGS = wordSet(`
  address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav noframes ol p plaintext pre search section
  summary table tbody td tfoot th thead tr ul xmp`);

/** Elements whose content is never the page's text. */
export const SILENT_TAGS = wordSet(`
  script style template head title noscript noembed svg select datalist iframe canvas audio video map rp`);

/** Finding each of very many siblings among the others would take quadratic time. */
const MOST_SIBLINGS = 5000;

export const isHeading = (element: Element): boolean => element.headingLevel > 0;

/** A label in an SVG. */
export const isWordsOfDrawing = ({ tag }: Element): boolean => tag === 'text' || tag.toLowerCase() === 'foreignobject';

/** The text as written, without that of the elements that `skip` names. */
export function rawText(element: Element, skip?: (element: Element) => boolean): string {
  let text = '';
  for (const child of element.children) {
    if (typeof child === 'string') text += child;
    else if (SILENT_TAGS.has(child.tag) || skip?.(child)) continue;
    else text += child.tag === 'br' || BLOCK_TAGS.has(child.tag) ? ` ${rawText(child, skip)} ` : rawText(child, skip);
  }
  return text;
}

// eslint-disable-next-line no-control-regex
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u2060\ufeff]/g;

/** Each run of white space as one space, and no invisible characters: both would defeat `grep`. */
export const collapse = (text: string): string =>
  /[^ -~]| {2}/.test(text) ? text.replace(INVISIBLE, '').replace(/\s{2,}|[^\S ]/g, ' ') : text;

export const textOf = (element: Element, skip?: (element: Element) => boolean): string =>
  collapse(rawText(element, skip)).trim();

/** The first descendant that passes the test. */
export function find(element: Element, test: (element: Element) => unknown): Element | undefined {
  for (const child of element.children) {
    if (typeof child === 'string') continue;
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** The outermost descendants that pass the test. */
export function findAll(element: Element, test: (element: Element) => unknown, found: Element[] = []): Element[] {
  for (const child of element.children) {
    if (typeof child === 'string') continue;
    if (test(child)) found.push(child);
    else findAll(child, test, found);
  }
  return found;
}

/** The element or its nearest ancestor that passes the test, at most `reach` steps up. */
export function closest(
  element: Element | undefined,
  test: (element: Element) => unknown,
  reach = Infinity,
): Element | undefined {
  for (; element && reach >= 0; element = element.parent, reach--) if (test(element)) return element;
  return undefined;
}

/** The nearest sibling element before or after it that `skip` does not name. Undefined where text stands between them. */
export function neighbour(element: Element, step: -1 | 1, skip?: (sibling: Element) => unknown): Element | undefined {
  const siblings = element.parent?.children ?? [];
  for (let at = siblings.length > MOST_SIBLINGS ? -2 : siblings.indexOf(element) + step; siblings[at]; at += step) {
    const sibling = siblings[at]!;
    if (typeof sibling === 'string') {
      if (sibling.trim()) break;
    } else if (!skip?.(sibling)) return sibling;
  }
  return undefined;
}

/** The text right after it, if it has few enough siblings to be a part of a sentence. */
export function textAfter(element: Element): string {
  const siblings = element.parent?.children ?? [];
  const next = siblings.length < 200 && siblings[siblings.indexOf(element) + 1];
  return typeof next === 'string' ? next : '';
}

export const contains = (outer: Element, inner: Element): boolean => !!closest(inner, (element) => element === outer);

/** The links in it that show text or a picture. */
export const linksIn = (element: Element): Element[] =>
  element.links ? findAll(element, ({ tag, links }) => tag === 'a' && links) : [];

export const firstHeading = (element: Element): Element | undefined =>
  element.holds & Holds.heading ? find(element, (child) => child.length && child.headingLevel) : undefined;

/** Letters and digits only, in lower case: for telling whether two labels say the same. */
export const squash = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
