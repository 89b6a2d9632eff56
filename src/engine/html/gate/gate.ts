import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { closest, contains, type Element, squash, textOf } from '../tree/element.ts';
import { isOutOfSight } from '../visibility.ts';
import { declaredAs } from './declared.ts';
import { isProved } from './proofs.ts';
import { type Substance, substanceOf } from './substance.ts';
import { type TextSpan, textSpanOf } from './text-span.ts';

/**
 * The second opinion on every removal. A rule only raises a suspicion. An element that holds the only copy of a
 * heading, code, a table or prose goes when no reader can get to see it, or on one of the proofs in `proofs.ts`.
 */
export class Gate {
  #span: TextSpan | undefined;
  #byText: Map<string, Element[]> | undefined;

  /** `scope` is the part that the page or the user has marked as the content, or else the body. */
  constructor(
    readonly page: PageIndex,
    readonly scope: Element,
  ) {}

  get span(): TextSpan {
    return (this.#span ??= textSpanOf(this.scope, this.page));
  }

  lets(element: Element): boolean {
    const { page, scope } = this;
    if (!element.length || isOutOfSight(element, page)) return true;
    // Menus are large and many, and most have no code to look for.
    if (!element.codeBlocks && declaredAs(element, page)) return true;
    const substance = substanceOf(element, this.#goesByItself);
    if (!substance.length || isProved({ element, substance, page, scope, span: this.span })) return true;
    return substance.every((part) => this.#hasCopy(part, element));
  }

  readonly #goesByItself = (inner: Element) =>
    isOutOfSight(inner, this.page) ||
    this.page.siteHeaders.has(inner) ||
    (!inner.codeBlocks && declaredAs(inner, this.page));

  /** The copy must be sure to stay, so it comes from another template than the suspect. */
  #hasCopy(part: Substance, suspect: Element): boolean {
    // "Example" and "Deprecated." stand in many entries, and each of them says something about its own.
    if (part.element.length <= LONGEST.command) return false;
    const keyOf = ({ kind, element }: Substance) => `${kind} ${squash(textOf(element))}`;
    if (!this.#byText) {
      this.#byText = new Map();
      for (const other of substanceOf(this.scope, this.#goesByItself))
        if (!this.#byText.get(keyOf(other))?.push(other.element)) this.#byText.set(keyOf(other), [other.element]);
    }
    const isLikeSuspect = (outer: Element) => outer.tag === suspect.tag && outer.className === suspect.className;
    const stays = (copy: Element) =>
      !contains(suspect, copy) &&
      !(suspect.className && closest(copy, isLikeSuspect)) &&
      copy.offset >= this.span.start;
    return !!this.#byText.get(keyOf(part))?.some(stays);
  }
}
