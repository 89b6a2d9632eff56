// Finds a page's navigation: by its role where it has one, and else as a box of short entries beside the content.
import {
  closest,
  everyElement,
  type LivePage,
  parentOf,
  shownChildren,
  shownElements,
  shownText,
} from '../live-page.ts';

const NAVIGATION = 'nav, [role=navigation]';
const SIDEBAR = 'aside, [class*=sidebar i], [id*=sidebar i]';
const BESIDE_CONTENT = `${NAVIGATION}, aside, footer`;
const MAIN = 'main, [role=main], article';
/** Within the content these may be a note, a schema or a demonstration. */
export const LANDMARK = `${NAVIGATION}, ${SIDEBAR}, [role=tree], [role=menu], [role=menubar]`;
const NO_PLAIN_MENU = 'header, footer, dialog, [role=banner], [role=contentinfo], [role=dialog], [role=alertdialog]';
const PROSE = 'p, pre, table';
export const NEVER_SHOWN = 'script, style, noscript, template';
/** A longer text is a sentence, and no entry of a menu. */
export const LONGEST_ENTRY = 80;
/** Two labels side by side may be a dialog's buttons, unless they are in a list or one is a link. */
const FEWEST_BARE_ENTRIES = 3;

export const ownTextOf = (page: LivePage, element: Element): string =>
  shownChildren(page, element)
    .map((node) => (node.nodeName === '#text' ? node.nodeValue : ''))
    .join('')
    .trim();

function isPlainMenu(page: LivePage, box: Element): boolean {
  let entries = 0;
  let isList = false;
  for (const stack = [box]; stack.length;) {
    const element = stack.pop()!;
    if (element.matches(NEVER_SHOWN)) continue;
    const isLink = element.matches('a[href]');
    const { length } = ownTextOf(page, element);
    if (element.matches(`pre, ${NO_PLAIN_MENU}`) || (!isLink && length > LONGEST_ENTRY)) return false;
    isList ||= isLink || element.localName === 'li';
    if (isLink || length) entries++;
    if (!isLink) stack.push(...shownElements(page, element));
  }
  return entries >= (isList ? 2 : FEWEST_BARE_ENTRIES);
}

const isProse = (page: LivePage, element: Element) =>
  element.matches(PROSE) && shownText(page, element).length > LONGEST_ENTRY;

/** Where the content begins: at the last title before its first prose. An earlier one is the site's name. */
function startOfContent(page: LivePage, elements: Element[]): Element | undefined {
  const all = elements.filter((element) => element.matches(`h1, ${PROSE}`) && !closest(element, BESIDE_CONTENT));
  const inMain = all.filter((element) => closest(element, MAIN));
  let title: Element | undefined;
  for (const element of inMain.length ? inMain : all) {
    if (element.localName === 'h1') title = element;
    else if (isProse(page, element)) return title ?? element;
  }
  return title;
}

/** In a narrow window, a page may have no menu until a button in its header is pressed. That has an icon for a label. */
const buttonsOfHeader = (page: LivePage, elements: Element[]): Element[] =>
  elements.filter(
    (element) =>
      element.matches('button, [role=button]') &&
      closest(element, 'header, [role=banner]') &&
      !closest(element, MAIN) &&
      !/\p{L}/u.test(shownText(page, element)),
  );

/** The outermost boxes that are navigation. `drawers` have come up at a press, and so are no part of the content. */
export function findMenus(page: LivePage, drawers: Element[] = []): Element[] {
  const elements = everyElement(page, page.window.document.documentElement);
  const start = startOfContent(page, elements);
  const aroundStart: Element[] = [];
  for (let outer = start; outer; outer = parentOf(outer) ?? outer.ownerDocument.defaultView?.frameElement ?? undefined)
    aroundStart.push(outer);
  // Without a landmark, the content is the box that reaches from the title to the last prose.
  const end = elements.findLast((element) => isProse(page, element) && !closest(element, BESIDE_CONTENT));
  const content =
    aroundStart.find((outer) => outer.matches(MAIN)) ?? aroundStart.find((outer) => outer.contains(end ?? null));
  const menus: Element[] = [];
  // What stands before the title is not yet content, even in the same box.
  let [isInContent, isPastStart] = [false, false];

  function visit(element: Element, mayBePlain: boolean): void {
    if (element.matches(NEVER_SHOWN)) return;
    if (element === start) isInContent = isPastStart = true;
    if (drawers.includes(element)) isInContent = isPastStart = false;
    mayBePlain &&= !element.matches(NO_PLAIN_MENU);
    // Further down, a box of buttons alone is more likely an accordion of the content.
    const isPlain = () =>
      mayBePlain && (!isPastStart || !!element.querySelector('a[href]')) && isPlainMenu(page, element);
    const isMenu = isInContent
      ? element.matches(NAVIGATION) || (element.matches(SIDEBAR) && isPlainMenu(page, element))
      : element.matches(LANDMARK) || isPlain();
    if (isMenu && !aroundStart.includes(element)) menus.push(element);
    else for (const child of shownElements(page, element)) visit(child, mayBePlain);
    if (element === content) isInContent = false;
  }
  const { body } = page.window.document;
  if (body) visit(body, true);
  return menus.length ? menus : buttonsOfHeader(page, elements);
}
