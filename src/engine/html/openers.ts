// Whether a reader has a way to open what a page hides. A script does the opening, so the evidence is in the markup:
// a control that names the element, a handle before it, or a shown neighbour of its kind.
import { Look } from '../model/looks.ts';
import type { PageIndex } from './page-index.ts';
import { LONGEST, WRAPPERS } from './sizes.ts';
import {
  type Attribute,
  closest,
  contains,
  type Element,
  find,
  findAll,
  Holds,
  neighbour,
  textOf,
} from './tree/element.ts';
import { hiddenBy } from './tree/hidden-by.ts';
import { isSameKind } from './tree/make.ts';
import { Trait, traitsOf } from './tree/traits.ts';

/** Looking at every sibling of each of thousands of hidden rows would take quadratic time. */
const NEAREST_SIBLINGS = 20;

function siblingsNear(element: Element): Element[] {
  const { children } = element.parent!;
  const at = children.indexOf(element);
  const near = [...children.slice(0, 2), ...children.slice(Math.max(2, at - NEAREST_SIBLINGS), at + NEAREST_SIBLINGS)];
  return near.filter((other): other is Element => typeof other !== 'string' && other !== element);
}

const isRow = ({ tag }: Element) => /^(?:tr|li|tbody)$/.test(tag);

/** The element, or the last of the boxes around it that hold nothing else. */
const outermostWrapper = (element: Element) =>
  closest(
    element,
    ({ parent }) => parent?.length !== element.length || parent.holds !== (element.holds | Holds.block),
  )!;

export const opensMenu = (control: Element): boolean => (control.attr('aria-haspopup') ?? 'false') !== 'false';

