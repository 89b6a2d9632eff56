// Each proof needs evidence from tags, roles, links or position. None is met by a class name or a word alone.
import { isLocalList } from '../chrome/suspect.ts';
import { turnsPages } from '../chrome/page-turns.ts';
import { areTeasers, isDiscussion } from '../chrome/trailers.ts';
import { isDeclaredPost } from '../locate/json-ld.ts';
import type { PageIndex } from '../page-index.ts';
import { LONGEST, WRAPPERS } from '../sizes.ts';
import { closest, contains, type Element, find, Holds, isHeading, neighbour, textOf } from '../tree/element.ts';
import { hiddenBy } from '../tree/hidden-by.ts';
import { isSameMake, leadingLevel } from '../tree/make.ts';
import { declaredAs } from './declared.ts';
import type { Substance } from './substance.ts';
import { isRunningText, type TextSpan } from './text-span.ts';

export interface Case {
  element: Element;
  /** What would go with it. */
  substance: Substance[];
  page: PageIndex;
  scope: Element;
  span: TextSpan;
}

const holdsOnly = ({ substance }: Case, ...kinds: Substance['kind'][]) =>
  substance.every(({ kind }) => kinds.includes(kind));

const isOutside = (element: Element, { start, end }: TextSpan) => element.end <= start || element.offset >= end;

/** One of a series, of which another is in the text: a last section, or a first entry. */
const isLikeTheText = ({ element, span }: Case) =>
  element.parent!.elements.some(
    (other) => other !== element && other.length && isSameMake(element, other) && !isOutside(other, span),
  );

/** Nothing but a few lines of other boxes comes after it. */
function endsText({ element, span }: Case): boolean {
  if (span.end - element.end > LONGEST.box) return false;
  const goesOn = (other: Element) =>
    other.offset >= element.end &&
    (isRunningText(other) || other.codeBlocks || (other.tag === 'section' && other.prose > LONGEST.line));
  return !closest(element.parent, (outer) => outer.end <= span.end && outer.elements.some(goesOn));
}

/** It is what a heading or a colon announces, or lies in a section or a list of the text. */
function isPartOfText({ element, span }: Case): boolean {
  const before = neighbour(element, -1);
  if (before && (before.headingLevel || /[:：]$/.test(textOf(before)))) return true;
  const isPart = (outer: Element) => leadingLevel(outer) > 1 || /^(?:li|dd)$/.test(outer.tag);
  return !!closest(element.parent, (outer) => outer !== span.heart && contains(span.heart, outer) && isPart(outer));
}

const isAtEdge = ({ element, span }: Case) =>
  element.offset - span.start < LONGEST.line || span.end - element.end < LONGEST.notice;

const isListOfLinks = (element: Element | undefined, page: PageIndex) =>
  !!element && (isLocalList(element) || !!declaredAs(element, page));

const sendsForm = (control: Element) =>
  control.tag === 'textarea' ||
  /^(?:submit|password|email|search)$/.test(control.attr('type') ?? '') ||
  (control.tag === 'button' && !control.attr('type') && !!closest(control, ({ tag }) => tag === 'form'));

/** A button beside code copies it, and one that controls a panel opens it. Others ask the reader for something. */
const asksReader = (control: Element) =>
  /^(?:button|select|input|textarea)$/.test(control.tag) && !control.firstAttr('aria-expanded', 'aria-controls');

const COPYRIGHT = /©|(?:copyright|\(c\))\W+\d{4}/i;
/** A year, or a number in what is no sentence. */
const DATE = /\b(?:19|20)\d\d\b|\d[^.。]*$/;
const isStamp = (element: Element) =>
  COPYRIGHT.test(textOf(element)) ||
  (element.prose < LONGEST.line && DATE.test(textOf(element))) ||
  !!find(element, (inner) => inner.tag === 'time' || inner.attr('rel')?.includes('license'));

