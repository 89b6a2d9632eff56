import { Look } from '../model/looks.ts';
import { type Address, Addresses } from '../url/page-addresses.ts';
import { isCodeBlock } from './constructs/code/shape.ts';
import { siteNames } from './locate/site-name.ts';
import { WRAPPERS } from './sizes.ts';
import {
  BLOCK_TAGS,
  closest,
  type Element,
  find,
  findAll,
  Holds,
  isHeading,
  isWordsOfDrawing,
  SILENT_TAGS,
  textOf,
  wordSet,
} from './tree/element.ts';
import { hiddenBy } from './tree/hidden-by.ts';
import { Trait } from './tree/traits.ts';

const EXPANDS = /^\W*(?:(?:read|show|see|view) (?:more|all)|more)\W*$/i;

const NAMES_PANEL = wordSet('aria-controls popovertarget data-target data-bs-target');

const isPrintable = (code: number) => code > 0x20 && code < 0x7f;
const trimmedLength = (text: string) =>
  text && isPrintable(text.charCodeAt(0)) && isPrintable(text.charCodeAt(text.length - 1))
    ? text.length
    : text.trim().length;

/** What one walk over the whole page finds, so that no later step has to search it. */
export class PageIndex {
  readonly body: Element;
  readonly addresses: Addresses;
  title = '';
  /** The page's title, where a profile knows better than its headings. */
  knownTitle = '';
  /** The addresses of the style sheets on its own site that the page links to. */
  sheets: string[] = [];
  /** Meta tags by name, property or http-equiv, and link tags as `link:` with their rel. */
  readonly meta = new Map<string, string>();
  /** Elements by id, and anchors by name. */
  readonly targets = new Map<string, Element>();
  /** Links and frames in document order. */
  readonly links = new Map<Element, Address>();
  /** The control that shows each id. */
  readonly controllers = new Map<string, Element>();
  /** Elements that name another as their label. */
  readonly labelled: Element[] = [];
  readonly hiddenBoxes: Element[] = [];
  readonly mains: Element[] = [];
  readonly articles: Element[] = [];
  /** The H1s, without those that only name the site. */
  titles: Element[] = [];
  readonly siteHeaders = new Set<Element>();
  readonly scripts: Element[] = [];
  readonly noscripts: Element[] = [];
  readonly controls: Element[] = [];
  readonly raised: Element[] = [];
  /** Elements that may be a row of tab labels. */
  readonly tabStrips = new Set<Element>();
  /** Elements without text that a script may be meant to fill. */
  readonly vacancies: Element[] = [];
  /** For a `div`, the block of code, other than a `div`, that comes right after it. */
  readonly codeAfter = new Map<Element, Element>();
  /** The offsets at which a "Read more" control stands. */
  readonly expanders = new Set<number>();
  #offset = 0;

  constructor(
    root: Element,
    readonly url: string | undefined,
  ) {
    this.body = root.elements.find(({ tag }) => tag === 'body' || tag === 'frameset') ?? root;
    const base = find(root.elements[0] ?? root, (element) => element.tag === 'base' && element.attr('href'));
    this.addresses = new Addresses(url, base?.attr('href'));
    this.#measure(root);
    this.#setSiteNamesAside();
  }

