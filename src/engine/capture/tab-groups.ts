import { isDisabled, leadsAway, targetOf } from './controls.ts';
import type { Copies } from './copy.ts';
import { isDisplayed } from './hidden.ts';
import { closest, everyElement, hasContent, type LivePage, namesOf, parentOf, shownElements } from './live-page.ts';

const WIDGET_LEVELS = 4;
const CHOSEN_NAME = /(?<!not |non )\b(active|selected|current)\b/;

export const isSelected = (tab: Element) =>
  tab.hasAttribute('aria-selected')
    ? tab.getAttribute('aria-selected') === 'true'
    : tab.matches('[data-state=active], [aria-pressed=true]') || CHOSEN_NAME.test(namesOf(tab));

export function tabsOf(page: LivePage, list: Element): Element[] {
  const marked = everyElement(page, list).filter((element) => element.matches('[role=tab]'));
  return (marked.length ? marked : shownElements(page, list)).filter((tab) => !isDisabled(tab));
}

/** A row of buttons that only its class calls tabs. */
function isPlainTabList(list: Element): boolean {
  const buttons = [...list.children];
  if (!buttons.every((button) => button.localName === 'button') || buttons.filter(isSelected).length !== 1)
    return false;
  return [list, buttons[0]!, list.parentElement ?? list].some((element) =>
    /\btab(s|list|bar)?\b/.test(namesOf(element)),
  );
}

/** The elements with the panel role that follow the list, before the next list and outside other panels. */
function markedPanels(page: LivePage, list: Element): Element[] {
  const panels: Element[] = [];
  let isPastList = false;
  const visit = (element: Element): boolean => {
    if (element === list) return !(isPastList = true);
    if (isPastList && element.matches('[role=tablist]')) return true;
    if (!isPastList || !element.matches('[role=tabpanel]')) return shownElements(page, element).some(visit);
    panels.push(element);
    return false;
  };
  let widget = parentOf(list);
  for (let level = 0; widget && level < WIDGET_LEVELS && !panels.length; level++, widget = parentOf(widget)) {
    isPastList = false;
    if (shownElements(page, widget).some(visit) || widget.matches('[role=tabpanel]')) break;
  }
  return panels;
}

/** Every panel of the list that is in the page now. */
export function panelsOf(page: LivePage, list: Element): Element[] {
  const named = new Set(tabsOf(page, list).flatMap((tab) => targetOf(tab) ?? []));
  const panels = named.size ? [...named] : markedPanels(page, list);
  if (panels.length) return panels;
  const next = list.nextElementSibling ?? list.parentElement?.nextElementSibling;
  if (!next) return [];
  // With no roles to go by, hidden look-alikes are the other panels.
  for (const first of [next, next.firstElementChild]) {
    const alike = [...(first?.parentElement?.children ?? [])].filter(
      (other) => other !== list && other.localName === first?.localName,
    );
    if (!alike.every(isDisplayed) && alike.length >= tabsOf(page, list).length) return alike;
  }
  return [next];
}

/** The panel that shows while `tab` is selected. */
export const panelOf = (page: LivePage, list: Element, tab: Element): Element | undefined =>
  targetOf(tab) ?? panelsOf(page, list).find(isDisplayed);

/** The copied tab lists that lack a panel until its tab is clicked, without those inside another's panel. */
export function lazyTabLists(page: LivePage, copies: Copies): Element[] {
  const candidates = new Set<Element>();
  for (const [element, { tag, attributes }] of copies) {
    if (attributes.role === 'tablist') candidates.add(element);
    const row =
      (tag === 'button' || attributes.role === 'tab') && !closest(element, '[role=tablist]') && element.parentElement;
    if (
      row &&
      copies.has(row) &&
      (attributes.role === 'tab' || (!element.previousElementSibling && isPlainTabList(row)))
    )
      candidates.add(row);
  }
  const lazy = [...candidates].filter((list) => {
    const tabs = tabsOf(page, list);
    if (tabs.length < 2 || tabs.some(leadsAway)) return false;
    return panelsOf(page, list).filter((panel) => hasContent(page, panel)).length < tabs.length;
  });
  const panels = new Set(lazy.flatMap((list) => panelsOf(page, list)));
  const isInPanel = (element: Element | null): boolean =>
    !!element && (panels.has(element) || isInPanel(parentOf(element)));
  return lazy.filter((list) => !isInPanel(parentOf(list)));
}