function isControl(element: Element): boolean {
  const { tag, role } = element;
  if (element.traits & Trait.copy || opensMenu(element) || element.attr('type') === 'submit') return false;
  if (tag === 'a') return /^(?:#|javascript:|$)/.test(element.attr('href') ?? '') && element.length > 0;
  if (tag === 'input') return /^(?:checkbox|radio|button)$/.test(element.attr('type') ?? '');
  return (
    /^(?:button|select|label)$/.test(tag) ||
    /^(?:button|switch|tab)$/.test(role) ||
    element.attributes.some(({ name }) => /^(?:aria-expanded|(?:on|@|x-on:|v-on:)click|data-(?:bs-)?toggle)/.test(name))
  );
}

const holdsControl = (element: Element | undefined): boolean =>
  !!element &&
  element.length < LONGEST.line &&
  !hiddenBy(element) &&
  (isControl(element) || !!find(element, isControl));

/** What a script says in reply to the reader: thanks, an error, "Copied". */
const isReply = (element: Element) =>
  element.role === 'status' ||
  element.role === 'alert' ||
  element.attr('aria-live') !== undefined ||
  !!(element.traits & (Trait.widget | Trait.copy | Trait.loading));

/** Two buttons in a row are a vote or a toolbar, and a hidden text after them is the reply. A title has more words. */
function isOneOfSeveral(handle: Element): boolean {
  const isButton = (one: Element | undefined) => one?.tag === 'button' && one.length > 0;
  if (isButton(handle)) return isButton(neighbour(handle, -1)) || isButton(neighbour(handle, 1));
  const [first, second] = findAll(handle, isButton);
  const isTitle = first?.offset === handle.offset && first.length > handle.length / 2 && textOf(first).includes(' ');
  return !!second && !isTitle;
}

/** Whether the element is all that stands under a label, as an answer does under its question. */
function followsHandle(element: Element): boolean {
  const handle = neighbour(element, -1, (before) => hiddenBy(before) || (!before.length && !isControl(before)));
  if (!handle || handle.length > LONGEST.notice || handle.codeBlocks || handle.holds & Holds.title) return false;
  // It is a whole disclosure, with a panel of its own.
  if (find(handle, (part) => part.length && part.holds & Holds.block && hiddenBy(part))) return false;
  if (holdsControl(handle)) return !isOneOfSeveral(handle);
  if (!(element.holds & Holds.block) || isRow(element)) return false;
  // Hidden links are a menu, unless the panels like them hold prose.
  const isPanelLikeIt = (other: Element) => isSameKind(element, other) && other.prose > other.linkLength;
  if (element.linkLength > element.prose && !siblingsNear(element).some(isPanelLikeIt)) return false;
  const next = neighbour(element, 1, (after) => hiddenBy(after) || !after.length);
  if (handle.holds & Holds.heading) return !next || !!(next.holds & Holds.heading);
  if (/[?？]$/.test(textOf(handle))) return true;
  // A label is no sentence. It has the box to itself and its panel, or the next label follows.
  const isLabel = handle.length < LONGEST.title && !/[.。!]$/.test(textOf(handle)) && !handle.links;
  const isPair = next ? isSameKind(handle, next) : handle.offset === element.parent!.offset || !!handle.className;
  return isLabel && isPair;
}

/** A lone button after it, or after the list or the table that it ends, shows the rest. */
function precedesExpander(element: Element, page: PageIndex): boolean {
  if (element.prose > element.linkLength && page.expanders.has(element.end)) return true;
  if (!(element.holds & Holds.block)) return false;
  const next = neighbour(element, 1, hiddenBy);
  const isLast = next && next.end === element.parent!.end && element.offset > element.parent!.offset;
  return !!isLast && next.length > 0 && next.length < LONGEST.label && holdsControl(next) && !isOneOfSeveral(next);
}

/** A control in the element's box or right beside it. */
function hasControlNear(element: Element): boolean {
  const isBeside = (box: Element) => holdsControl(neighbour(box, -1)) || holdsControl(neighbour(box, 1));
  return siblingsNear(element).some(holdsControl) || !!closest(element.parent, isBeside, WRAPPERS - 1);
}

/** One of several alternatives, or of a list's further rows. A hidden copy of the same text is neither. */
function hasShownTwin(element: Element): boolean {
  const areBareSamples = (other: Element) => element.codeBlocks && other.codeBlocks && !other.className;
  const shown = siblingsNear(element).filter((other) => other.tag === element.tag && other.length && !hiddenBy(other));
  const twins = shown.filter((other) => isRow(element) || isSameKind(element, other) || areBareSamples(other));
  const bare = (one: Element) => textOf(one).replaceAll(' ', '');
  if (!twins.length || shown.some((other) => other.length >= element.length && bare(other).includes(bare(element))))
    return false;
  // The control for a choice such as `data-os="linux"` may be anywhere, as may that for the language of samples.
  const differs = ({ name, value }: Attribute) =>
    /^(?:data-(?!offprint)|x-show$|v-show$)/.test(name) && twins.some((twin) => (twin.attr(name) ?? value) !== value);
  return element.codeBlocks > 0 || element.attributes.some(differs) || hasControlNear(element);
}

const isOtherState = (element: Element) =>
  !!element.attr('x-show') && siblingsNear(element).some((other) => other.attr('x-show') && !hiddenBy(other));

function namesItsLabel(element: Element, page: PageIndex): boolean {
  const label = page.targets.get(element.attr('aria-labelledby') ?? '');
  return !!label && !contains(element, label) && !opensMenu(label);
}

const isInSwitcher = (element: Element) =>
  !!closest(
    element,
    ({ tag, traits }) => (tag.includes('-') ? traitsOf(tag) : traits) & (Trait.tabs | Trait.disclosure),
    1,
  );

export function canBeOpened(element: Element, page: PageIndex): boolean {
  const { parent } = element;
  if (element.role === 'tabpanel') return true;
  if (!parent || element.traits & Trait.unseen) return false;
  if (element.traits & Trait.overlay && (element.holds & Holds.control || !element.className.includes('dropdown')))
    return false;
  if (parent.tag === 'details' && element.attr('hidden') === undefined) return true;
  const control = page.controllers.get(element.id);
  if (control) return !opensMenu(control);
  if (!(element.length || element.holds & Holds.image) || isReply(element)) return false;
  const box = outermostWrapper(element);
  if (precedesExpander(box, page)) return true;
  if (!(element.holds & Holds.block)) return element.prose > LONGEST.label && followsHandle(element);
  // A sheet hides whole sections until a script shows them.
  if (element.looks & Look.hiddenBySheet && element.holds & Holds.heading) return true;
  if ((element.tag === 'dd' && parent.tag === 'dl') || isInSwitcher(element) || isOtherState(element)) return true;
  return namesItsLabel(element, page) || followsHandle(box) || hasShownTwin(element);
}

/** The hidden text that a button opens: one that it names, or that stands right after it or after the box around it. */
export function hiddenPanelOf(button: Element, page: PageIndex): Element | undefined {
  const handle = outermostWrapper(button);
  const named = button.attributes.map(({ value }) => page.targets.get(value.replace('#', '')));
  const bar = handle.offset === handle.parent?.offset && handle.length > handle.parent.length / 2 && handle.parent;
  const panels = [
    ...named.filter((one) => one && page.controllers.get(one.id) === button),
    neighbour(handle, 1),
    bar ? neighbour(bar, 1) : undefined,
  ];
  return panels.find((panel) => panel && hiddenBy(panel) && panel.prose > panel.linkLength && canBeOpened(panel, page));
}
