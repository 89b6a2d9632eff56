import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { type Element, find, Holds, wordSet } from '../tree/element.ts';

const FURNITURE_ROLES = wordSet(`
  banner contentinfo search dialog alertdialog tooltip menu menubar toolbar listbox combobox doc-pagelist`);
/** With this much of the page's prose, and few links, a `nav` has swallowed the page because its end tag is missing. */
const SWALLOWED_SHARE = 0.8;

const isLeftOpen = (menu: Element, page: PageIndex) =>
  menu.prose > page.body.prose * SWALLOWED_SHARE &&
  menu.prose > 2 * menu.linkLength &&
  !!find(menu, ({ tag, prose }) => tag === 'p' && prose > LONGEST.label);

/** A popover of prose that a button opens, as against a menu or a notice. */
const isExplanation = (popover: Element, page: PageIndex) =>
  page.controllers.has(popover.id) &&
  popover.prose > 2 * popover.linkLength &&
  !(popover.holds & Holds.control) &&
  popover.length > LONGEST.command;

/** The kind of furniture that the element's tag or role declares it to be. Unlike a class name, these have one meaning. */
export function declaredAs(element: Element, page: PageIndex): string | undefined {
  const { tag, role } = element;
  if (element.holds & Holds.main) return undefined;
  if (tag === 'nav' || role === 'navigation' || role === 'doc-toc')
    return isLeftOpen(element, page) ? undefined : 'navigation';
  if (tag === 'dialog' || tag === 'search') return 'overlay';
  if (!element.attributes.length) return undefined;
  if (element.attr('aria-modal')) return 'overlay';
  if (element.attr('popover') !== undefined) return isExplanation(element, page) ? undefined : 'overlay';
  return FURNITURE_ROLES.has(role) ? role : undefined;
}
