// What is no chrome by itself, but says nothing once the chrome beside it is gone, or says it a second time.
import { LONGEST } from '../sizes.ts';
import { type Element, find, firstHeading, Holds, isHeading, neighbour, squash, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';
import type { ChromeJudge } from './judge.ts';
import { isSlot } from './slots.ts';

type ReasonToDrop = (element: Element) => string | undefined;

/** Words alone. A file's name, a command or a value beside a button is content. */
const LABEL = /^[\p{L}\s'’&]+[:?!]?$/u;
const BOXES = /^(?:div|section|aside|header|footer|details|fieldset|p|\w+-.*)$/;
const MENUS = /^(?:navigation|table of contents|sidebar|menu|listbox|picker|version picker|languages)$/;
const WIDGETS = /^(?:widget|form|search|toolbar|comments|teasers|combobox)$/;
const WIDGET_LABELS = [
  /^(?:table of contents|contents|on this page|in this article)\W*$/i,
  /^(?:feedback|share(?: this.*)?|was this .*helpful)\W*$/i,
  /^(?:(?:select|choose|switch) (?:a )?)?(?:version|language|theme):?$|^(?:page|article) (?:tools|actions)$/i,
];

/** Whether the words name a table of contents or a widget, and could hardly head anything else. */
const isWidgetLabel = (text: string): boolean => WIDGET_LABELS.some((pattern) => pattern.test(text.trim()));

/** What a box is made of: how many menus, widgets and buttons go from it, and the elements whose words would stay. */
function partsOf(box: Element, reasonToDrop: ReasonToDrop) {
  const parts = { menus: 0, widgets: 0, buttons: 0, texts: [] as Element[] };
  const visit = (element: Element) => {
    const reason = element === box ? undefined : reasonToDrop(element);
    if (element.tag === 'select' || WIDGETS.test(reason ?? '')) parts.widgets++;
    else if (reason && MENUS.test(reason)) parts.menus++;
    else if (reason === 'button')
      parts.buttons += Number(/\p{L}/u.test(textOf(element).replace(/^cop(?:y|ied)$/i, '')));
    else if (!reason) {
      if (element.hasOwnText || (element.tag === 'img' && element.attr('alt'))) parts.texts.push(element);
      element.elements.forEach(visit);
    }
  };
  visit(box);
  return parts;
}

const ownText = ({ children }: Element) => children.filter((child) => typeof child === 'string').join(' ');

function isEmptiedBox(box: Element, { page, scope }: ChromeJudge, reasonToDrop: ReasonToDrop): boolean {
  if (!(box.holds & Holds.control || box.links > 1) || box.prose > LONGEST.line || !BOXES.test(box.tag)) return false;
  if (box.codeBlocks || box.holds & (Holds.title | Holds.table) || box.traits & (Trait.callout | Trait.tabs))
    return false;
  if (box === scope || (box.parent?.codeBlocks === 1 && neighbour(box, 1)?.length === box.parent.length - box.length))
    return false;
  const isLabel = (text: Element) =>
    !/^(?:a|code|img|li|dt|dd)$/.test(text.tag) &&
    ownText(text).trim().length <= LONGEST.label &&
    LABEL.test(ownText(text)) &&
    !page.links.has(text.parent!);
  if (box.hasOwnText && !isLabel(box)) return false;
  if (!(box.holds & Holds.control) && !find(box, (inner) => inner.links && (inner.holds & Holds.block || inner.role)))
    return false;
  const { menus, widgets, buttons, texts } = partsOf(box, reasonToDrop);
  if (!texts.length || texts.length > 1 + menus + widgets + buttons || !texts.every(isLabel)) return false;
  const heading = firstHeading(box);
  if (heading && texts.some((text) => text.offset === heading.offset) && !isWidgetLabel(textOf(heading))) {
    // A heading beside its tools still heads the text that follows the box.
    const next = neighbour(box, 1);
    const headsNothing = next ? firstHeading(next)?.offset === next.offset || next.headingLevel : box.end === scope.end;
    return (
      menus + widgets > 0 &&
      !!headsNothing &&
      !squash(page.title).includes(squash(textOf(heading))) &&
      heading.headingLevel >= (next?.headingLevel ?? 0)
    );
  }
  const isAtEdge =
    box.offset - (firstHeading(scope)?.offset ?? scope.offset) < LONGEST.line || scope.end - box.end < LONGEST.title;
  const isAsked = texts.some((text) => isWidgetLabel(ownText(text)));
  // Words beside a button may be about the page, as "Deprecated" beside "Try it" is.
  const leadsToControl = widgets > 0 || /[:?!]$/.test(ownText(texts[0]!).trim());
  return menus > 0 || (widgets + buttons > 0 && (isAsked || (isAtEdge && texts.length === 1 && leadsToControl)));
}

/** A widget's label with nothing left under it: the widget has gone, or a script has yet to draw it. */
function isIdleLabel(label: Element, scope: Element, reasonToDrop: ReasonToDrop): boolean {
  if (label.parent!.hasOwnText || !(label.headingLevel || label.tag === 'p')) return false;
  if (
    !isWidgetLabel(textOf(label)) ||
    (!neighbour(label, 1) && (label.headingLevel || label.parent!.length === label.length))
  )
    return false;
  const next = neighbour(label, 1, (other) => (!other.length && !(other.holds & Holds.image)) || reasonToDrop(other));
  return label.headingLevel ? !next && scope.end - label.parent!.end < LONGEST.line : !next || isHeading(next);
}

/** A box with a label and a place that a script is to fill. A heading goes with it only at the end of the text. */
function isLabelledSlot(box: Element, scope: Element): boolean {
  if (box.length > LONGEST.title || !BOXES.test(box.tag) || box.links || box.codeBlocks) return false;
  if (box.holds & (Holds.image | Holds.table | Holds.title) || scope.prose < LONGEST.line + box.length) return false;
  const slot = isSlot(box) ? box : find(box, isSlot);
  if (slot === box) return true;
  const label = slot && slot.end === box.end && textOf(box, (inner) => inner === slot);
  return !!label && LABEL.test(label) && (!(box.holds & Holds.heading) || box.end === scope.end);
}

/** A label that stands right before its widget, with no box around the two. */
function isLooseLabel(label: Element, { page, scope }: ChromeJudge, reasonToDrop: ReasonToDrop): boolean {
  if (label.length > LONGEST.label || label.links || label.holds & Holds.title || label.codeBlocks) return false;
  if (!(label.holds & Holds.block) && label.tag !== 'label') return false;
  if (isIdleLabel(label, scope, reasonToDrop)) return true;
  const next = neighbour(label, 1);
  if (!next || !(next.links || next.holds & Holds.control) || page.tabStrips.has(next)) return false;
  const isItsName =
    (!!label.id && next.attr('aria-labelledby') === label.id) || (!!next.id && label.attr('for') === next.id);
  if (!isItsName && !isWidgetLabel(textOf(label))) return false;
  const reason = reasonToDrop(next) ?? '';
  return next.tag === 'select' || MENUS.test(reason) || WIDGETS.test(reason);
}

/** A page may hold a block twice, once for wide windows and once for narrow ones. */
function isResponsiveCopy(block: Element, reasonToDrop: ReasonToDrop): boolean {
  if (!block.className || block.length < LONGEST.command || !/^(?:p|div|section|ul|table|span|h\d)$/.test(block.tag))
    return false;
  const twin = neighbour(block, -1);
  if (twin?.length !== block.length || twin.className === block.className || block.codeBlocks) return false;
  // Samples of styles repeat one text on purpose, so a name must speak of the window or of hiding.
  const names = `${twin.className} ${block.className}`;
  const mayBeSwitched =
    /mobile|desktop|phone|tablet|hid|show|visible|only|none|narrow|wide|(?:css|sc|jsx)-|_\w{4}/i.test(names);
  const hasImages = (element: Element) => !!find(element, ({ tag }) => tag === 'img');
  return mayBeSwitched && textOf(twin) === textOf(block) && hasImages(twin) === hasImages(block) && !reasonToDrop(twin);
}

export function remnantReason(element: Element, judge: ChromeJudge, reasonToDrop: ReasonToDrop): string | undefined {
  if (!element.length || !element.parent || element.tag === 'a' || element.tag === 'code') return undefined;
  if (isEmptiedBox(element, judge, reasonToDrop) || isLooseLabel(element, judge, reasonToDrop))
    return 'label of a widget';
  if (isLabelledSlot(element, judge.scope)) return 'empty slot';
  return isResponsiveCopy(element, reasonToDrop) ? 'second copy' : undefined;
}
