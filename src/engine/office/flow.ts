// Office has no element for a list, a quotation or a block of code, only paragraphs that look like a part of one.
import { paragraphOf, tidy, toBlocks } from '../html/constructs/inline-flow.ts';
import type { Block, CodeBlock, Inline, Item } from '../markdown/content.ts';

export interface Marker {
  /** Undefined for a bullet. */
  number?: number;
  /** What is shown in place of the plain number, such as `b)` or `2.1`. Text may refer to it. */
  label?: string;
}

/** A line of code, or several. */
interface CodeLines {
  text: string;
  indent: number;
  spaceAfter: number;
}

type List = Extract<Block, { type: 'list' }>;

/** As deep as Office's own lists go. */
const DEEPEST_LIST = 9;

/** Gathers paragraphs into blocks. An indent is in any unit, as long as a deeper level has a larger one. */
export class Flow {
  readonly #blocks: Block[] = [];
  readonly #lists: { indent: number; list: List }[] = [];
  #code: { block: CodeBlock; last: CodeLines; blankLines: number } | undefined;

  /** Where a block goes: into the innermost item that it is indented to, or else after the lists. */
  #placeAt(indent: number): Block[] {
    this.#code = undefined;
    while (this.#lists.length && this.#lists.at(-1)!.indent > indent) this.#lists.pop();
    return this.#lists.at(-1)?.list.children.at(-1)!.children ?? this.#blocks;
  }

  add(blocks: Block[], indent = -Infinity): void {
    if (!blocks.length) return;
    const place = this.#placeAt(indent);
    for (const block of blocks) place.push(block);
  }

  addQuoted(blocks: Block[], indent: number): void {
    if (!blocks.length) return;
    const place = this.#placeAt(indent);
    const last = place.at(-1);
    if (last?.type === 'quote') last.children.push(...blocks);
    else place.push({ type: 'quote', children: blocks });
  }

  addItem(content: Inline[], { number, label }: Marker, indent: number): void {
    const children = label ? paragraphOf(tidy([`${label} `, ...content])) : toBlocks(content);
    const item: Item = { type: 'item', number: label ? undefined : number, children };
    this.#placeAt(indent);
    const open = this.#lists.at(-1);
    if (open && (open.indent === indent || this.#lists.length >= DEEPEST_LIST)) this.#lists.pop();
    const place = this.#lists.at(-1)?.list.children.at(-1)!.children ?? this.#blocks;
    const last = place.at(-1);
    const goesOn = last?.type === 'list' && (last.children[0]!.number === undefined) === (item.number === undefined);
    const list: List = goesOn ? last : { type: 'list', children: [] };
    if (!goesOn) place.push(list);
    list.children.push(item);
    this.#lists.push({ indent, list });
  }

  /** A paragraph with no text, which counts only between two lines of code. */
  addBlank(): void {
    if (this.#code) this.#code.blankLines++;
  }

  addCode(lines: CodeLines): void {
    const text = lines.text.replaceAll('\u00a0', ' ').trimEnd();
    const open = this.#code;
    // Some programs give each line a paragraph and set a space under the last, and others give each block one.
    const goesOn = open && open.last.spaceAfter <= lines.spaceAfter && !`${open.last.text}${text}`.includes('\n');
    const block: CodeBlock = goesOn ? open.block : { type: 'code-block', language: '', text: text.replace(/^\n+/, '') };
    if (goesOn) block.text += '\n'.repeat(open.blankLines + 1) + text;
    else this.add([block], lines.indent);
    this.#code = { block, last: { ...lines, text }, blankLines: 0 };
  }

  get blocks(): Block[] {
    return this.#blocks;
  }
}
