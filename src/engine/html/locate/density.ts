import { ChromeJudge } from '../chrome/judge.ts';
import { Pruner } from '../chrome/pruner.ts';
import { introduces, isRemark } from '../chrome/suspect.ts';
import type { Gate } from '../gate/gate.ts';
import { grossWeight } from '../gate/text-span.ts';
import type { PageIndex } from '../page-index.ts';
import { type Element, find, firstHeading, Holds, SILENT_TAGS, wordSet } from '../tree/element.ts';
import { Trait, traitsOf } from '../tree/traits.ts';

/** Where one of these stands with text in it, the search has reached running content. */
const FLOW = wordSet('p h1 h2 h3 h4 h5 h6 pre dl ul ol blockquote details figure a');
const GRID = wordSet('table tbody tr td');
/** About a sentence: a tagline, a version number or a copyright. */
const SLIGHT = 150;

const namesOf = (element: Element) => element.traits | traitsOf(element.id);
const isNamedContent = (element: Element) => element.tag === 'article' || !!(namesOf(element) & Trait.content);
const isMenu = (element: Element) => element.links > 1 && element.linkLength > element.length * 0.6;

/** Narrows a part of the page to the elements that carry its content, by their text and their link density. */
class Narrower {
  readonly #page: PageIndex;
  readonly #pruner: Pruner;
  readonly #weights = new Map<Element, number>();
  /** Inside a landmark, the page has vouched for what is there. */
  readonly #vouched: boolean;

  constructor(gate: Gate) {
    const { page, scope } = gate;
    this.#page = page;
    this.#pruner = new Pruner(gate, { judge: new ChromeJudge(page, scope) });
    this.#vouched = scope !== page.body;
  }