  #setSiteNamesAside(): void {
    const names = siteNames(this.body, this.titles, this.title);
    for (const [name, banner] of names) {
      this.siteHeaders.add(banner);
      closest(name, (outer) => void (outer.holds &= ~Holds.title));
    }
    this.titles = this.titles.filter((title) => !names.has(title));
    if (names.size) for (const title of this.titles) closest(title, (outer) => void (outer.holds |= Holds.title));
  }

  #measure(element: Element): void {
    const start = (element.offset = this.#offset);
    const { tag } = element;
    if (element.id && !this.targets.has(element.id)) this.targets.set(element.id, element);
    if (tag !== 'span' || element.role || element.traits) this.#note(element);
    if (SILENT_TAGS.has(tag) && tag !== 'head' && tag !== 'map') return;

    let previous: Element | undefined;
    for (const child of element.children) {
      if (typeof child === 'string') {
        this.#offset += trimmedLength(child);
        continue;
      }
      this.#measure(child);
      element.linkLength += child.linkLength;
      element.links += child.links;
      element.localLinks += child.localLinks;
      element.codeBlocks += child.codeBlocks;
      element.holds |= child.holds;
      if (child.isCode && child.tag !== 'div' && previous?.tag === 'div') this.codeAfter.set(previous, child);
      previous = child;
    }
    element.length = this.#offset - start;
    if (tag === 'span' && !(element.looks & Look.keepsSpaces)) return;

    const address = tag === 'a' && element.length ? this.links.get(element) : undefined;
    if ((address || (tag === 'a' && element.attr('href') !== undefined)) && !this.#leadsNowhere(element, address)) {
      element.linkLength = element.length;
      element.links = element.length || element.holds & Holds.image ? 1 : 0;
      element.localLinks = address && address.local !== undefined ? 1 : 0;
    }
    const staysHere = tag === 'button' || (tag === 'a' && (!address || address.local !== undefined));
    if (staysHere && element.length > 3 && element.length < 20 && EXPANDS.test(textOf(element)))
      this.expanders.add(start);
    if (isCodeBlock(element)) {
      element.isCode = true;
      element.codeBlocks = 1;
      element.linkLength = element.links = element.localLinks = 0;
      element.holds |= Holds.block;
    }
    if (
      element.length < 60 &&
      (tag === 'div' || tag === 'main' || tag === 'article' || tag === 'section' || tag.includes('-'))
    )
      this.vacancies.push(element);
  }

  /** A link to its own place, or from a heading back to the contents, is the text itself and no entry of a menu. */
  #leadsNowhere(link: Element, address: Address | undefined): boolean {
    const target = address?.local ? this.targets.get(address.local) : undefined;
    if (!target) return false;
    return target.offset === link.offset || !!(link.holds & Holds.heading || closest(link, isHeading, WRAPPERS));
  }

  #note(element: Element): void {
    const { tag, role } = element;
    if (BLOCK_TAGS.has(tag)) element.holds |= Holds.block;
    const level = element.headingLevel;
    if (level) element.holds |= Holds.heading | Holds.block;
    if (level === 1) {
      element.holds |= Holds.title;
      this.titles.push(element);
    }
    if (tag === 'main' || role === 'main') {
      element.holds |= Holds.main;
      this.mains.push(element);
    }
    if (role === 'listbox' || role === 'combobox') element.holds |= Holds.control;
    if (role === 'tablist' || (element.traits & Trait.tabs && element.children.length > 1)) this.tabStrips.add(element);
    if ((role === 'tab' || tag.endsWith('-tab')) && element.parent) this.tabStrips.add(element.parent);
    if (element.attributes.length) this.#noteControlled(element);

    switch (tag) {
      case 'a':
      case 'area':
        return this.#noteLink(element, element.attr('href'));
      case 'iframe':
      case 'frame':
        return this.#noteLink(element, element.firstAttr('src', 'data-src'));
      case 'img':
        return void (element.holds |= Holds.image);
      case 'svg':
        return void (element.holds |= find(element, isWordsOfDrawing) ? Holds.image : 0);
      case 'div':
      case 'section':
        return void (element.attributes.length && hiddenBy(element) && this.hiddenBoxes.push(element));
      case 'table':
        return void (element.holds |= Holds.table);
      case 'li':
      case 'dd':
        return void (element.holds |= Holds.list);
      case 'article':
        return void this.articles.push(element);
      case 'sup':
        return void this.raised.push(element);
      case 'script':
        return void this.scripts.push(element);
      case 'button':
      case 'input':
      case 'select':
      case 'textarea':
      case 'form':
        element.holds |= Holds.control;
        return void this.controls.push(element);
      case 'title':
        return void (this.title ||= element.children.join(''));
      case 'meta':
        return this.#noteMeta(element.firstAttr('name', 'property', 'http-equiv'), element.attr('content'));
      case 'link':
        return this.#noteMeta(`link:${element.attr('rel')}`, element.attr('href'));
      case 'noscript':
        this.noscripts.push(element);
        for (const inner of findAll(element, ({ tag }) => tag === 'a')) this.#note(inner);
    }
  }

  #noteMeta(name: string | undefined, value: string | undefined): void {
    if (name && value && !this.meta.has(name.toLowerCase())) this.meta.set(name.toLowerCase(), value);
  }

  #noteLink(element: Element, href: string | undefined): void {
    const name = element.tag === 'a' && element.attr('name');
    if (name && !this.targets.has(name)) this.targets.set(name, element);
    const address = href === undefined ? undefined : this.addresses.resolve(href);
    if (address) this.links.set(element, address);
  }

  #noteControlled(element: Element): void {
    for (const { name, value } of element.attributes) {
      if (name === 'aria-labelledby') this.labelled.push(element);
      const names =
        NAMES_PANEL.has(name) ||
        (element.tag === 'button' && name.startsWith('data-') && !/copy|clip|modal|dialog|tooltip/.test(name));
      const toggles =
        name === 'href' && value[0] === '#' && element.firstAttr('data-toggle', 'data-bs-toggle', 'aria-expanded');
      if (name === 'onclick' || (name === 'href' && value.startsWith('javascript:'))) {
        const opens =
          /toggle|show|expand|reveal|switch|tab/i.test(value) && !/modal|dialog|menu|popup|tooltip/i.test(value);
        for (const [, id] of opens ? value.matchAll(/["']#?([\w-]+)["']/g) : []) this.controllers.set(id!, element);
      } else if (names || toggles) for (const [id] of value.matchAll(/[^\s#]+/g)) this.controllers.set(id, element);
    }
  }
}
