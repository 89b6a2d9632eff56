import { canBeOpened } from './openers.ts';
import type { PageIndex } from './page-index.ts';
import { type Element, findAll, Holds, isWordsOfDrawing } from './tree/element.ts';
import { hiddenBy } from './tree/hidden-by.ts';
import { Trait } from './tree/traits.ts';

/** A sheet that hides this much of a page only waits for a script. */
const WHOLE_PAGE = 0.8;

/** Whether a reader cannot get to see the element, even by opening a tab or a disclosure. */
export function isOutOfSight(element: Element, page: PageIndex): boolean {
  const how = element.attributes.length || element.looks ? hiddenBy(element) : undefined;
  if (!how || how === 'aria') return false;
  // Pages hide all of themselves until a script has run.
  if (element.holds & (Holds.main | Holds.title) && element.length > page.body.length / 2) return false;
  // Style sheets switch between the flavours of a sample, which the fetched page would show side by side.
  if (how === 'css' && (element.codeBlocks || element.length > page.body.length * WHOLE_PAGE)) return false;
  return !canBeOpened(element, page);
}

/** What is kept only from screen readers is seen, but is mostly an ornament. In a sentence it is a part of the sentence. */
export function isUnspoken(element: Element): boolean {
  if (!element.attributes.length || hiddenBy(element) !== 'aria' || element.role === 'tabpanel' || element.codeBlocks)
    return false;
  if (findAll(element, isWordsOfDrawing).length > 1) return false;
  const isWord = element.length > 1 && !(element.traits & Trait.icon) && !(element.holds & Holds.block);
  return !isWord || !element.parent!.hasOwnText || element.tag === 'a';
}
