import { Look } from '../model/looks.ts';
import { hasSentence } from './chrome/suspect.ts';
import type { PageIndex } from './page-index.ts';
import { closest, type Element, Holds, neighbour, textOf } from './tree/element.ts';
import { hiddenBy } from './tree/hidden-by.ts';
import { Trait } from './tree/traits.ts';

const MARK = /^[✓✔☑✅✗✘✕×❌●○–—]\ufe0f?$/u;

/** A tick in a table is drawn for the eye and named for screen readers. The cell needs one of the two. */
function speaksForCell(element: Element, how: string): boolean {
  const cell = element.length && element.length < 30 && closest(element.parent, ({ tag }) => tag === 'td', 3);
  if (!cell) return false;
  if (how === 'aria') return MARK.test(textOf(element));
  return (
    !!(element.traits & Trait.unseen) && cell.length === element.length && !(cell.holds & Holds.control) && !cell.links
  );
}

/** A script swaps samples in one place, as when a menu picks the language. A hidden copy of the same text is no such sample. */
function isOtherSample(element: Element): boolean {
  const siblings = element.codeBlocks && element.parent!.children.length < 40 ? element.parent!.elements : [];
  const kindOf = ({ tag, className }: Element) => `${tag}.${className.split(' ')[0]}`;
  const shown = siblings.filter((other) => other.codeBlocks && kindOf(other) === kindOf(element) && !hiddenBy(other));
  const bare = (sample: Element) => textOf(sample).replaceAll(' ', '');
  return shown.length > 0 && shown.every((other) => !bare(other).includes(bare(element)));
}

/** Alpine shows one of several neighbours at a time. */
const isOtherState = (element: Element) =>
  !!element.attr('x-show') &&
  element.parent!.children.length < 40 &&
  element.parent!.elements.some((other) => other.attr('x-show') && other.tag === element.tag && !hiddenBy(other));

const mayOpen = (control: Element) =>
  control.holds & Holds.control || control.tag === 'label' || control.attr('onclick') || control.localLinks;

/** A sheet hides whole sections until a script shows them, the panes after a control, and the answer to a heading. */
function mayBeShownByScript(element: Element): boolean {
  if (element.holds & Holds.heading || element.prose > element.parent!.prose * 0.8 + 200) return true;
  const before = neighbour(element, -1, ({ looks }) => looks & Look.hiddenBySheet);
  const after = neighbour(element, 1);
  const isAllUnderHeading = before?.headingLevel && (!after || after.headingLevel || after.looks & Look.hiddenBySheet);
  return !!(isAllUnderHeading || (before && mayOpen(before)));
}

function isRevealable(element: Element, page: PageIndex): boolean {
  if (element.role === 'tabpanel') return true;
  if (element.traits & (Trait.unseen | Trait.overlay)) return false;
  if (element.parent?.tag === 'details' && element.attr('hidden') === undefined) return true;
  const control = page.controllers.get(element.id);
  if (control) return (control.attr('aria-haspopup') ?? 'false') === 'false';
  if (element.prose > element.linkLength && page.expanders.has(element.end)) return true;
  if (!(element.holds & Holds.block)) return false;
  if (element.looks & Look.hiddenBySheet && mayBeShownByScript(element)) return true;
  if (isOtherSample(element) || isOtherState(element)) return true;
  if (element.tag === 'dd' && element.parent!.tag === 'dl') return true;
  if (closest(element, ({ traits }) => traits & (Trait.tabs | Trait.disclosure), 1)) return true;
  const siblings = element.parent?.children ?? [];
  return (
    siblings.length < 8 &&
    siblings.some((other) => typeof other !== 'string' && other.attr('aria-expanded') && !other.attr('aria-haspopup'))
  );
}

/** Of what is out of sight: only screen readers are kept from it, so it may be content that the page marked wrongly. */
export const mayBeSeenProse = (element: Element): boolean =>
  hiddenBy(element) === 'aria' && !(element.traits & Trait.overlay) && hasSentence(element);

/** Whether a reader cannot get to see the element, even by opening a tab or a disclosure. */
export function isOutOfSight(element: Element, page: PageIndex): boolean {
  const how = element.attributes.length || element.looks ? hiddenBy(element) : undefined;
  if (!how || speaksForCell(element, how)) return false;
  // Pages hide all of themselves until a script has run, and from screen readers while a dialog is open.
  if (element.holds & (Holds.main | Holds.title) && element.length > page.body.length / 2) return false;
  // Style sheets switch between the flavours of a sample, which the fetched page would show side by side.
  if (how !== 'markup' && element.codeBlocks) return false;
  // Text hidden from screen readers only is still seen. In a sentence it is a part of the sentence.
  if (how === 'aria' && element.length > 1 && !(element.traits & Trait.icon) && !(element.holds & Holds.block))
    return !element.parent!.hasOwnText || element.tag === 'a';
  return !isRevealable(element, page);
}
