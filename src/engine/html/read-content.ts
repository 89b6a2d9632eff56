import { type Block, isInline } from '../markdown/content.ts';
import type { ConvertedPage } from '../model/converted-page.ts';
import type { Pruner } from './chrome/pruner.ts';
import { BY_TAG, FOR_ANY_TAG } from './constructs/index.ts';
import { mayHoldNote } from './constructs/inline-note.ts';
import { EDGE, type Piece, toBlocks } from './constructs/inline-flow.ts';
import { formulaMarks, readFormulas } from './constructs/math/math.ts';
import { emit, Reader } from './constructs/reader.ts';
import { addSignatureLinks } from './constructs/signature.ts';
import { isShownAsBlock, keepsLineEnds, standApart, withBreaks } from './constructs/spacing.ts';
import { isStruck, struckOut } from './constructs/struck.ts';
import type { PageIndex } from './page-index.ts';
import { BLOCK_TAGS, type Child, closest, type Element, findAll, SILENT_TAGS, textOf } from './tree/element.ts';

interface ReadOptions {
  pruner: Pruner;
  /** The user chose the roots, so none of them is chrome. */
  chosen?: boolean;
  includeLinks: boolean;
  trace: boolean;
}

/** Generators wrap almost every word in a span that means nothing. */
const isBareSpan = ({ tag, traits, looks, links, attributes, className, id }: Element) =>
  tag === 'span' && !traits && !looks && !links && attributes.length === (className || id ? 1 : 0);

/** Notes where the blocks that were made of the element begin, and where the text after them does. */
function locate(out: Piece[], start: number, element: Element): void {
  if (start === out.length || isInline(out.at(-1)!)) return;
  const first = out[start] === EDGE ? out[start + 1] : out[start];
  if (first && first !== EDGE && !isInline(first)) first.from ??= element.offset;
  out.push({ type: 'edge', from: element.end });
}

function describe(element: Element): string {
  const classes = element.className.split(/\s+/).filter(Boolean).slice(0, 3);
  const name = [element.tag + (element.id && `#${element.id}`), ...classes].join('.').replace(/[^!-~]/g, '');
  const text = textOf(element);
  return `${name.slice(0, 80)} ${JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text)}`;
}

/** The one walk over the content: each element is offered to the constructs, dropped as chrome, or looked into. */
export class ContentReader extends Reader {
  readonly removals: ConvertedPage['removals'] = [];
  readonly #options: ReadOptions;
  readonly #formulaMarks: RegExp | undefined;
  #roots = new Set<Element>();

  constructor(page: PageIndex, options: ReadOptions) {
    super(page, options.includeLinks);
    this.#options = options;
    this.#formulaMarks = formulaMarks(page);
  }

  readAll(roots: Element[]): Block[] {
    this.#roots = new Set((this.roots = roots));
    if (this.#options.trace) this.#traceOutside(roots);
    const out: Piece[] = [];
    for (const root of roots) {
      this.read(root, out);
      out.push(EDGE);
    }
    for (const [note, label] of this.footnotes.missing())
      emit(out, [{ type: 'footnote', label, children: this.blocks(note) }]);
    const blocks = toBlocks(out, roots[0]?.offset);
    addSignatureLinks(blocks, this);
    return blocks;
  }

  read(element: Element, out: Piece[]): void {
    const { tag } = element;
    if (this.taken.has(element)) return;
    if (isBareSpan(element) && !mayHoldNote(element) && !this.#options.pruner.rules.chrome?.has(element))
      return void this.readChildren(element, out);

    const start = out.length;
    if (this.#construct(element, out)) return locate(out, start, element);
    if (!BLOCK_TAGS.has(tag) && !isShownAsBlock(element)) return void this.readChildren(element, out);
    out.push({ type: 'edge', from: element.offset });
    this.readChildren(element, out);
    out.push({ type: 'edge', from: element.end });
  }

  /** Whether the element has been dealt with, as a construct or as chrome. */
  #construct(element: Element, out: Piece[]): boolean {
    const { tag } = element;
    for (const construct of FOR_ANY_TAG.beforePruning) if (construct(element, out, this)) return true;
    if (this.drops(element)) return emit(out, BLOCK_TAGS.has(tag) ? [EDGE] : []);
    for (const construct of FOR_ANY_TAG.afterPruning) if (construct(element, out, this)) return true;
    return BY_TAG.get(tag)?.(element, out, this) || SILENT_TAGS.has(tag);
  }

  readChildren(element: Element, out: Piece[] = []): Piece[] {
    const start = out.length;
    let previous: Child | undefined;
    for (const child of element.children) {
      if (previous && standApart(previous, child)) out.push(' ');
      if (typeof child === 'string') {
        if (this.#formulaMarks) readFormulas(child, this.#formulaMarks, out);
        else if (child.includes('\n') && keepsLineEnds(element) && child.trim()) emit(out, withBreaks(child));
        else out.push(child);
      } else this.read(child, out);
      if (typeof child === 'string' || child.tag !== 'wbr') previous = child;
    }
    if (isStruck(element)) emit(out, struckOut(out.splice(start)));
    return out;
  }

  drops(element: Element): boolean {
    if (this.#roots.has(element) && (this.#roots.size === 1 || this.#options.chosen)) return false;
    const why = this.#options.pruner.reason(element);
    if (why && this.#options.trace && element.length) this.removals.push({ what: describe(element), why });
    return !!why;
  }

  #traceOutside(roots: Element[]): void {
    const around = new Set<Element>();
    for (const root of roots) closest(root.parent, (outer) => around.has(outer) || !around.add(outer));
    const outside = around.has(this.page.body) ? findAll(this.page.body, (element) => !around.has(element)) : [];
    for (const element of outside) {
      if (element.length && !this.#roots.has(element))
        this.removals.push({ what: describe(element), why: 'outside the content' });
    }
  }
}