  /** `belowTitle` says that the page's title has been passed, so that a list of links may be the page's own. */
  narrow(element: Element, belowTitle = false): Element[] {
    const children = element.elements.filter((child) => this.#weigh(child) > 0 || this.#isFigure(child));
    if (!children.length) return [element];
    const best = children.reduce((a, b) => (this.#weigh(a) >= this.#weigh(b) ? a : b));
    if (this.#weigh(best) < this.#weigh(element) / 2 || !this.#isContainer(best)) return [element];
    // Stray text beside the whole of the page is a template's leftover.
    if (
      element.hasOwnText &&
      (element.prose - element.elements.reduce((sum, { prose }) => sum + prose, 0) > 40 || children.length > 1)
    )
      return [element];

    const title = firstHeading(best);
    // Once running text has begun, all that follows is part of it.
    const followsHeading = (at: number) =>
      at > 0 && firstHeading(children[at - 1]!)?.length === children[at - 1]!.length;
    const running = children.find(
      (child, at) =>
        /^(?:h\d|pre)$/.test(child.tag) || (child.tag === 'p' && (child.prose > SLIGHT || followsHeading(at))),
    );
    const kept = children.filter(
      (child, at) =>
        child === best ||
        introduces(children[at - 1]) ||
        (running && child.offset >= running.offset && child.offset < best.offset) ||
        !this.#isAside(child, best, title, belowTitle) ||
        !this.#pruner.gate.lets(child),
    );
    if (kept.length === 1) return this.narrow(best, belowTitle);
    if (this.#vouched || kept.some(({ tag }) => FLOW.has(tag)))
      return kept.length === children.length ? [element] : kept;
    const inner = this.narrow(
      best,
      belowTitle || kept.some((child) => child.offset < best.offset && child.holds & Holds.heading),
    );
    return kept.length === children.length && inner[0] === best
      ? [element]
      : kept.flatMap((child) => (child === best ? inner : child));
  }

  /** Text that is neither chrome nor hidden, with links counting for little. */
  #weigh(element: Element): number {
    if (!element.length || SILENT_TAGS.has(element.tag)) return 0;
    const isLeaf = FLOW.has(element.tag) || !(element.holds & Holds.block);
    if (isLeaf && !element.attributes.length && element.prose > SLIGHT) return grossWeight(element);
    let weight = this.#weights.get(element);
    if (weight !== undefined) return weight;
    weight = grossWeight(element);
    if (this.#pruner.ownReason(element)) weight = 0;
    else if (!isLeaf) for (const child of element.elements) weight += this.#weigh(child) - grossWeight(child);
    this.#weights.set(element, weight < 0.1 ? 0 : weight);
    return this.#weights.get(element)!;
  }

  #isFigure(element: Element): boolean {
    return !element.length && !element.links && !!(element.holds & Holds.image) && !this.#pruner.ownReason(element);
  }

  #isContainer(element: Element): boolean {
    if (FLOW.has(element.tag) || !(element.holds & Holds.block)) return false;
    if (element.traits & (Trait.callout | Trait.tabs | Trait.code) || element.role === 'tabpanel')
      return !!(element.holds & Holds.title);
    if (!GRID.has(element.tag)) return true;
    // A table is entered only when it lays out the page, which shows in one cell that holds most of the page's text.
    const isPageCell = (cell: Element) =>
      cell.tag === 'td' &&
      cell.prose > element.prose / 2 &&
      cell.prose > this.#page.body.prose / 2 &&
      (cell.holds & Holds.heading || cell.prose > 2 * SLIGHT);
    const hasHeader = element.elements.some(
      (part) => part.tag === 'thead' || part.elements[0]?.elements.some(({ tag }) => tag === 'th'),
    );
    return !hasHeader && !!(isPageCell(element) || find(element, isPageCell));
  }

  /** Whether an element beside the heaviest one is no part of the content. In doubt it is content. */
  #isAside(element: Element, best: Element, title: Element | undefined, belowTitle: boolean): boolean {
    if (element.codeBlocks || namesOf(element) & (Trait.footnote | Trait.callout)) return false;
    if (element.holds & Holds.title && !(best.holds & Holds.title)) return false;
    const isCell = GRID.has(best.tag) && best.tag !== 'table';
    const isBefore = element.offset <= best.offset;
    const hasHeading = !!(element.holds & Holds.heading);
    const isSlight = this.#weigh(element) < Math.min(SLIGHT, this.#weigh(best) / 4);
    const isTwin =
      best.tag === element.tag &&
      best.className === element.className &&
      !isCell &&
      (!!best.className || hasHeading) &&
      !(best.id && element.id && !hasHeading);
    if (isTwin) return false;
    if (belowTitle)
      return (
        isMenu(element) && (isCell || (element.links > 7 && isBefore && !FLOW.has(element.tag) && isNamedContent(best)))
      );

    const hasTitle = !!title && (title.tag === 'h1' || !hasHeading) && title.offset - best.offset < best.length / 2;
    if (this.#vouched && isRemark(element)) return false;
    if (isBefore && hasTitle && title.tag === 'h1') return isMenu(element) || this.#weigh(element) < SLIGHT;
    if (FLOW.has(element.tag) && !(isBefore && isMenu(element))) return false;
    if (this.#vouched) {
      const isMinor = isMenu(element) || element.tag === 'aside' || (isSlight && !hasHeading && element.length > 0);
      return best.tag === 'article' && hasTitle && isMinor && this.#weigh(element) < this.#weigh(best) / 4;
    }
    if (isMenu(element)) return isBefore || isCell || (hasTitle && isNamedContent(best) && !isNamedContent(element));
    if (element.tag === 'aside' || namesOf(element) & Trait.navigation) return hasTitle;
    return isSlight && (isBefore || !hasHeading) && (isCell || (hasTitle && (isBefore || isNamedContent(best))));
  }
}

/** The elements within the gate's scope that hold the content, in order. */
export const narrowByDensity = (gate: Gate): Element[] => new Narrower(gate).narrow(gate.scope);
