// Reads a menu as its links and its controls. Any label or icon that is no link may have a listener, which no
// attribute shows, so each is a control until a press says otherwise.
import { isDisabled, labelOf, leadsAway, marksAction } from '../controls.ts';
import { type LivePage, shadowOf, shownElements } from '../live-page.ts';
import { LONGEST_ENTRY, NEVER_SHOWN, ownTextOf } from './find-menus.ts';

export const PLAIN_BUTTON = 'button, summary, [role=button]';
export const BUTTON = `${PLAIN_BUTTON}, [aria-expanded]`;
const FIELD = 'input, select, textarea, [contenteditable], [role=tab]';
const ICON = 'svg, img, i, span:empty, div:empty, a:empty';

export interface MenuControl {
  /** Names it by its label and the entries above it, so that it is known after a redraw and on another page. */
  key: string;
  label: string;
  /** Its label first, and then the icons in its row, since only one of them may listen. */
  targets: Element[];
}

/** An element of the menu, with the first entry that it holds. */
interface Box {
  outer?: Box;
  first?: Entry;
  entries: number;
}

interface Entry {
  label: string;
  box: Box;
  targets: Element[];
  /** The button that the label is in. */
  button?: Element;
}

/** Without the arrow or the plus sign that changes as a group opens. */
const lettersOf = (text: string) => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$/gu, '').replace(/\s+/g, ' ');

/** `<a href="#">` only looks like a link, and one to a place on the page is a control where it says so. */
const isLink = (element: Element) =>
  element.matches('a[href]') &&
  (leadsAway(element) || (/^#[^!]/.test(element.getAttribute('href')!) && !element.matches(BUTTON)));

function mayNotBePressed(element: Element): boolean {
  const { form, type } = element as HTMLButtonElement;
  const submits = !!form && type === 'submit' && !element.hasAttribute('aria-expanded');
  return submits || isDisabled(element) || marksAction(element);
}

function isIcon(page: LivePage, element: Element): boolean {
  if (!element.matches(ICON) || shadowOf(page, element)) return false;
  const { width, height } = element.getBoundingClientRect();
  return (width > 0 && height > 0) || element.hasAttribute('class');
}

/** The entry in whose row an icon stands. A box with several entries is a row only if it is a group under that entry. */
function entryBeside(icon: Box): Entry | undefined {
  let row: Box | undefined = icon;
  while (row && !row.first) row = row.outer;
  const outer = row?.first!.box.outer;
  return row?.entries === 1 || outer === row || outer?.outer === row ? row?.first : undefined;
}

function keyOf({ label, box }: Entry): string {
  const trail = [label];
  for (let outer = box.outer; outer; outer = outer.outer) {
    if (outer.first && outer.first.label !== trail[0]) trail.unshift(outer.first.label);
  }
  return trail.join(' > ');
}

export function readEntries(page: LivePage, menus: Element[]): { anchors: Element[]; controls: MenuControl[] } {
  const anchors: Element[] = [];
  const entries: Entry[] = [];
  const icons: { icon: Element; box: Box }[] = [];

  function add(entry: Entry): void {
    entries.push(entry);
    for (let box: Box | undefined = entry.box; box; box = box.outer) {
      box.first ??= entry;
      box.entries++;
    }
  }

  function visit(element: Element, outer: Box | undefined, button: Element | undefined): void {
    if (element.matches(`${NEVER_SHOWN}, ${FIELD}`) || mayNotBePressed(element)) return;
    const box: Box = { outer, entries: 0 };
    if (isLink(element)) {
      anchors.push(element);
      const targets = [...element.querySelectorAll(BUTTON)];
      return add({ label: lettersOf(labelOf(page, element)), box, targets });
    }
    if (element.matches(BUTTON)) button = element;
    const text = ownTextOf(page, element);
    const [label, previous] = [lettersOf(text), entries.at(-1)];
    // A second text in one button, such as a count or the name of an icon, is no entry of its own.
    const isSecond = !!button && previous?.button === button && !button.querySelector('ul, ol, [role=group]');
    if (label && label.length <= LONGEST_ENTRY && !isSecond) add({ label, box, targets: [element], button });
    if (!label && (text || isIcon(page, element))) return void icons.push({ icon: element, box });
    const iconsBefore = icons.length;
    for (const child of shownElements(page, element)) visit(child, box, button);
    if (button === element && !box.first && icons.length === iconsBefore) icons.push({ icon: element, box });
  }
  for (const menu of menus) visit(menu, undefined, undefined);

  for (const { icon, box } of icons) {
    const [entry, button] = [entryBeside(box), icon.closest(BUTTON)];
    // These come last, since one of them may put the whole menu away.
    if (!entry) entries.push({ label: lettersOf(labelOf(page, button ?? icon)), box, targets: [icon] });
    // A click on the label has reached the button that holds both.
    else if (!button?.matches(PLAIN_BUTTON) || button !== entry.button) entry.targets.push(icon);
  }

  const times = new Map<string, number>();
  const controls = entries
    .filter(({ targets }) => targets.length)
    .map((entry) => {
      const key = keyOf(entry);
      times.set(key, (times.get(key) ?? 0) + 1);
      return { key: `${key} ${times.get(key)}`, label: entry.label, targets: entry.targets };
    });
  return { anchors, controls };
}
