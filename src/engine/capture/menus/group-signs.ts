// What the markup around a control says of it. This never decides what is pressed. It decides whether a request
// that a press makes may be sent, and whether a press that brought nothing has left pages out.
import { targetOf } from '../controls.ts';
import { closest, type LivePage, parentOf, shownText, styleOf } from '../live-page.ts';
import { BUTTON, PLAIN_BUTTON } from './entries.ts';

const LIST = 'ul, ol, [role=group], [role=menu]';
const LIST_ITEM = 'li, [role=treeitem], [role=menuitem], details';
const CHOICE = `${BUTTON}, input, [role^=menuitem], [role=option], [role=treeitem]`;
const OPENS_NO_GROUP = '[aria-haspopup=dialog], [aria-haspopup=listbox], [role=combobox]';

/** The largest element that holds the target and no other text or list. */
function rowOf(page: LivePage, target: Element): Element {
  let row = closest(target, PLAIN_BUTTON) ?? target;
  for (let outer = parentOf(row); outer && !row.matches(LIST_ITEM); row = outer, outer = parentOf(row)) {
    if (outer.querySelector(LIST) || shownText(page, outer) !== shownText(page, row)) break;
  }
  return row;
}

/** Equal for rows that one template has drawn. */
export function kindOf(page: LivePage, target: Element): string {
  const row = rowOf(page, target);
  return [row.className, ...[row, ...row.querySelectorAll('*')].map(({ localName }) => localName)].join();
}

/** Its row has an icon, or a sign such as "›" or "+", as the row of a group usually has. */
export function hasArrow(page: LivePage, target: Element): boolean {
  const row = rowOf(page, target);
  return !!row.querySelector('svg, i, img') || /^[^\p{L}\p{N}]|[^\p{L}\p{N}.…)]$/u.test(shownText(page, row));
}

/** The element that says whether the target's group is open. One further out speaks of an outer group. */
function stateHolderOf(page: LivePage, target: Element): Element | undefined {
  const holder = closest(target, '[aria-expanded], summary');
  const item = closest(target, LIST_ITEM);
  if (holder && (!item || item.contains(holder))) return holder;
  return rowOf(page, target).querySelector('[aria-expanded]') ?? undefined;
}

/** Undefined for a control that does not say. */
export function saysOpen(page: LivePage, target: Element): boolean | undefined {
  const holder = stateHolderOf(page, target);
  if (holder?.localName === 'summary') return holder.parentElement?.hasAttribute('open');
  return holder && holder.getAttribute('aria-expanded') === 'true';
}

/** Where the group's entries would be: what the control names, or what follows it up to the next row. */
function panelsOf(page: LivePage, target: Element): Element[] {
  const named = targetOf(stateHolderOf(page, target) ?? closest(target, BUTTON) ?? target);
  if (named) return [named];
  const row = rowOf(page, target);
  if (row.matches(LIST_ITEM)) return [];
  const panels: Element[] = [];
  for (let next = row.nextElementSibling; next; next = next.nextElementSibling) {
    panels.push(next);
    if (!row.parentElement?.matches(LIST_ITEM)) break;
  }
  return panels;
}

export const holdsLinks = (page: LivePage, target: Element): boolean =>
  panelsOf(page, target).some((panel) => panel.querySelector('a[href]'));

/** Such as the choices of a theme switch, or the further groups of a group. */
export const holdsChoices = (page: LivePage, target: Element): boolean =>
  panelsOf(page, target).some((panel) => panel.querySelector(CHOICE));

export const isChoice = (target: Element): boolean => !!closest(target, CHOICE);

/** It says that it opens something, or a list waits beside it. */
export function looksLikeGroup(page: LivePage, target: Element): boolean {
  if (closest(target, OPENS_NO_GROUP)) return false;
  if (saysOpen(page, target) !== undefined) return true;
  const isVacantList = (panel: Element) =>
    (panel.matches(LIST) || !!panel.querySelector(LIST)) && !panel.querySelector(`a[href], ${BUTTON}`);
  const looksPressable = !!closest(target, `${BUTTON}, a, [tabindex]`) || styleOf(target)?.cursor === 'pointer';
  const isNextRow = (panel: Element) => !!shownText(page, panel) && !panel.parentElement?.matches(LIST_ITEM);
  return looksPressable && panelsOf(page, target).some((panel) => isVacantList(panel) && !isNextRow(panel));
}

/** A switch or a search button that opens a panel of its own mostly stands beside the menu's list. */
export const isListed = (target: Element): boolean => !!closest(target, LIST_ITEM);
