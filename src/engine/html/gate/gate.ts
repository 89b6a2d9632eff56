import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { type Child, contains, type Element, textOf } from '../tree/element.ts';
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
  /** An element is suspected while the bounds are sought, and again when it is read. */
  readonly #verdicts = new Map<Element, boolean>();

  /** `scope` is the part that the page or the user has marked as the content, or else the body. */
  constructor(
    readonly page: PageIndex,
    readonly scope: Element,
  ) {}

  get span(): TextSpan {
    return (this.#span ??= textSpanOf(this.scope, this.page));
  }

  lets(element: Element): boolean {
    if (!element.length) return true;
    if (!this.#verdicts.has(element)) this.#verdicts.set(element, this.#verdictOn(element));
    return this.#verdicts.get(element)!;
  }

  #verdictOn(element: Element): boolean {
    const { page, scope } = this;
    if (isOutOfSight(element, page)) return true;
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

  /** The copy must be sure to stay: it has not been let go, and it comes from another template than the suspect. */
  #hasCopy(part: Substance, suspect: Element): boolean {
    // "Example" and "Deprecated." stand in many entries, and each of them says something about its own.
    if (part.element.length <= LONGEST.command) return false;
    const { element, kind } = part;
    const isLikeSuspect = (other: Element) => !!suspect.className && other.className === suspect.className;
    const { start } = this.span;
    const holdsCopy = (other: Child): boolean => {
      if (typeof other === 'string' || other.length < element.length || other === suspect || other.end <= start)
        return false;
      if (other.length > element.length || contains(other, suspect))
        return other.children.some(holdsCopy) && staysItself(other);
      return (
        textOf(other) === textOf(element) &&
        staysItself(other) &&
        substanceOf(other, this.#goesByItself)[0]?.kind === kind
      );
    };
    const staysItself = (other: Element) =>
      contains(other, suspect) || !(this.#verdicts.get(other) || isLikeSuspect(other) || this.#goesByItself(other));
    return holdsCopy(this.scope);
  }
}
