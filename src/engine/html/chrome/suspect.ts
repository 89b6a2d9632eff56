import type { PageIndex } from '../page-index.ts';
import { LONGEST } from '../sizes.ts';
import { type Element, find, Holds, neighbour, textOf } from '../tree/element.ts';
import { Trait } from '../tree/traits.ts';

/** A block that may be chrome, and where it stands. */
export interface Suspect {
  element: Element;
  /** What its class names and its id say about it. */
  traits: number;
  page: PageIndex;
  /** The part of the page that is being judged. */
  scope: Element;
  /** Characters of the scope's text before it and after it. */
  before: number;
  after: number;
}

/** Each test, under the name by which a trace reports what it removed. */
export type ChromeRules = Record<string, (suspect: Suspect) => unknown>;

/** A table of contents may also link to the top of the page, or to its source. */
const LOCAL_SHARE = 0.8;

export const isMostlyLinks = (element: Element): boolean => !element.length || element.linkLength > element.prose;

export const isLocalList = (element: Element): boolean =>
  element.localLinks > 0 && element.localLinks >= element.links * LOCAL_SHARE;

/** A dropdown with paragraphs and no choices is a disclosure, not a menu. */
export const isOverlay = (element: Element, traits = element.traits): boolean =>
  !!(traits & Trait.overlay) &&
  !(
    element.className.includes('dropdown') &&
    !isMostlyLinks(element) &&
    !(element.holds & Holds.control) &&
    (element.codeBlocks || element.prose > LONGEST.label || find(element, ({ tag }) => tag === 'p'))
  );

/** A paragraph that ends in a colon vouches for what follows it, even a bare list of links. */
export const introduces = (element: Element | undefined): boolean =>
  element?.tag === 'p' && element.prose > LONGEST.word && /[:：]$/.test(textOf(element));

export const isIntroduced = (element: Element): boolean => introduces(neighbour(element, -1));

/** A short sentence on its own, such as "Deprecated: use the batch API." */
export function isRemark(element: Element): boolean {
  if (element.length > LONGEST.notice || element.holds & Holds.control) return false;
  const holder = element.hasOwnText ? element : find(element, (inner) => inner.hasOwnText);
  const text = holder?.length === element.length && holder.prose > LONGEST.word ? textOf(holder) : '';
  return /\p{L}[.。]$/u.test(text) && !/©|copyright|cookies|javascript/i.test(text);
}

export const precedesTitle = (element: Element, page: PageIndex): boolean =>
  page.titles.some((title) => title.length && title.offset >= element.end);