/** Ways to be sure that an element is furniture, although it has substance. */
const PROOFS: Record<string, (suspect: Case) => unknown> = {
  declared: (suspect) =>
    holdsOnly(suspect, 'heading', 'prose', 'table') &&
    (declaredAs(suspect.element, suspect.page) || suspect.page.siteHeaders.has(suspect.element)),

  /** A name such as `modal` is borne out when screen readers are kept from it too. */
  shut: (suspect) => holdsOnly(suspect, 'heading', 'prose') && hiddenBy(suspect.element) && suspect.element.traits,

  outsideText: (suspect) =>
    holdsOnly(suspect, 'heading', 'prose') && isOutside(suspect.element, suspect.span) && !isLikeTheText(suspect),

  /** Where no landmark says how far the content goes, the page's last box is its footer, unless it is a section. */
  lastBox: (suspect) => {
    const { element, scope, page } = suspect;
    const isBox = element.tag === 'footer' || (scope === page.body && holdsOnly(suspect, 'prose'));
    if (!isBox || !holdsOnly(suspect, 'heading', 'prose') || !endsText(suspect) || isLikeTheText(suspect)) return false;
    if (element.tag === 'footer' || neighbour(element, -1)?.tag === 'hr') return true;
    return element.prose < LONGEST.box && !isRunningText(element) && !isPartOfText(suspect);
  },

  /** Headings over nothing but links, which lead to places on this page, stand beside its text, or close a post. */
  menu: (suspect) => {
    const { element, substance, span, page } = suspect;
    if (!holdsOnly(suspect, 'heading')) return false;
    const [first, second] = substance.map((heading) => heading.element);
    // A heading may share its box with its permalink.
    const isBare = first!.length === element.length || (element.links === 1 && element.localLinks);
    if (!second && isBare) return isListOfLinks(neighbour(element, 1), page);
    // A last heading belongs to the text that follows the box.
    if (substance.at(-1)!.element.end === element.end && !element.links) return false;
    const endsPost = () => (isDeclaredPost(page) || page.meta.get('og:type') === 'article') && endsText(suspect);
    const isBeside = !contains(span.heart, element) || endsPost();
    return (
      isLocalList(element) ||
      (element.links && isBeside && !(element.className && isLikeTheText(suspect))) ||
      find(element, (inner) => declaredAs(inner, page))
    );
  },

  /** Each line leads to its full entry further down. */
  synopsis: ({ substance, element, page }) =>
    substance.every(({ element: line }) => {
      const leadsDown = (link: Element) =>
        link.offset - line.offset <= LONGEST.mark &&
        (page.targets.get(page.links.get(link)?.local ?? '')?.offset ?? 0) >= element.end;
      return line.tag === 'li' && line.localLinks && find(line, leadsDown);
    }),

  pageTurns: (suspect) =>
    holdsOnly(suspect, 'heading', 'prose') &&
    (isAtEdge(suspect) || find(suspect.element, (link) => /\b(?:next|prev|up)\b/.test(link.attr('rel') ?? ''))) &&
    turnsPages(suspect.element),

  /** A date or a copyright, at either end of the text. */
  stamp: (suspect) => {
    const { element } = suspect;
    if (element.length > LONGEST.notice || !isAtEdge(suspect) || !isStamp(element)) return false;
    const isLastBox = () => find(element, ({ tag }) => tag === 'time') && endsText(suspect) && !isLikeTheText(suspect);
    return holdsOnly(suspect, 'prose') || (holdsOnly(suspect, 'heading', 'prose') && isLastBox());
  },

  /** Controls that close the text, or a form to be sent that is no section of it. */
  widget: (suspect) => {
    const { element } = suspect;
    if (!holdsOnly(suspect, 'heading', 'prose') || element.length > LONGEST.box) return false;
    if (element.tag === 'button' || element.role === 'button') return true;
    if (!(element.holds & Holds.control) || (leadingLevel(element) && isLikeTheText(suspect))) return false;
    if (endsText(suspect)) return find(element, (control) => sendsForm(control) || asksReader(control));
    return !leadingLevel(element) && find(element, sendsForm);
  },

  /** A last heading with only a widget under it, or a place for one. */
  headsNothing: (suspect) => {
    const [heading, other] = suspect.substance;
    const rest = suspect.element.length - heading!.element.length;
    const isLast = heading!.kind === 'heading' && !other && !rest && endsText(suspect);
    return isLast && neighbour(heading!.element, 1);
  },

  /** A few words that are set into a heading or beside a button, such as a reply to its click. */
  toast: ({ element }) =>
    element.length <= LONGEST.label &&
    !(element.holds & Holds.heading) &&
    !element.codeBlocks &&
    !find(element, ({ tag }) => tag === 'p' || tag === 'code') &&
    (closest(element, isHeading, WRAPPERS) || neighbour(element, -1)?.tag === 'button'),

  byReaders: ({ element, page, scope }) => isDiscussion(element, page, scope),

  teasers: ({ element, page, scope }) => areTeasers(element, page, scope),
};

export const isProved = (suspect: Case): boolean => Object.values(PROOFS).some((proves) => proves(suspect));
